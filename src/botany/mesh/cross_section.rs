//! A stem's outline seen end on: how many sides it has, and its lobes, buttresses and ribs.

use super::plant::GrownPlant;
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::{Axis, TRUNK};
use crate::botany::species::Bole;
use crate::curve::mix;
use libm::sinf;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The sides of a plain round stem.
pub(super) const MIN_SIDES: usize = 3;
const MAX_ROUND_SIDES: usize = 48;
/// A rib has a vertex for its ridge and one for its groove, or this many if it is to be round.
const SIDES_PER_ROUND_RIB: usize = 6;

/// How many sides keep the stem's outline within `tolerance`.
pub(super) fn sides(plant: &GrownPlant, axis: &Axis, tolerance: f32) -> usize {
    // The depths at which ribs and lobes are shown, and lobes are rounded off, in tolerances.
    const VISIBLE_RIB_DEPTH: f32 = 0.4;
    const ROUND_RIB_DEPTH: f32 = 10.0;
    const VISIBLE_LOBE_DEPTH: f32 = 1.2;
    const DEEP_LOBE_DEPTH: f32 = 12.0;
    const SIDES_PER_LOBE: usize = 4;
    const SIDES_PER_DEEP_LOBE: usize = 6;

    let bole = &plant.species.bole;
    let radius = axis.radius * plant.skeleton.first_node(axis).radius_scale;
    if bole.ribs > 0 && radius * bole.rib_depth > tolerance * VISIBLE_RIB_DEPTH {
        let is_round = radius * bole.rib_depth > tolerance * ROUND_RIB_DEPTH;
        return ribs(bole) * if is_round { SIDES_PER_ROUND_RIB } else { 2 };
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

/// Whether an axis is old wood, whose surface swells and sinks a little.
pub(super) fn is_lumpy(plant: &GrownPlant, axis: &Axis, sides: usize) -> bool {
    const MIN_SIDES: usize = 12;
    const MIN_RADIUS_M: f32 = 0.06;

    let species = plant.species;
    sides >= MIN_SIDES
        && axis.radius > MIN_RADIUS_M
        && species.bole.ribs == 0
        && species.crown.levels > 2
}

fn ribs(bole: &Bole) -> usize {
    const MIN_RIBS: u32 = 2;

    bole.ribs.max(MIN_RIBS) as usize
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

/// What lobes, buttresses, ribs and lumps multiply
/// the radius by, at `turn` (0 to 1) around the stem.
pub(super) fn relief(plant: &GrownPlant, axis: &Axis, along: f32, turn: f32, sides: usize) -> f32 {
    /// How much one buttress differs from the next.
    const BUTTRESS_VARIATION: Range<f32> = 0.55..1.2;

    /// The roll of the first buttress. The others count up from it.
    const FIRST_BUTTRESS_ROLL: u64 = 30;
    /// Against the radius: how long a lump is, and how deep in a young plant and in a veteran.
    const LUMP_LENGTH: f32 = 1.8;
    const LUMP_DEPTH: Ramp = Ramp::new(0.1, 0.24);
    const LUMPS_AROUND: i32 = 5;
    /// Makes a sine peak at whole turns.
    const QUARTER_TURN: f32 = 0.25;

    let bole = &plant.species.bole;
    let mut relief = 1.0;
    if bole.ribs > 0 && sides.is_multiple_of(ribs(bole) * 2) {
        let ridge = libm::cosf(PI * turn * ribs(bole) as f32).abs();
        relief -= bole.rib_depth * (1.0 - ridge);
    }
    if is_lumpy(plant, axis, sides) {
        let up = along.max(0.0) * axis.length / (axis.radius * LUMP_LENGTH);
        let lump = axis
            .dice
            .tiling(turn * LUMPS_AROUND as f32, up, [LUMPS_AROUND, i32::MAX]);
        relief += LUMP_DEPTH.mix(plant.skeleton.senescence) * (lump - 0.5);
    }
    if axis.order == TRUNK && bole.lobes > 0 && sides >= bole.lobes as usize * 2 {
        let in_lobes = turn.rem_euclid(1.0) * bole.lobes as f32;
        let wave = sinf(TAU * (in_lobes + QUARTER_TURN));
        let nearest_lobe = in_lobes.round() as u32 % bole.lobes;
        let roll = axis
            .dice
            .unit(FIRST_BUTTRESS_ROLL + u64::from(nearest_lobe));
        let strength = mix(BUTTRESS_VARIATION.start, BUTTRESS_VARIATION.end, roll);
        // A buttress is narrower than its lobe.
        let lobe = (wave * 0.5 + 0.5).max(0.0);
        let ridge = lobe * lobe * lobe.sqrt();
        relief += bole.lobe_depth * wave + buttress(plant, axis, along) * strength * ridge;
    }
    relief
}
