//! Heredity. A child has the mean of its parents' genes, plus a scatter that favours no direction
//! and stands for both segregation and mutation (Fisher's infinitesimal model).

use super::niche;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::land::Site;
use serde::{Deserialize, Serialize};

const GENES: usize = 8;
/// What is stored for a gene of 1.
const GENE_STEPS: f32 = 127.0;

/// How much taller, and how much more tolerant of shade, a gene of 1 makes a plant.
pub(super) const HEIGHT_GENE_SHARE: f32 = 0.3;
pub(super) const SHADE_GENE: f32 = 0.2;
/// The share of its seeds that a plant gives up for a seed size of 1.
pub(super) const SEED_GENE_COST: f32 = 0.5;
/// The tolerance of drought that a plant gives up for a height of 1.
const HEIGHT_GENE_THIRST: f32 = 0.2;

/// The most that a child differs from its parents' mean, and a wild plant from its neighbours'.
const CHILD_SCATTER: f32 = 0.3;
const WILD_SCATTER: f32 = 0.42;
/// How far wild plants at the edge of their range lean toward it.
const CLINE: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

/// The genes' names in files, in the order of [`Gene::ALL`].
pub const NAMES: [&str; GENES] = [
    "height",
    "crown_width",
    "leaf_colour",
    "flower_colour",
    "cold_tolerance",
    "drought_tolerance",
    "shade_tolerance",
    "seed_size",
];

impl Gene {
    pub const ALL: [Self; GENES] = [
        Self::Height,
        Self::CrownWidth,
        Self::LeafColour,
        Self::FlowerColour,
        Self::ColdTolerance,
        Self::DroughtTolerance,
        Self::ShadeTolerance,
        Self::SeedSize,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Height => "Height",
            Self::CrownWidth => "Crown width",
            Self::LeafColour => "Leaf colour",
            Self::FlowerColour => "Flower colour",
            Self::ColdTolerance => "Cold tolerance",
            Self::DroughtTolerance => "Drought tolerance",
            Self::ShadeTolerance => "Shade tolerance",
            Self::SeedSize => "Seed size",
        }
    }

    /// What a plant is like at -1 and at 1.
    pub fn extremes(self) -> [&'static str; 2] {
        match self {
            Self::Height => ["short", "tall"],
            Self::CrownWidth => ["narrow", "spreading"],
            Self::LeafColour => ["blue-leaved", "golden"],
            Self::FlowerColour => ["deep-flowered", "pale-flowered"],
            Self::ColdTolerance => ["tender", "hardy"],
            Self::DroughtTolerance => ["thirsty", "drought-proof"],
            Self::ShadeTolerance => ["sun-loving", "shade-loving"],
            Self::SeedSize => ["small-seeded", "large-seeded"],
        }
    }
}

/// Each gene in 127ths; 0 is as the species file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Genes(pub [i8; GENES]);

impl Genes {
    /// From -1 to 1.
    pub fn get(self, gene: Gene) -> f32 {
        f32::from(self.0[gene as usize]) / GENE_STEPS
    }

    /// How well it does with little water. A taller plant must lift its water farther.
    pub(super) fn drought_hardiness(self) -> f32 {
        self.get(Gene::DroughtTolerance) - HEIGHT_GENE_THIRST * self.get(Gene::Height)
    }

    /// The Euclidean distance, over all genes together.
    pub fn distance(self, other: Self) -> f32 {
        let squares = Gene::ALL.map(|gene| (self.get(gene) - other.get(gene)).powi(2));
        squares.iter().sum::<f32>().sqrt()
    }

    /// Each gene with how far it lies from that of `usual`, the farthest first.
    pub fn departures(self, usual: Self) -> [(Gene, f32); GENES] {
        let mut all = Gene::ALL.map(|gene| (gene, self.get(gene) - usual.get(gene)));
        all.sort_by(|(_, one), (_, other)| other.abs().total_cmp(&one.abs()));
        all
    }

    /// Of seed from a packet: the species' own, with the scatter of wild plants.
    pub fn ordinary(dice: Dice) -> Self {
        Self::scattered([0.0; GENES], WILD_SCATTER, dice)
    }

    /// Of a wild plant. Where it is cold or dry for the species, plants are hardier and shorter.
    pub(super) fn wild(species: &Species, site: &Site, dice: Dice) -> Self {
        /// Added to a span of temperature that is divided by, since it may be 0.
        const TEMPERATURE_EPSILON_C: f32 = 0.1;
        /// Plants are ordinary with this share more than the least rain.
        const ORDINARY_SPARE_RAIN: f32 = 0.6;

        // The full cline at `least`, none a `span` above it, and the opposite as far again.
        let cline = |value: f32, least: f32, span: f32| {
            (1.0 - (value - least) / span).clamp(-1.0, 1.0) * CLINE
        };
        let habitat = &species.habitat;
        let span_c =
            (habitat.max_temperature - habitat.min_temperature) / 2.0 + TEMPERATURE_EPSILON_C;
        let span_mm = habitat.min_rain * ORDINARY_SPARE_RAIN + niche::RAIN_EPSILON_MM;
        let cold = cline(site.temperature, habitat.min_temperature, span_c);
        let dry = cline(niche::water_mm(site), habitat.min_rain, span_mm);

        let mut mean = [0.0; GENES];
        mean[Gene::Height as usize] = -(cold + dry) / 2.0;
        mean[Gene::LeafColour as usize] = dry;
        mean[Gene::FlowerColour as usize] = cold;
        mean[Gene::ColdTolerance as usize] = cold;
        mean[Gene::DroughtTolerance as usize] = dry;
        mean[Gene::SeedSize as usize] = dry / 2.0;
        Self::scattered(mean, WILD_SCATTER, dice)
    }

    pub fn child(self, mate: Self, dice: Dice) -> Self {
        let mean = std::array::from_fn(|gene| {
            (f32::from(self.0[gene]) + f32::from(mate.0[gene])) / (2.0 * GENE_STEPS)
        });
        Self::scattered(mean, CHILD_SCATTER, dice)
    }

    /// Each gene lies within `scatter` of its mean. It is moved by the difference of two bytes, so
    /// small moves are the likeliest.
    fn scattered(mean: [f32; GENES], scatter: f32, dice: Dice) -> Self {
        let up = dice.key(1).0.to_le_bytes();
        let down = dice.key(2).0.to_le_bytes();
        Self(std::array::from_fn(|gene| {
            let difference = f32::from(up[gene]) - f32::from(down[gene]);
            let steps = mean[gene] * GENE_STEPS + difference * (scatter * GENE_STEPS / 255.0);
            // Rounding away from zero treats both directions alike.
            (steps + 0.5f32.copysign(steps)).clamp(-GENE_STEPS, GENE_STEPS) as i8
        }))
    }
}
