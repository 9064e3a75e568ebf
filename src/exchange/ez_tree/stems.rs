//! EZ-Tree's levels of branches as our orders of stem.

use super::growth::UNIT_M;
use super::preset::{Level, Preset};
use crate::botany::species::{Shape, Species, Stem};
use std::f32::consts::PI;

/// Trunk, limb, branch and twig.
pub const ORDERS: usize = 4;
const FEWEST_SEGMENTS: u32 = 2;
const MOST_SEGMENTS: [u32; ORDERS] = [10, 7, 4, 2];
/// About how much a preset's height differs from seed to seed.
const HEIGHT_VARIATION: f32 = 0.04;
/// A stem's length against its parent's.
const MIN_LENGTH: f32 = 0.01;
const MAX_SIDE_STEM_LENGTH: f32 = 1.1;
/// How far along its parent the first side stem can be.
const LATEST_START: f32 = 0.99;
const MAX_GNARL_DEGREES: f32 = 40.0;
/// Its thin branches kink this much more than its trunk.
const SIDE_STEM_KINK: f32 = 1.8;
/// Our `rise` for each unit of its force.
const RISE_PER_FORCE: f32 = 25.0;
const MAX_RISE: f32 = 3.0;

/// The levels that one of our stems stands for: its own, and all that it runs on into.
fn run(preset: &Preset, order: usize) -> &[Level] {
    if preset.is_evergreen {
        &preset.levels[order..=order]
    } else {
        &preset.levels[order..]
    }
}

fn run_length(preset: &Preset, order: usize) -> f32 {
    run(preset, order).iter().map(|level| level.length).sum()
}

pub fn skeleton(preset: &Preset, height_m: f32) -> Species {
    let mut species = Species::default();
    let orders = preset.levels.len().min(ORDERS);
    species.about.height = height_m;
    species.about.height_variation = HEIGHT_VARIATION;
    species.crown.levels = orders as u32;
    species.crown.hollow = 0.3;
    species.crown.shape = if preset.is_evergreen {
        Shape::Conical
    } else {
        Shape::Hemispherical
    };
    species.bole.thickness = preset.levels[0].radius / run_length(preset, 0);
    for (order, stem) in species.stems.iter_mut().enumerate().take(orders) {
        *stem = stem_of(preset, order, height_m);
    }
    for (parent, branching) in species.branching.iter_mut().enumerate().take(orders - 1) {
        let level = preset.levels[parent + 1];
        // The last level bears only leaves.
        let bearing = run(preset, parent)
            .iter()
            .take(preset.levels.len() - 1 - parent);
        let children: u32 = bearing.map(|level| level.children).sum();
        // Our short limbs bear fewer than the count, and its own all bear as many.
        branching.count = if parent == 0 {
            children
        } else {
            (children * 3).div_ceil(2)
        };
        let bare_length = level.start * preset.levels[parent].length;
        branching.start = (bare_length / run_length(preset, parent)).min(LATEST_START);
        branching.angle = opening_degrees(level.angle);
        branching.angle_variation = 10.0;
    }
    species
}

fn stem_of(preset: &Preset, order: usize, height_m: f32) -> Stem {
    let level = preset.levels[order];
    let kink_degrees = level.gnarliness.abs().to_degrees();
    let common = Stem {
        segments: level.sections.clamp(FEWEST_SEGMENTS, MOST_SEGMENTS[order]),
        curve_variation: 15.0,
        length_variation: 0.03,
        ..Stem::default()
    };
    if order == 0 {
        let length = (run_length(preset, 0) * UNIT_M / height_m).clamp(MIN_LENGTH, 1.0);
        return Stem {
            length,
            gnarl: kink_degrees.min(MAX_GNARL_DEGREES),
            rise: 0.3,
            ..common
        };
    }
    let upward_force = preset.force_strength * preset.force_direction.normalize_or_zero().y;
    let length = run_length(preset, order) / run_length(preset, order - 1);
    Stem {
        length: length.clamp(MIN_LENGTH, MAX_SIDE_STEM_LENGTH),
        gnarl: (kink_degrees * SIDE_STEM_KINK).min(MAX_GNARL_DEGREES),
        rise: (upward_force * RISE_PER_FORCE).clamp(-MAX_RISE, MAX_RISE),
        ..common
    }
}

/// Any angle in radians, as how far it opens from the parent: 0 to 180 degrees.
pub fn opening_degrees(angle: f32) -> f32 {
    let folded = ((angle + PI).rem_euclid(2.0 * PI) - PI).abs();
    folded.to_degrees().round().min(180.0)
}
