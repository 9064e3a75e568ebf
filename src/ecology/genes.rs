//! Heredity. A child has the mean of its parents' genes, plus a scatter that favours no direction
//! and stands for both segregation and mutation (Fisher's infinitesimal model).

use super::niche;
use crate::botany::field::Colour;
use crate::botany::species::Species;
use crate::curve::{byte, smoothstep};
use crate::dice::Dice;
use crate::land::Site;
use glam::Vec3;
use serde::{Deserialize, Serialize};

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

impl Gene {
    pub const ALL: [Self; 8] = [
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
        [
            "Height",
            "Crown width",
            "Leaf colour",
            "Flower colour",
            "Cold tolerance",
            "Drought tolerance",
            "Shade tolerance",
            "Seed size",
        ][self as usize]
    }

    /// What a plant is like at -1 and at 1.
    pub fn extremes(self) -> [&'static str; 2] {
        [
            ["short", "tall"],
            ["narrow", "spreading"],
            ["blue-leaved", "golden"],
            ["deep-flowered", "pale-flowered"],
            ["tender", "hardy"],
            ["thirsty", "drought-proof"],
            ["sun-loving", "shade-loving"],
            ["small-seeded", "large-seeded"],
        ][self as usize]
    }
}

/// How much taller, and how much more tolerant of shade, a gene of 1 makes a plant.
pub(super) const HEIGHT_GENE_SHARE: f32 = 0.3;
pub(super) const SHADE_GENE: f32 = 0.2;
/// The most that a child differs from its parents' mean, and a wild plant from its neighbours'.
const CHILD_SCATTER: f32 = 0.3;
const WILD_SCATTER: f32 = 0.42;
/// How far wild plants at the edge of their range lean toward it.
const CLINE: f32 = 0.2;

/// Each gene in 127ths; 0 is as the species file says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Genes(pub [i8; 8]);

impl Genes {
    /// From -1 to 1.
    pub fn get(self, gene: Gene) -> f32 {
        f32::from(self.0[gene as usize]) / 127.0
    }

    /// How well it does with little water. A taller plant must lift its water farther.
    pub(super) fn thrift(self) -> f32 {
        self.get(Gene::DroughtTolerance) - 0.2 * self.get(Gene::Height)
    }

    /// Over all genes together, as the crow flies.
    pub fn distance(self, other: Self) -> f32 {
        Gene::ALL
            .map(|gene| (self.get(gene) - other.get(gene)).powi(2))
            .iter()
            .sum::<f32>()
            .sqrt()
    }

    /// Each gene with how far it lies from that of `usual`, the farthest first.
    pub fn departures(self, usual: Self) -> [(Gene, f32); 8] {
        let mut all = Gene::ALL.map(|gene| (gene, self.get(gene) - usual.get(gene)));
        all.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        all
    }

    /// The species whose ordinary plants are like one of `species` that has these genes. The colours are those that
    /// `plant_types.wgsl` gives.
    pub fn bred_into(self, species: &Species) -> Species {
        let mut bred = species.clone();
        let rounded = |number: f32, steps: f32| (number * steps).round() / steps;
        let colour = |light: Vec3| {
            Colour(
                light
                    .clamp(Vec3::ZERO, Vec3::ONE)
                    .to_array()
                    .map(|channel| byte(libm::powf(channel, 1.0 / 2.2))),
            )
        };
        bred.about.height = rounded(
            bred.about.height * (1.0 + HEIGHT_GENE_SHARE * self.get(Gene::Height)),
            100.0,
        );
        bred.stems[1].length = rounded(
            bred.stems[1].length * (1.0 + 0.25 * self.get(Gene::CrownWidth)),
            1000.0,
        );
        bred.leaf.colour = colour(
            bred.leaf.colour.linear()
                * (1.0 + Vec3::new(0.7, 0.2, -0.6) * self.get(Gene::LeafColour)),
        );
        let gene = self.get(Gene::FlowerColour);
        let pale = if gene > 0.0 {
            smoothstep(0.15, 0.9, gene).powi(2)
        } else {
            -0.5 * gene * gene
        };
        bred.flower.colour = colour(bred.flower.colour.linear().lerp(Vec3::splat(0.9), pale));
        let (habitat, colder) = (
            &mut bred.habitat,
            niche::COLD_GENE_C * self.get(Gene::ColdTolerance),
        );
        for temperature in [&mut habitat.min_temperature, &mut habitat.max_temperature] {
            *temperature = rounded(*temperature - colder, 10.0);
        }
        for rain in [&mut habitat.min_rain, &mut habitat.max_rain] {
            *rain = (*rain * (1.0 - niche::DROUGHT_GENE_SHARE * self.thrift())).round();
        }
        habitat.shade_tolerance = rounded(
            habitat.shade_tolerance + SHADE_GENE * self.get(Gene::ShadeTolerance),
            100.0,
        );
        bred.life.seeds = (bred.life.seeds * (1.0 - 0.5 * self.get(Gene::SeedSize))).round();
        bred.hold_to_ranges();
        bred
    }

    fn scattered(mean: [f32; 8], scatter: f32, dice: Dice) -> Self {
        let (up, down) = (dice.key(1).0.to_le_bytes(), dice.key(2).0.to_le_bytes());
        Self(std::array::from_fn(|gene| {
            let value = mean[gene] * 127.0
                + (f32::from(up[gene]) - f32::from(down[gene])) * (scatter * 127.0 / 255.0);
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
        let edge =
            |value: f32, min: f32, span: f32| (1.0 - (value - min) / span).clamp(-1.0, 1.0) * CLINE;
        let cold = edge(
            site.temperature,
            habitat.min_temperature,
            (habitat.max_temperature - habitat.min_temperature) / 2.0 + 0.1,
        );
        let dry = edge(
            niche::water_mm(site),
            habitat.min_rain,
            habitat.min_rain * 0.6 + 1.0,
        );
        Self::scattered(
            [
                -(cold + dry) / 2.0,
                0.0,
                dry,
                cold,
                cold,
                dry,
                0.0,
                dry / 2.0,
            ],
            WILD_SCATTER,
            dice,
        )
    }

    pub fn child(self, mate: Self, dice: Dice) -> Self {
        Self::scattered(
            std::array::from_fn(|gene| (f32::from(self.0[gene]) + f32::from(mate.0[gene])) / 254.0),
            CHILD_SCATTER,
            dice,
        )
    }
}
