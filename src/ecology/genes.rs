//! Heredity. A child has the mean of its parents' genes, plus a scatter that favours no direction
//! and stands for both segregation and mutation (Fisher's infinitesimal model).

use super::niche;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::land::Site;

#[derive(Clone, Copy, Debug)]
pub enum Gene {
    Height,
    CrownWidth,
    LeafColour,
    FlowerColour,
    ColdTolerance,
    DroughtTolerance,
    ShadeTolerance,
    SeedSize,
}

pub const NAMES: [&str; 8] = [
    "height",
    "crown_width",
    "leaf_colour",
    "flower_colour",
    "cold_tolerance",
    "drought_tolerance",
    "shade_tolerance",
    "seed_size",
];

/// The most that a child differs from its parents' mean, and a wild plant from its neighbours'.
const CHILD_SCATTER: f32 = 0.3;
const WILD_SCATTER: f32 = 0.42;
/// How far wild plants at the edge of their range lean toward it.
const CLINE: f32 = 0.2;

/// Each gene in 127ths; 0 is as the species file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Genes(pub [i8; 8]);

impl Genes {
    /// From -1 to 1.
    pub fn get(self, gene: Gene) -> f32 {
        f32::from(self.0[gene as usize]) / 127.0
    }

    fn scattered(mean: [f32; 8], scatter: f32, dice: Dice) -> Self {
        let (up, down) = (dice.key(1).0.to_le_bytes(), dice.key(2).0.to_le_bytes());
        Self(std::array::from_fn(|gene| {
            let value = mean[gene] * 127.0 + (f32::from(up[gene]) - f32::from(down[gene])) * (scatter * 127.0 / 255.0);
            // Rounding away from zero treats both directions alike.
            (value + 0.5f32.copysign(value)).clamp(-127.0, 127.0) as i8
        }))
    }

    /// Of seed from a packet: the species' own, with the scatter of wild plants.
    pub fn ordinary(dice: Dice) -> Self {
        Self::scattered([0.0; 8], WILD_SCATTER, dice)
    }

    /// Of a wild plant. Where it is cold or dry for the species, plants are hardier and shorter.
    pub fn wild(species: &Species, site: &Site, dice: Dice) -> Self {
        let habitat = &species.habitat;
        let edge = |value: f32, min: f32, span: f32| (1.0 - (value - min) / span).clamp(-1.0, 1.0) * CLINE;
        let cold = edge(
            site.temperature,
            habitat.min_temperature,
            (habitat.max_temperature - habitat.min_temperature) / 2.0 + 0.1,
        );
        let dry = edge(niche::water_mm(site), habitat.min_rain, habitat.min_rain * 0.6 + 1.0);
        Self::scattered([-(cold + dry) / 2.0, 0.0, dry, cold, cold, dry, 0.0, dry / 2.0], WILD_SCATTER, dice)
    }

    pub fn child(self, mate: Self, dice: Dice) -> Self {
        Self::scattered(
            std::array::from_fn(|gene| (f32::from(self.0[gene]) + f32::from(mate.0[gene])) / 254.0),
            CHILD_SCATTER,
            dice,
        )
    }
}
