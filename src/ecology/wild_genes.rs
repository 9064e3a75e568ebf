//! What wild plants inherit. Their genes lean toward the climate at the edges of a range, and
//! their alleles go by the place where they stand.

use super::grid::PATCH_M;
use super::niche;
use super::plot::MICROSITES_A_SIDE;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::genetics::Alleles;
use crate::genetics::genes::{GENES, Gene, Genes};
use crate::land::Site;
use glam::DVec2;

/// How far wild plants at the edge of their range lean toward it.
const CLINE: f32 = 0.2;
/// A patch has this many cells a side, each with room for one herb.
pub(super) const HERB_CELLS_A_SIDE: i32 = 16;

impl Wilds {
    /// How many places a patch has for a species, along each side.
    #[inline]
    pub(super) fn places_a_side(&self, species: usize) -> i32 {
        if self.traits[species].storey == Storey::Ground && !self.species[species].is_guest() {
            HERB_CELLS_A_SIDE
        } else {
            MICROSITES_A_SIDE as i32
        }
    }

    pub(super) fn wild_alleles(&self, species: usize, at: DVec2) -> Alleles {
        let side_m = PATCH_M / f64::from(self.places_a_side(species));
        self.pools[species].draw((at / side_m).as_ivec2(), side_m)
    }
}

/// Where it is cold or dry for the species, plants are hardier and shorter.
pub(super) fn wild_genes(species: &Species, site: &Site, dice: Dice) -> Genes {
    /// Added to a span of temperature that is divided by, since it may be 0.
    const TEMPERATURE_EPSILON_C: f32 = 0.1;
    /// Plants are ordinary with this share more than the least rain.
    const ORDINARY_SPARE_RAIN: f32 = 0.6;

    // The full cline at `least`, none a `span` above it, and the opposite as far again.
    let cline =
        |value: f32, least: f32, span: f32| (1.0 - (value - least) / span).clamp(-1.0, 1.0) * CLINE;
    let habitat = &species.habitat;
    let span_c = (habitat.max_temperature - habitat.min_temperature) / 2.0 + TEMPERATURE_EPSILON_C;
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
    Genes::around(mean, dice)
}
