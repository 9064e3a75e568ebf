//! Brings a species to the size that it has in EZ-Tree or FloraForge, by growing a few plants,
//! measuring them and correcting it, in rounds.

use super::size::{Size, median};
use crate::botany::life::Individual;
use crate::botany::mesh::Model;
use crate::botany::species::Species;

/// How far our plant may be from the other tool's, as a share of that, before the import says so.
const HEIGHT_TOLERANCE: f32 = 0.1;
const WIDTH_TOLERANCE: f32 = 0.25;
const MOST_FITTINGS: usize = 2;
const ROUNDS_PER_FITTING: usize = 6;
const PLANTS_MEASURED: u64 = 5;

/// The least and the most that one round multiplies the height and the width by.
const MIN_HEIGHT_STEP: f32 = 0.2;
const MAX_HEIGHT_STEP: f32 = 5.0;
const MIN_WIDTH_STEP: f32 = 0.5;
const MAX_WIDTH_STEP: f32 = 2.0;
/// A fitting ends when width against height is within this share of what is wanted.
const ASPECT_TOLERANCE: f32 = 0.04;
/// Keeps a bare pole from dividing by zero.
const MIN_ASPECT: f32 = 0.01;

/// Brings a species to the size that it has in the other tool, and returns what could not be kept.
pub fn bring_to(species: &mut Species, wanted: Size) -> Vec<String> {
    // Fitting holds every field to its range without a word, so what that changes is gathered
    // first.
    let mut lost = species.hold_to_ranges();
    // The few plants that are measured would otherwise pass their own luck on to the species.
    let variation = std::mem::take(&mut species.about.height_variation);
    let mut found = wanted;
    for _ in 0..MOST_FITTINGS {
        fit(species, wanted);
        species.hold_to_ranges();
        found = Size::median(&sample_sizes(species));
        if is_near(found, wanted) {
            break;
        }
    }
    species.about.height_variation = variation;
    if !is_near(found, wanted) {
        lost.push(format!(
            "its size: it is {:.1} m tall and {:.1} m wide there, and {:.1} m by {:.1} m here",
            wanted.height_m, wanted.width_m, found.height_m, found.width_m
        ));
    }
    lost
}

fn is_near(found: Size, wanted: Size) -> bool {
    (found.height_m / wanted.height_m - 1.0).abs() <= HEIGHT_TOLERANCE
        && (found.width_m / wanted.width_m - 1.0).abs() <= WIDTH_TOLERANCE
}

/// The sizes of a few full-grown plants.
fn sample_sizes(species: &Species) -> Vec<Size> {
    let grow = |seed: u64| {
        let individual = Individual {
            seed,
            ..species.prime()
        };
        let model = Model::grow(species, individual);
        Size {
            height_m: model.height(),
            width_m: model.width(),
        }
    };
    (1..=PLANTS_MEASURED).map(grow).collect()
}

/// Scales the plant to the wanted height, and changes the reach of its limbs until it is as wide
/// for that height as is wanted.
fn fit(species: &mut Species, wanted: Size) {
    for round in 1..=ROUNDS_PER_FITTING {
        species.hold_to_ranges();
        let sizes = sample_sizes(species);
        let height_m = median(sizes.iter().map(|size| size.height_m));
        let aspect = median(sizes.iter().map(|size| size.aspect())).max(MIN_ASPECT);

        let heightening = (wanted.height_m / height_m).clamp(MIN_HEIGHT_STEP, MAX_HEIGHT_STEP);
        species.about.height *= heightening;

        let widening = (wanted.aspect() / aspect).clamp(MIN_WIDTH_STEP, MAX_WIDTH_STEP);
        let has_no_limbs = species.crown.levels == 1;
        let is_close = (widening - 1.0).abs() < ASPECT_TOLERANCE;
        if has_no_limbs || is_close || round == ROUNDS_PER_FITTING {
            break;
        }
        widen(species, widening);
    }
    round_to_thousandths(&mut species.about.height);
    round_to_thousandths(&mut species.stems[1].length);
    round_to_thousandths(&mut species.branching[0].angle);
}

/// Limbs that already make the plant's top only make it taller by growing, so they open out
/// instead.
fn widen(species: &mut Species, factor: f32) {
    /// Limbs make the top if they are longer than this against the trunk, and steeper than this.
    const LONG_LIMB: f32 = 0.6;
    const STEEP_LIMB_DEGREES: f32 = 75.0;
    const MAX_ANGLE_STEP: f32 = 1.4;

    let limbs_make_the_top =
        species.stems[1].length > LONG_LIMB && species.branching[0].angle < STEEP_LIMB_DEGREES;
    if limbs_make_the_top && factor > 1.0 {
        species.branching[0].angle *= factor.min(MAX_ANGLE_STEP);
    } else {
        species.stems[1].length *= factor;
    }
}

/// Keeps the file readable.
fn round_to_thousandths(number: &mut f32) {
    *number = (*number * 1000.0).round() / 1000.0;
}
