//! The forest as it is expected to be, with no plant grown: for the ground's colour, for trees too
//! far off to draw, and for the light that herbs get.

use super::disturbance::Schedule;
use super::{Storey, Wilds, niche};
use crate::botany::species::Habit;
use crate::curve::{mix, smoothstep};
use crate::land::Site;
use glam::{DVec2, Vec3};

/// The share of the sky that reaches the floor of a closed stand.
const FLOOR_LIGHT: f32 = 0.3;

/// The top of the vegetation at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canopy {
    /// The share of the ground under crowns.
    pub cover: f32,
    /// The mean summer colour of the leaves, as amounts of light.
    pub colour: Vec3,
    /// The share of the crowns that turn and fall.
    pub deciduous: f32,
    /// The years since the last disturbance.
    pub age: f32,
}

impl Canopy {
    /// The share of the sky that reaches the ground.
    pub fn floor_light(&self) -> f32 {
        mix(
            1.0,
            FLOOR_LIGHT,
            self.cover * smoothstep(3.0, 30.0, self.age),
        )
    }
}

impl Wilds {
    /// How far grazing, drought and people leave the ground to trees.
    pub(super) fn woodedness(&self, at: DVec2, site: &Site) -> f32 {
        let wave = |key, metres: f64| {
            self.land
                .dice
                .key(key)
                .smooth((at.x + at.y * 0.4) / metres, (at.y - at.x * 0.4) / metres)
        };
        let glades = wave(21, 900.0) * 0.55
            + wave(22, 260.0) * 0.3
            + wave(23, 55.0) * 0.15
            + site.slope.min(0.3) * 0.3;
        let closure = smoothstep(0.55, 1.25, site.moisture());
        let edge = mix(0.62, 0.38, closure) - 0.18 * smoothstep(1.9, 2.7, site.moisture());
        let wooded = mix(
            0.012,
            mix(0.05, 1.0, closure * closure),
            smoothstep(edge - 0.03, edge + 0.04, glades),
        );
        // Salt wind keeps the shore open.
        wooded
            * (1.0 - 0.88 * site.coast * smoothstep(6.0, 3.5, site.height_m))
            * (1.0 - self.land.settlement(at).clearing)
    }

    /// How common a species is among the plants around a place, by chance alone. It makes groves and drifts.
    pub(super) fn grove(&self, species: usize, at: DVec2) -> f32 {
        let (dice, at) = (
            self.dice[species],
            at / niche::grove_m(&self.species[species]),
        );
        dice.smooth(at.x, at.y) * 0.75 + dice.key(1).smooth(at.x * 3.1, at.y * 3.1) * 0.25
    }

    /// The wild species of a storey that a site's climate and ground allow, each with its fit to both.
    pub(super) fn suited(
        &self,
        storey: Storey,
        site: &Site,
    ) -> impl Iterator<Item = (usize, f32, f32)> {
        self.members[storey as usize]
            .iter()
            .filter_map(move |&index| {
                let climate = niche::climate_fit(&self.species[index], site, 0.0, 0.0);
                let ground = if climate > 0.0 {
                    niche::ground_fit(&self.species[index], site)
                } else {
                    0.0
                };
                (ground > 0.0).then_some((index, climate, ground))
            })
    }

    pub fn canopy(&self, at: DVec2, site: &Site, year: i32) -> Canopy {
        let mut trees = self.suited(Storey::Canopy, site).peekable();
        if site.depth > 0.0 || trees.peek().is_none() {
            return Canopy::default();
        }
        let wooded = self.woodedness(at, site);
        let age = (year - Schedule::new(self, at, wooded).last(self, year).year) as f32;
        let (mut colour, mut deciduous, mut total, mut best) = (Vec3::ZERO, 0.0, 1e-12, 0.0f32);
        for (index, climate, ground) in trees {
            let species = &self.species[index];
            let fit = climate * ground * niche::footing(species, site.depth, site.is_salt);
            let weight = fit
                * species.habitat.abundance
                * niche::succession_fit(species, age + 1.0)
                * (0.02 + self.grove(index, at).powi(4));
            colour += species.leaf.colour.encoded() * species.leaf.colour.encoded() * weight;
            deciduous += weight * f32::from(species.foliage.habit != Habit::Evergreen);
            total += weight;
            best = best.max(fit * (species.habitat.abundance * 2.0).min(1.0));
        }
        Canopy {
            cover: smoothstep(0.15, 0.9, best) * wooded,
            colour: colour / total,
            deciduous: deciduous / total,
            age,
        }
    }
}
