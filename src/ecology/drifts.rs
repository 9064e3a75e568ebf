//! The drifts of wild flowers as they are seen from afar, where single herbs are not drawn.

use super::herbs::stray_density;
use super::neighbourhood::Suited;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::fauna::needs::Provender;
use crate::land::Site;
use glam::DVec2;

/// Of each season, only so many of the showiest species count.
const MOST_SPECIES: usize = 5;
/// What flowers before this month is of the spring.
const FIRST_OF_SUMMER: f32 = 6.3;

/// The flowers that may grow around a place in the open, in spring and in summer.
pub struct Flowering<'a> {
    wilds: &'a Wilds,
    /// Each with its chance in a drift.
    seasons: [Vec<(Suited<'a>, f32)>; 2],
}

/// The share of the ground that a full drift colours, as one looks across it.
pub fn showiness(species: &Species) -> f32 {
    const FLORETS_POWER: f32 = 0.25;
    const PER_M: f32 = 11.0;
    const MOST: f32 = 0.85;

    let flower = &species.flower;
    let size_m = flower.size * (flower.florets as f32).powf(FLORETS_POWER);
    (size_m * species.about.height.sqrt() * PER_M).min(MOST)
        * f32::from(Provender::is_showy(species))
}

impl Wilds {
    pub fn flowering(&self, at: DVec2, site: &Site, year: i32) -> Flowering<'_> {
        let site = self.climate(year).at(site);
        let mut seasons = [Vec::new(), Vec::new()];
        for suited in self.neighbourhood(at, year).suited(Storey::Ground, &site) {
            let species = &self.species[suited.species];
            let chance = self.contender(&suited, &site).chance_in(1.0);
            if chance * showiness(species) > 0.0 {
                let is_of_summer = species.flowering_month() >= FIRST_OF_SUMMER;
                seasons[usize::from(is_of_summer)].push((suited, chance));
            }
        }
        let weight =
            |(suited, chance): &(Suited, f32)| chance * showiness(&self.species[suited.species]);
        for flowers in &mut seasons {
            flowers.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
            flowers.truncate(MOST_SPECIES);
        }
        Flowering {
            wilds: self,
            seasons,
        }
    }
}

impl Flowering<'_> {
    /// For each season, the commonest species at a place, and the share of places that it takes.
    pub fn at(&self, at: DVec2) -> [Option<(usize, f32)>; 2] {
        let density = |(suited, chance): &(Suited, f32)| {
            let strays = stray_density(&self.wilds.species[suited.species]);
            let in_drift = self.wilds.in_drift(suited.present.population, at);
            (suited.species, chance * (strays + in_drift))
        };
        self.seasons.each_ref().map(|flowers| {
            let densities = flowers.iter().map(density);
            densities.max_by(|one, other| one.1.total_cmp(&other.1))
        })
    }
}
