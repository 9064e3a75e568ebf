//! How a plant fares, or a seed would, and why. These read the same figures as the yearly step.

use super::grid::patch_at;
use super::growth::LEAST_AGEING_YEARS;
use super::member::Member;
use super::niche;
use super::patch::Patch;
use super::plant::Plant;
use super::soil;
use super::tended::Tended;
use super::wilds::Wilds;
use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::curve::{byte, ramp};
use crate::genetics::Genome;
use crate::genetics::genes::Gene;
use glam::DVec2;

/// From the first health on, a plant is doing well. At the second or below, it will not last.
const WELL: f32 = 0.75;
const DOOMED: f32 = 0.2;
/// A need that is met this far is not worth naming.
const MET: f32 = 0.95;
/// A plant's light against the least that it needs, from starved to content.
const CONTENT_LIGHT_RATIO: [f32; 2] = [0.7, 1.9];
/// The part of its lifespan over which a plant declines, and the share of health that it loses.
const DECLINE_AGE: [f32; 2] = [0.65, 1.0];
const DECLINE: f32 = 0.75;

/// What a spot promises a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Good,
    Poor(&'static str),
    Hopeless(&'static str),
    /// It cannot be sown here at all.
    NoGround(&'static str),
}

impl Plant {
    /// From 0 to 1.
    pub fn health(&self, species: &Species) -> f32 {
        if self.stage == Stage::Living {
            self.fit * self.light_fit() * self.youth(species)
        } else {
            0.0
        }
    }

    fn light_fit(&self) -> f32 {
        ramp(CONTENT_LIGHT_RATIO, self.light_ratio)
    }

    /// An annual or a wild herb is never seen to age.
    fn youth(&self, species: &Species) -> f32 {
        let relative_age = self.age / species.life.lifespan.max(LEAST_AGEING_YEARS);
        1.0 - DECLINE * ramp(DECLINE_AGE, relative_age)
    }
}

impl Patch {
    /// What holds one of its plants back most, if anything does.
    pub fn hindrance(&self, wilds: &Wilds, plant: &Plant) -> Option<&'static str> {
        let species = &wilds.species[plant.species];
        if plant.health(species) >= WELL {
            return None;
        }
        // How far each need is met, and what it is called if it is not.
        let mut needs: Vec<(f32, &'static str)> = Vec::new();
        if plant.fit < MET {
            let genes = plant.genome().acting_genes();
            let cold = genes.get(Gene::ColdTolerance);
            let drought = genes.drought_hardiness();
            let climate = niche::climate_fits(species, self.site(), cold, drought);
            let ground = niche::ground_fits(species, self.site());
            needs.extend([
                (climate.warm_enough, "too cold"),
                (climate.cool_enough, "too warm"),
                (climate.wet_enough, "too dry"),
                (climate.dry_enough, "too wet"),
                (ground.moist, "too far from water"),
                (ground.drained, "too boggy"),
                (ground.level, "too steep"),
                (ground.coastal, "too far from the sea"),
            ]);
            let soil = self.plot.scar.map(|scar| soil::fault(scar, self.soil()));
            needs.extend(soil.map(|fault| (self.soil_fit(species), fault)));
        }
        needs.push((plant.light_fit(), "too shaded"));
        needs.push((plant.youth(species), "old age"));
        needs
            .into_iter()
            .filter(|(met, _)| *met < MET)
            .min_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, hindrance)| hindrance)
    }

    /// What a seed with this genome may expect at a place in this patch.
    pub fn prospect(&self, wilds: &Wilds, species: usize, genome: Genome, at: DVec2) -> Prospect {
        let kind = &wilds.species[species];
        let offset = self.plot.offset_of(at);
        if !self.plot.has_footing(wilds, species as u16, offset) {
            return Prospect::NoGround(why_no_footing(wilds, kind, at));
        }
        let seed = Member {
            species: species as u16,
            offset,
            born: self.year,
            light: byte(self.floor_light),
            ..Member::default().with_genome(genome)
        };
        let plant = self.plant(&self.with_phenotype(wilds, seed), Stage::Living);
        match self.hindrance(wilds, &plant) {
            None => Prospect::Good,
            Some(why) if plant.health(kind) > DOOMED => Prospect::Poor(why),
            Some(why) => Prospect::Hopeless(why),
        }
    }
}

impl Tended {
    /// Why seed with this genome does not hold its own at a place, as a clause.
    pub fn why_it_fails(&self, wilds: &Wilds, species: usize, genome: Genome, at: DVec2) -> String {
        /// On land that is less wooded than this, it is grazing that takes a tree's seedlings.
        const GRAZED_WOODED: f32 = 0.5;

        let patch = self.patch(wilds, patch_at(at));
        let (kind, site) = (&wilds.species[species], patch.site());
        let prospect = patch.prospect(wilds, species, genome, at);
        if let Some(fault) = niche::complaint(kind, site).filter(|_| prospect != Prospect::Good) {
            let (mean_c, rain_mm) = (site.temperature, site.rain_mm);
            return format!("it is {fault}, and this place has {mean_c:.0} °C and {rain_mm:.0} mm");
        }
        match prospect {
            _ if kind.is_sterile() => "it sets no seed".to_owned(),
            Prospect::Poor(why) | Prospect::Hopeless(why) => format!("the place is {why} for it"),
            _ if patch.spell.wooded < GRAZED_WOODED && Storey::of(kind) != Storey::Ground => {
                "its seedlings are grazed on such open land".to_owned()
            }
            _ => "wild plants take the ground before its seedlings can".to_owned(),
        }
    }
}

fn why_no_footing(wilds: &Wilds, species: &Species, at: DVec2) -> &'static str {
    let is_aquatic = species.habitat.water_depth > 0.0;
    if is_aquatic && species.floats() {
        "it needs fresh water, knee-deep or more"
    } else if is_aquatic {
        "it needs shallow fresh water"
    } else if wilds.land.smooth_spot(at).depth >= 0.0 {
        "it cannot grow in water"
    } else if wilds.land.settlement(at).is_paved() {
        "people walk here"
    } else {
        "too near the water"
    }
}
