//! Turns a plant's genome into a species of its own.

use super::genes::{
    COLD_GENE_C, DROUGHT_GENE_SHARE, Gene, HEIGHT_GENE_SHARE, SEED_GENE_COST, SHADE_GENE,
};
use super::genome::Genome;
use crate::botany::species::Species;
use crate::botany::variation::{CROWN_WIDTH_SHARE, DEEPENING, GOLDEN_TINT, PALING_GENE};
use crate::curve::smoothstep;
use crate::fields::Colour;
use glam::Vec3;

/// What petals pale to.
const PETAL_WHITE: Vec3 = Vec3::splat(0.9);

/// Numbers are rounded to these, so that the species file reads well.
const TENTHS: f32 = 10.0;
const HUNDREDTHS: f32 = 100.0;
const THOUSANDTHS: f32 = 1000.0;

impl Genome {
    /// The species whose ordinary plants are like one of `species` that has this genome.
    pub fn expressed(self, species: &Species) -> Species {
        let genes = self.acting_genes();
        let mut bred = self.look().given_to(species);
        let taller = 1.0 + HEIGHT_GENE_SHARE * genes.get(Gene::Height);
        bred.about.height = rounded(bred.about.height * taller, HUNDREDTHS);
        let wider = 1.0 + CROWN_WIDTH_SHARE * genes.get(Gene::CrownWidth);
        bred.stems[1].length = rounded(bred.stems[1].length * wider, THOUSANDTHS);

        let tint = 1.0 + GOLDEN_TINT * genes.get(Gene::LeafColour);
        let leaf = &mut bred.leaf;
        for colour in [
            &mut leaf.colour,
            &mut leaf.spring_colour,
            &mut leaf.autumn_colour,
        ] {
            *colour = Colour::of_light(colour.linear() * tint);
        }
        let paleness = petal_paleness(genes.get(Gene::FlowerColour));
        bred.flower.colour =
            Colour::of_light(bred.flower.colour.linear().lerp(PETAL_WHITE, paleness));

        let habitat = &mut bred.habitat;
        let colder_c = COLD_GENE_C * genes.get(Gene::ColdTolerance);
        habitat.min_temperature = rounded(habitat.min_temperature - colder_c, TENTHS);
        habitat.max_temperature = rounded(habitat.max_temperature - colder_c, TENTHS);
        let drier = 1.0 - DROUGHT_GENE_SHARE * genes.drought_hardiness();
        habitat.min_rain = (habitat.min_rain * drier).round();
        habitat.max_rain = (habitat.max_rain * drier).round();
        let shadier = SHADE_GENE * genes.get(Gene::ShadeTolerance);
        habitat.shade_tolerance = rounded(habitat.shade_tolerance + shadier, HUNDREDTHS);

        let fewer = 1.0 - SEED_GENE_COST * genes.get(Gene::SeedSize);
        bred.life.seeds = (bred.life.seeds * fewer * self.look().effects().seed).round();
        bred.hold_to_ranges();
        bred
    }
}

/// How far petals go toward white. Below 0 they go away from it.
fn petal_paleness(gene: f32) -> f32 {
    if gene > 0.0 {
        smoothstep(PALING_GENE[0], PALING_GENE[1], gene).powi(2)
    } else {
        -DEEPENING * gene * gene
    }
}

fn rounded(number: f32, steps: f32) -> f32 {
    (number * steps).round() / steps
}
