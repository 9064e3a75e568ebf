//! Turns a plant's genes into a species of its own.

use super::genes::{Gene, Genes, HEIGHT_GENE_SHARE, SEED_GENE_COST, SHADE_GENE};
use super::niche::{COLD_GENE_C, DROUGHT_GENE_SHARE};
use super::ramp::ramp;
use crate::botany::field::Colour;
use crate::botany::species::Species;
use crate::botany::variation::{CROWN_WIDTH_SHARE, DEEPENING, GOLDEN_TINT, PALING_GENE};
use crate::curve::byte;
use glam::Vec3;

/// What petals pale to.
const PETAL_WHITE: Vec3 = Vec3::splat(0.9);
const GAMMA: f32 = 2.2;

/// Numbers are rounded to these, so that the species file reads well.
const TENTHS: f32 = 10.0;
const HUNDREDTHS: f32 = 100.0;
const THOUSANDTHS: f32 = 1000.0;

impl Genes {
    /// The species whose ordinary plants are like one of `species` that has these genes.
    pub fn bred_into(self, species: &Species) -> Species {
        let mut bred = species.clone();
        let taller = 1.0 + HEIGHT_GENE_SHARE * self.get(Gene::Height);
        bred.about.height = rounded(bred.about.height * taller, HUNDREDTHS);
        let wider = 1.0 + CROWN_WIDTH_SHARE * self.get(Gene::CrownWidth);
        bred.stems[1].length = rounded(bred.stems[1].length * wider, THOUSANDTHS);

        let tint = 1.0 + GOLDEN_TINT * self.get(Gene::LeafColour);
        bred.leaf.colour = encoded(bred.leaf.colour.linear() * tint);
        let paleness = petal_paleness(self.get(Gene::FlowerColour));
        bred.flower.colour = encoded(bred.flower.colour.linear().lerp(PETAL_WHITE, paleness));

        let habitat = &mut bred.habitat;
        let colder_c = COLD_GENE_C * self.get(Gene::ColdTolerance);
        habitat.min_temperature = rounded(habitat.min_temperature - colder_c, TENTHS);
        habitat.max_temperature = rounded(habitat.max_temperature - colder_c, TENTHS);
        let drier = 1.0 - DROUGHT_GENE_SHARE * self.drought_hardiness();
        habitat.min_rain = (habitat.min_rain * drier).round();
        habitat.max_rain = (habitat.max_rain * drier).round();
        let shadier = SHADE_GENE * self.get(Gene::ShadeTolerance);
        habitat.shade_tolerance = rounded(habitat.shade_tolerance + shadier, HUNDREDTHS);

        let fewer = 1.0 - SEED_GENE_COST * self.get(Gene::SeedSize);
        bred.life.seeds = (bred.life.seeds * fewer).round();
        bred.hold_to_ranges();
        bred
    }
}

/// How far petals go toward white. Below 0 they go away from it.
fn petal_paleness(gene: f32) -> f32 {
    if gene > 0.0 {
        ramp(PALING_GENE, gene).powi(2)
    } else {
        -DEEPENING * gene * gene
    }
}

fn rounded(number: f32, steps: f32) -> f32 {
    (number * steps).round() / steps
}

/// Amounts of light as a species file has them.
fn encoded(light: Vec3) -> Colour {
    let channels = light.clamp(Vec3::ZERO, Vec3::ONE).to_array();
    Colour(channels.map(|channel| byte(libm::powf(channel, 1.0 / GAMMA))))
}
