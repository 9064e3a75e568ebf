//! How the trunks start out: how many stand in a clump, where, and how stout they are.

use super::axis::{Axis, Bud, Node, TRUNK};
use super::frames::GOLDEN_ANGLE;
use super::state::{PlantState, varied_length};
use crate::botany::life::Stage;
use crate::botany::profile::has_round_end;
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3};
use libm::powf;
use std::f32::consts::PI;
use std::ops::Range;

/// Where a dead trunk snaps, as a share of its length.
const BREAK_ALONG: Range<f32> = 0.5..0.75;
/// The dice key of the first trunk. The others count up from it.
const FIRST_TRUNK_KEY: u64 = 100;

pub(super) fn buds(plant: &PlantState, dice: Dice) -> Vec<Bud> {
    let count = if plant.stage == Stage::Log {
        1
    } else {
        (plant.species.bole.clump as f32 * plant.growth.sqrt()).ceil() as u32
    };
    let stoutness = stoutness(plant, count);
    (0..count)
        .map(|index| {
            let dice = dice.key(FIRST_TRUNK_KEY + u64::from(index));
            Bud {
                axis: trunk(plant, stoutness, dice),
                start: foot(plant, index, dice),
                grown: plant.growth,
            }
        })
        .collect()
}

/// The trunks' radius for their length, against that of an open-grown plant in its prime.
fn stoutness(plant: &PlantState, trunks: u32) -> f32 {
    /// An unbranched plant that is taller than this is taken for a palm.
    const PALM_HEIGHT_M: f32 = 3.0;
    /// The power of growth that the stoutness of a cactus or a palm follows.
    const STOUT_YOUTH_EXPONENT: f32 = -0.55;
    const SAPLING_STOUTNESS: f32 = 0.55;
    /// What a single trunk gains by the end of its life.
    const VETERAN_THICKENING: f32 = 0.7;
    /// What a trunk loses in closed forest.
    const FOREST_SLENDERNESS: f32 = 0.42;

    let species = plant.species;
    // Wood thickens all through life. A cactus's round-ended stem and a palm's unbranched one are
    // stout from the start.
    let is_palm = species.crown.levels == 1 && species.about.height > PALM_HEIGHT_M;
    let by_growth = if has_round_end(&species.stems[TRUNK]) || is_palm {
        powf(plant.growth, STOUT_YOUTH_EXPONENT)
    } else {
        mix(SAPLING_STOUTNESS, 1.0, plant.growth * plant.growth)
    };
    let by_old_age = 1.0 + VETERAN_THICKENING * plant.senescence / (trunks as f32).sqrt();
    let by_crowding = 1.0 - FOREST_SLENDERNESS * plant.crowding;
    by_growth * by_old_age * by_crowding
}

fn trunk(plant: &PlantState, stoutness: f32, dice: Dice) -> Axis {
    let length = plant.height * varied_length(&plant.species.stems[TRUNK], dice.signed(3));
    let is_dead = plant.stage != Stage::Living;
    let broken_at = if is_dead {
        mix(BREAK_ALONG.start, BREAK_ALONG.end, dice.unit(4))
    } else {
        1.0
    };
    Axis {
        order: TRUNK,
        nodes: 0..0,
        length,
        radius: length * plant.species.bole.thickness * stoutness,
        dice,
        lever_arm: 0.0,
        sway_phase: dice.unit(5),
        vigour: 1.0,
        is_dead,
        broken_at,
        has_side_stems: false,
        is_prop_root: false,
        has_foot: plant.stage != Stage::Log,
    }
}

/// Where a trunk stands and how it leans. A clump fills a disc in a sunflower spiral, and its outer
/// trunks lean the most.
fn foot(plant: &PlantState, index: u32, dice: Dice) -> Node {
    /// How many places along the spiral the first trunk stands.
    const SPIRAL_START: f32 = 0.3;
    const BEARING_JITTER_RAD: f32 = 0.5;
    /// The least that chance leaves of the lean.
    const MIN_LEAN_SHARE: f32 = 0.75;

    let bole = &plant.species.bole;
    let mut outwardness = 1.0;
    let mut from_middle = 0.0;
    if bole.clump != 1 {
        outwardness = ((index as f32 + SPIRAL_START) / bole.clump as f32).sqrt();
        from_middle = bole.clump_radius * plant.height * outwardness;
    }
    // The first trunk may face any way.
    let jitter = if index == 0 { PI } else { BEARING_JITTER_RAD };
    let bearing = Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE + dice.signed(1) * jitter);
    let lean = bole.lean.to_radians() * outwardness * mix(MIN_LEAN_SHARE, 1.0, dice.unit(2));
    Node::base(
        bearing * Vec3::Z * from_middle,
        bearing * Quat::from_rotation_x(lean),
    )
}
