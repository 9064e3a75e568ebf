//! How a plant fares, or a seed would, and why. These read the same figures as the yearly step.

use super::genes::{Gene, Genes};
use super::member::Member;
use super::{Patch, Plant, Wilds, niche};
use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::curve::{byte, smoothstep};
use glam::DVec2;

/// With a share of its needs met above the first, a plant is doing well. Below the second, it will not last.
const WELL: f32 = 0.75;
const DOOMED: f32 = 0.2;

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
    fn lit(&self) -> f32 {
        smoothstep(0.7, 1.9, self.ease)
    }

    /// An annual or a wild herb is never seen to age.
    fn youth(&self, species: &Species) -> f32 {
        1.0 - 0.75 * smoothstep(0.65, 1.0, self.age / species.life.lifespan.max(12.0))
    }

    /// From 0 to 1.
    pub fn health(&self, species: &Species) -> f32 {
        if self.stage == Stage::Living {
            self.fit * self.lit() * self.youth(species)
        } else {
            0.0
        }
    }
}

impl Patch {
    /// What holds one of its plants back most, if anything does.
    pub fn hindrance(&self, wilds: &Wilds, plant: &Plant) -> Option<&'static str> {
        let (species, site) = (&wilds.species[plant.species], self.site());
        let [[warm, cool], [watered, aired]] = niche::climate_fits(
            species,
            site,
            plant.genes.get(Gene::ColdTolerance),
            plant.genes.thrift(),
        );
        let [moist, drained, level, coastal] = niche::ground_fits(species, site);
        let of_the_site = [
            (warm, "too cold"),
            (cool, "too warm"),
            (watered, "too dry"),
            (aired, "too wet"),
            (moist, "too far from water"),
            (drained, "too boggy"),
            (level, "too steep"),
            (coastal, "too far from the sea"),
        ];
        let own = [
            (plant.lit(), "too shaded"),
            (plant.youth(species), "old age"),
        ];
        let needs = of_the_site
            .into_iter()
            .filter(|_| plant.fit < 0.95)
            .chain(own);
        needs
            .filter(|need| need.0 < 0.95 && plant.health(species) < WELL)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|need| need.1)
    }

    /// What a seed with these genes may expect at a place in this patch.
    pub fn prospect(&self, wilds: &Wilds, species: usize, genes: Genes, at: DVec2) -> Prospect {
        let (kind, offset) = (&wilds.species[species], self.plot.offset_of(at));
        if !self.plot.has_footing(wilds, species as u16, offset) {
            let spot = wilds.land.spot(at);
            return Prospect::NoGround(match spot.depth {
                _ if kind.habitat.water_depth > 0.0 && kind.floats() => {
                    "it needs fresh water, knee-deep or more"
                }
                _ if kind.habitat.water_depth > 0.0 => "it needs shallow fresh water",
                0.0.. => "it cannot grow in water",
                _ if wilds.land.settlement(at).trodden > 0.0 => "people walk here",
                _ => "too near the water",
            });
        }
        let seed = Member {
            genes,
            species: species as u16,
            offset,
            born: self.year,
            light: byte(self.floor_light),
            ..Member::default()
        };
        let plant = self.plant(&self.settle(wilds, seed), Stage::Living);
        match self.hindrance(wilds, &plant) {
            None => Prospect::Good,
            Some(why) if plant.health(kind) > DOOMED => Prospect::Poor(why),
            Some(why) => Prospect::Hopeless(why),
        }
    }
}
