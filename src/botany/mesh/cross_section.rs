//! A stem's outline seen end on: how many sides it has, and its lobes, buttresses and ribs.

use super::plant::GrownPlant;
use crate::botany::skeleton::{Axis, TRUNK};
use crate::botany::species::Bole;
use crate::curve::mix;
use libm::{powf, sinf};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The sides of a plain round stem.
pub(super) const MIN_SIDES: usize = 3;
const MAX_ROUND_SIDES: usize = 20;

/// How many sides keep the stem's outline within `tolerance`.
pub(super) fn sides(plant: &GrownPlant, axis: &Axis, tolerance: f32) -> usize {
    // The depths at which ribs and lobes are shown, and lobes are rounded off, in tolerances.
    const VISIBLE_RIB_DEPTH: f32 = 0.4;
    const VISIBLE_LOBE_DEPTH: f32 = 1.2;
    const DEEP_LOBE_DEPTH: f32 = 12.0;
    const SIDES_PER_LOBE: usize = 4;
    const SIDES_PER_DEEP_LOBE: usize = 6;

    let bole = &plant.species.bole;
    let radius = axis.radius * plant.skeleton.first_node(axis).radius_scale;
    if bole.ribs > 0 && radius * bole.rib_depth > tolerance * VISIBLE_RIB_DEPTH {
        return ribbed_sides(bole);
    }

    let round_sides =
        ((PI * (radius / tolerance).sqrt()) as usize).clamp(MIN_SIDES, MAX_ROUND_SIDES);
    let buttress = if plant.skeleton.rises_from_ground(axis) {
        bole.buttress
    } else {
        0.0
    };
    let lobe_depth = radius * (bole.lobe_depth + buttress);
    if axis.order == TRUNK && bole.lobes > 0 && lobe_depth > tolerance * VISIBLE_LOBE_DEPTH {
        let per_lobe = if lobe_depth > tolerance * DEEP_LOBE_DEPTH {
            SIDES_PER_DEEP_LOBE
        } else {
            SIDES_PER_LOBE
        };
        (bole.lobes as usize * per_lobe).max(round_sides)
    } else {
        round_sides
    }
}

/// A ribbed stem has a vertex for each ridge and each groove.
fn ribbed_sides(bole: &Bole) -> usize {
    const MIN_RIBS: u32 = 2;

    bole.ribs.max(MIN_RIBS) as usize * 2
}

/// How far the buttresses stand out at `along`, against the radius there.
pub(super) fn buttress(plant: &GrownPlant, axis: &Axis, along: f32) -> f32 {
    let bole = &plant.species.bole;
    if axis.has_foot && bole.lobes > 0 {
        let lowness = (1.0 - along.max(0.0) / bole.buttress_height).max(0.0);
        bole.buttress * lowness * lowness * lowness * plant.skeleton.growth
    } else {
        0.0
    }
}

/// What lobes, buttresses and ribs multiply the radius by, at `turn` (0 to 1) around the stem.
pub(super) fn relief(plant: &GrownPlant, axis: &Axis, along: f32, turn: f32, sides: usize) -> f32 {
    /// How much one buttress differs from the next.
    const BUTTRESS_VARIATION: Range<f32> = 0.55..1.2;
    /// Above 1, a buttress is narrower than its lobe.
    const BUTTRESS_SHARPNESS: f32 = 2.5;
    /// The roll of the first buttress. The others count up from it.
    const FIRST_BUTTRESS_ROLL: u64 = 30;
    /// Makes a sine peak at whole turns.
    const QUARTER_TURN: f32 = 0.25;

    let bole = &plant.species.bole;
    let mut relief = 1.0;
    if bole.ribs > 0 && sides == ribbed_sides(bole) {
        // 0 on a ridge and 1 in a groove.
        let groove = (turn * sides as f32).round() % 2.0;
        relief -= bole.rib_depth * groove;
    }
    if axis.order == TRUNK && bole.lobes > 0 && sides >= bole.lobes as usize * 2 {
        let in_lobes = turn.rem_euclid(1.0) * bole.lobes as f32;
        let wave = sinf(TAU * (in_lobes + QUARTER_TURN));
        let nearest_lobe = in_lobes.round() as u32 % bole.lobes;
        let roll = axis
            .dice
            .unit(FIRST_BUTTRESS_ROLL + u64::from(nearest_lobe));
        let strength = mix(BUTTRESS_VARIATION.start, BUTTRESS_VARIATION.end, roll);
        let ridge = powf(wave * 0.5 + 0.5, BUTTRESS_SHARPNESS);
        relief += bole.lobe_depth * wave + buttress(plant, axis, along) * strength * ridge;
    }
    relief
}
