//! How the trunks start out: how many stand in a clump, where, and how stout they are.

use super::axis::{Axis, Bud, Node, Role, TRUNK};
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

/// Where a snag snaps, as a share of its crown, so that it keeps some limbs.
const SNAG_BREAK: Range<f32> = 0.3..0.65;
const HIGHEST_BREAK: f32 = 0.85;
/// What is left of a fallen trunk, as a share of its length.
const BREAK_ALONG: Range<f32> = 0.5..0.75;
/// Keeps a new trunk from having no length.
const MIN_EMERGENCE: f32 = 0.01;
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
                axis: trunk(plant, index, stoutness, dice),
                start: foot(plant, index, dice),
                grown: plant.grown,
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

/// How far trunk number `index` of a clump has come up. The first is there from the start.
fn emergence(plant: &PlantState, index: u32) -> f32 {
    /// A trunk is whole once this share of the clump has followed it.
    const FOLLOWERS: f32 = 0.4;

    if index == 0 {
        return 1.0;
    }
    let clump = plant.species.bole.clump as f32;
    let span = (clump * FOLLOWERS).min(clump - index as f32);
    ((clump * plant.growth.sqrt() - index as f32) / span).clamp(MIN_EMERGENCE, 1.0)
}

/// From near 0 in the middle of a clump to near 1 at its edge.
fn outwardness(clump: u32, index: u32) -> f32 {
    /// How many places along the spiral the first trunk stands.
    const SPIRAL_START: f32 = 0.3;

    ((index as f32 + SPIRAL_START) / clump as f32).sqrt()
}

fn trunk(plant: &PlantState, index: u32, stoutness: f32, dice: Dice) -> Axis {
    let bole = &plant.species.bole;
    let emergence = emergence(plant, index);
    let on_dome = (1.0 - bole.dome * index as f32 / bole.clump as f32).sqrt();
    let length = plant.height
        * emergence
        * on_dome
        * varied_length(&plant.species.stems[TRUNK], dice.signed(3));
    let is_dead = plant.stage != Stage::Living;
    let snapping = |range: Range<f32>| mix(range.start, range.end, dice.unit(4));
    let broken_at = match plant.stage {
        Stage::Living => 1.0,
        Stage::Snag => mix(plant.crown_base.min(1.0), 1.0, snapping(SNAG_BREAK)).min(HIGHEST_BREAK),
        Stage::Log => snapping(BREAK_ALONG),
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
        role: Role::Stem,
        parent: None,
        emergence,
        has_foot: plant.stage != Stage::Log,
        is_mounted: false,
    }
}

/// Where a trunk stands and how it leans. A clump fills a disc in a sunflower spiral, and its outer
/// trunks lean the most.
fn foot(plant: &PlantState, index: u32, dice: Dice) -> Node {
    const BEARING_JITTER_RAD: f32 = 0.5;
    /// The least that chance leaves of the lean.
    const MIN_LEAN_SHARE: f32 = 0.75;

    let bole = &plant.species.bole;
    let mut outwardness = 1.0;
    let mut from_middle = 0.0;
    if bole.clump != 1 {
        outwardness = self::outwardness(bole.clump, index);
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
