//! A FloraForge plant with branches as our species: its crown, limbs and leaves.

use super::plan::{Kind, Leaves, Outline, Pattern, Plan, Profile, middle};
use crate::botany::species::{Arrangement, Branching, Form, LeafKind, Shape, Species};
use crate::curve::mix;
use crate::exchange::guesses;
use crate::exchange::size::Size;

/// Real leaves need a third order of stem to stand on, where a blob does not.
const FEWEST_ORDERS: u32 = 3;
const MOST_ORDERS: u32 = 4;

pub fn species(plan: &Plan, size: Size) -> Species {
    let mut species = Species::default();
    let [_, most_per_node] = plan.branching.per_node;
    if most_per_node < 1.0 {
        // Its foliage is all on branches, so without them it is a bare pole.
        species.crown.levels = 1;
        species.leaf.kind = LeafKind::None;
        return species;
    }
    set_crown(plan, &mut species);
    set_side_stems(plan, &mut species);
    // Chance alone must not make the limbs of a narrow crown long.
    species.stems[1].length_variation *= size.aspect().min(1.0);
    set_leaves(plan, size, &mut species);
    set_sprays(plan, &mut species);
    species
}

fn crown_shape(plan: &Plan) -> Shape {
    match (plan.crown.outline, plan.branching.profile) {
        (Outline::Columnar, _) | (Outline::Open, Profile::Columnar | Profile::Even) => {
            Shape::TendFlame
        }
        (Outline::Vase | Outline::Umbrella, _) | (Outline::Open, Profile::Vase) => {
            Shape::InverseConical
        }
        (Outline::Conical, _) | (_, Profile::Conical) => Shape::Conical,
        (Outline::Oval, _) => Shape::Spherical,
        _ => Shape::Hemispherical,
    }
}

/// Sets the crown's outline, the trunk's length, and how many limbs and branches there are.
fn set_crown(plan: &Plan, species: &mut Species) {
    /// The trunk's length against the plant's height, with no apical dominance.
    const SHORTEST_TRUNK: f32 = 0.65;
    /// How far up the trunk the first limb can be.
    const LATEST_START: f32 = 0.9;
    /// How many nodes' worth of limbs a trunk bears, with no apical dominance and with full.
    const FEWEST_TRUNK_NODES: f32 = 5.0;
    const MOST_TRUNK_NODES: f32 = 22.0;
    /// How many nodes' worth of branches a limb bears.
    const LIMB_NODES: f32 = 3.5;
    const COLUMN_LIMB_NODES: f32 = 2.0;

    let branching = &plan.branching;
    let per_node = middle(branching.per_node).max(1.0);
    species.crown.levels = (branching.depth + 1).clamp(FEWEST_ORDERS, MOST_ORDERS);
    species.crown.shape = crown_shape(plan);

    // The limbs of a column are short, so its trunk must reach the top and bear many.
    let is_a_column = plan.crown.outline == Outline::Columnar;
    let dominance = if is_a_column {
        1.0
    } else {
        branching.dominance
    };
    let trunk_length = mix(SHORTEST_TRUNK, 1.0, dominance);
    species.stems[0].length = trunk_length;

    let trunk_nodes = mix(FEWEST_TRUNK_NODES, MOST_TRUNK_NODES, dominance * dominance);
    let limbs = &mut species.branching[0];
    limbs.start = (plan.crown.base / trunk_length).min(LATEST_START);
    limbs.count = (per_node * trunk_nodes) as u32;
    arrange_limbs(plan, per_node, limbs);

    let limb_nodes = if is_a_column {
        COLUMN_LIMB_NODES
    } else {
        LIMB_NODES
    };
    species.branching[1].count = (per_node * limb_nodes) as u32;
}

/// Sets the angle of the limbs to the trunk, and how they stand around it.
fn arrange_limbs(plan: &Plan, per_node: f32, limbs: &mut Branching) {
    const EXTRA_OPENING_DEGREES: f32 = 5.0;
    const MAX_ANGLE_VARIATION_DEGREES: f32 = 120.0;
    const SMALLEST_WHORL: u32 = 2;

    let branching = &plan.branching;
    let foot_angle = middle(branching.foot_angle);
    let top_angle = middle(branching.top_angle);
    limbs.angle = (middle([foot_angle, top_angle]) + EXTRA_OPENING_DEGREES).min(180.0);
    // A negative variation opens the low limbs and closes the high ones.
    let difference = (foot_angle - top_angle).abs();
    limbs.angle_variation = -difference.clamp(1.0, MAX_ANGLE_VARIATION_DEGREES);
    match branching.pattern {
        Pattern::Spiral => limbs.turn = branching.spiral_turn,
        Pattern::Random => limbs.turn_variation = 180.0,
        Pattern::Opposite => {
            limbs.arrangement = Arrangement::Opposite;
            limbs.turn = 90.0;
        }
        Pattern::Whorled => {
            limbs.arrangement = Arrangement::Whorled;
            limbs.whorl = (per_node.round() as u32).max(SMALLEST_WHORL);
            limbs.turn = 37.0;
        }
    }
}

/// Sets the length, bends and girth of every order past the trunk.
fn set_side_stems(plan: &Plan, species: &mut Species) {
    /// Our `length` for each unit of its `child_length_ratio`.
    const LENGTH_PER_RATIO: f32 = 0.7;
    const MIN_LENGTH: f32 = 0.05;
    const GNARL_PER_RANDOMNESS: f32 = 40.0;
    const DROOP_PER_GRAVITY: f32 = 0.4;
    const WEEPING_DROOP_PER_GRAVITY: f32 = 4.0;
    /// The limbs of a weeping tree hold the crown up, and only what they bear hangs.
    const MOST_LIMB_DROOP: f32 = 0.8;
    /// The `child_thickness_ratio` that gives branches as thick as ours usually are.
    const USUAL_CHILD_THICKNESS: f32 = 0.6;
    const MIN_GIRTH: f32 = 0.1;

    let branching = &plan.branching;
    let droop_per_gravity = if plan.crown.outline == Outline::Weeping {
        WEEPING_DROOP_PER_GRAVITY
    } else {
        DROOP_PER_GRAVITY
    };
    for stem in &mut species.stems[1..] {
        stem.length = (branching.child_length * LENGTH_PER_RATIO).max(MIN_LENGTH);
        stem.gnarl = branching.randomness * GNARL_PER_RANDOMNESS;
        stem.droop = branching.gravity.max(0.0) * droop_per_gravity;
        stem.rise = (-branching.gravity).max(0.0);
    }
    species.stems[1].droop = species.stems[1].droop.min(MOST_LIMB_DROOP);
    for order in &mut species.branching {
        order.girth = (branching.child_thickness / USUAL_CHILD_THICKNESS).max(MIN_GIRTH);
    }
}

/// Its crowns are blobs, so real foliage is borrowed from a plant of the same kind.
fn set_leaves(plan: &Plan, size: Size, species: &mut Species) {
    /// A plant that is shorter or narrower than this has smaller sprays.
    const FULL_SPRAY: Size = Size {
        height_m: 12.0,
        width_m: 7.0,
    };
    const MIN_SPRAY_SCALE: f32 = 0.15;
    const SHORTEST_LEAF_M: f32 = 0.003;
    /// The leaf and the spray of a broad-leaved plant of full size.
    const BROAD_LEAF_M: f32 = 0.13;
    const BROAD_SPRAY_M: f32 = 1.1;

    let conifer_leaf = match plan.foliage.leaves {
        Leaves::Needles => Some(LeafKind::Needles),
        Leaves::Scales => Some(LeafKind::Scales),
        Leaves::None | Leaves::Broad | Leaves::Fronds => None,
    };
    let scale = (size.height_m / FULL_SPRAY.height_m)
        .min(size.width_m / FULL_SPRAY.width_m)
        .clamp(MIN_SPRAY_SCALE, 1.0);
    let conifer = guesses::commonest(|other| {
        other.about.form == Form::Conifer && Some(other.leaf.kind) == conifer_leaf
    });
    if let Some(like) = conifer {
        species.about.form = Form::Conifer;
        species.leaf = like.leaf.clone();
        species.leaf.length = (like.leaf.length * scale).max(SHORTEST_LEAF_M);
        species.foliage = like.foliage.clone();
        species.foliage.spray *= scale;
    } else {
        species.about.form = if plan.kind == Kind::Shrub {
            Form::Shrub
        } else {
            Form::Tree
        };
        species.leaf.length = BROAD_LEAF_M * scale.sqrt();
        species.foliage.spray = BROAD_SPRAY_M * scale;
        species.foliage.spray_leaves = 70;
    }
}

/// Sets how many sprays a stem bears, and how far they hang.
fn set_sprays(plan: &Plan, species: &mut Species) {
    /// At full density, on a plant whose last stems are twigs and on one whose last are branches.
    const SPRAYS_PER_TWIG: f32 = 7.0;
    const SPRAYS_PER_BRANCH: f32 = 11.0;
    const MIN_DENSITY: f32 = 0.1;
    /// The share of its foliage's droop that shows on a plant that does not weep.
    const HANG_PER_DROOP: f32 = 0.4;

    let most_sprays = if species.crown.levels == MOST_ORDERS {
        SPRAYS_PER_TWIG
    } else {
        SPRAYS_PER_BRANCH
    };
    species.foliage.count = (plan.crown.density.max(MIN_DENSITY) * most_sprays).ceil() as u32;
    species.foliage.hang = if plan.crown.outline == Outline::Weeping {
        plan.foliage.droop
    } else {
        plan.foliage.droop * HANG_PER_DROOP
    };
}
