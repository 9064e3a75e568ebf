//! FloraForge's three ways of growing, as our species: a clump of reeds, a palm, and a plant with branches.

use super::growth::{CLUMP_RADIUS_M, FROND_REACH};
use super::plan::{Kind, Leaves, Outline, Pattern, Plan, Profile, middle};
use crate::botany::field::Colour;
use crate::botany::species::{
    Arrangement, BarkPattern, Flower, Form, Fruit, FruitKind, Habitat, LeafKind, Seat, Shape,
    Species, Stem,
};
use crate::curve::mix;
use crate::exchange::fitting;
use crate::exchange::size::Size;

/// Its stout, blunt trunks end inside solid blobs. At full girth they would show through real leaves.
const TRUNK_SLIMMING: f32 = 0.55;
/// Each trunk of a clump is this thick against a single one.
const CLUMP_THINNING: f32 = 0.55;
/// How far the trunks of a clump lean outward, in degrees.
const CLUMP_LEAN: f32 = 14.0;
/// The `child_thickness_ratio` that gives branches as thick as ours usually are.
const USUAL_CHILD_THICKNESS: f32 = 0.6;
const MOST_LIMB_DROOP: f32 = 0.8;
/// A plant that is shorter or narrower than this has smaller sprays.
const FULL_SPRAY: Size = Size {
    height_m: 12.0,
    width_m: 7.0,
};
/// The length of a reed's head against the plant's height.
const HEAD_LENGTH: f32 = 0.16;
/// The thickness of a reed's head against the foot of its stalk.
const HEAD_THICKNESS: f32 = 1.4;

pub fn species(plan: &Plan, size: Size, leaf_colour: Colour, bark_colour: Colour) -> Species {
    let mut species = if plan.kind == Kind::Reed {
        reed(plan, size.height_m, leaf_colour, bark_colour)
    } else {
        let mut woody = if plan.has_fronds() {
            palm(plan)
        } else {
            branched(plan, size)
        };
        set_trunk(plan, &mut woody);
        woody.bark.colour = bark_colour;
        woody
    };
    species.about.height = size.height_m;
    species.leaf.colour = leaf_colour;
    if plan.foliage.leaves == Leaves::None {
        species.leaf.kind = LeafKind::None;
    }
    species
}

/// Bare stalks in the colour of leaves, with heads in the colour of bark.
fn reed(plan: &Plan, height_m: f32, stalk_colour: Colour, head_colour: Colour) -> Species {
    let mut species = Species::default();
    species.about.form = Form::Aquatic;
    species.crown.levels = 1;
    species.leaf.kind = LeafKind::None;

    let bole = &mut species.bole;
    bole.clump = plan.stems;
    bole.clump_radius = 0.05;
    bole.lean = 9.0;
    bole.thickness = plan.trunk.thickness;
    bole.flare = 0.0;
    bole.lobes = 0;
    species.stems[0] = Stem {
        length: 0.72,
        length_variation: 0.15,
        // The stalk ends where its head begins, short of its thinnest part.
        taper: plan.trunk.taper * 0.8,
        segments: 4,
        curve_variation: 8.0,
        gnarl: 1.0,
        ..Stem::default()
    };

    let bark = &mut species.bark;
    bark.pattern = BarkPattern::Smooth;
    bark.colour = stalk_colour;
    bark.young_colour = stalk_colour;
    bark.relief = 0.0;
    bark.lichen = 0.0;

    if plan.foliage.coverage > 0.0 {
        species.fruit = Fruit {
            kind: FruitKind::Pod,
            seat: Seat::Top,
            count: plan.foliage.coverage,
            hang: -0.5,
            length: (height_m * HEAD_LENGTH).min(1.0),
            width: (2.0 * plan.trunk.thickness * HEAD_THICKNESS / HEAD_LENGTH).clamp(0.1, 1.0),
            colour: head_colour,
            months: 12.0,
            ..Fruit::default()
        };
    }
    species
}

/// Its fronds are rows of blobs, so real ones are borrowed from a built-in palm.
fn palm(plan: &Plan) -> Species {
    let mut species = fitting::commonest(|other| other.about.form == Form::Palm)
        .cloned()
        .unwrap_or_default();
    species.about.latin = String::new();
    species.flower = Flower::default();
    species.fruit = Fruit::default();
    species.habitat = Habitat::default();
    species.stems[0].curve = 0.0;
    // A frond arches, so it is longer than its reach.
    species.leaf.length = middle(plan.heights) * FROND_REACH * 1.05;
    species.foliage.count = plan.foliage.count * 3 / 2;
    species.foliage.arch *= mix(0.5, 1.3, plan.foliage.droop);
    species
}

fn set_trunk(plan: &Plan, species: &mut Species) {
    let is_clump = plan.stems > 1;
    let crookedness = 1.0 - plan.trunk.straightness;
    let trunk = &mut species.stems[0];
    trunk.taper = plan.trunk.taper;
    trunk.gnarl = crookedness * if plan.has_fronds() { 8.0 } else { 30.0 };
    trunk.curve_variation = crookedness * 80.0;
    let bole = &mut species.bole;
    bole.thickness =
        plan.trunk.thickness * TRUNK_SLIMMING * if is_clump { CLUMP_THINNING } else { 1.0 };
    // Our flare is only at the very foot, and its own runs up a sixth of the trunk.
    bole.flare = plan.trunk.flare * 2.0;
    bole.clump = plan.stems;
    bole.clump_radius = (CLUMP_RADIUS_M / middle(plan.heights)).min(0.5);
    bole.lean = if is_clump {
        CLUMP_LEAN
    } else {
        crookedness * 10.0
    };
}

fn branched(plan: &Plan, size: Size) -> Species {
    let mut species = Species::default();
    if plan.branching.per_node[1] < 1.0 {
        // Its foliage is all on branches, so without them it is a bare pole.
        species.crown.levels = 1;
        species.leaf.kind = LeafKind::None;
        return species;
    }
    set_limbs(plan, &mut species);
    // Chance alone must not make the limbs of a narrow crown long.
    species.stems[1].length_variation *= (size.width_m / size.height_m).min(1.0);
    set_leaves(plan, size, &mut species);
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

fn set_limbs(plan: &Plan, species: &mut Species) {
    let branching = &plan.branching;
    let per_node = middle(branching.per_node).max(1.0);
    // Real leaves need a third order of stem to stand on, where a blob does not.
    species.crown.levels = (branching.depth + 1).clamp(3, 4);
    species.crown.shape = crown_shape(plan);

    // The limbs of a column are short, so its trunk must reach the top and bear many.
    let is_a_column = plan.crown.outline == Outline::Columnar;
    let leadership = if is_a_column {
        1.0
    } else {
        branching.dominance
    };
    let trunk_length = mix(0.65, 1.0, leadership);
    species.stems[0].length = trunk_length;

    let foot_angle = middle(branching.foot_angle);
    let top_angle = middle(branching.top_angle);
    let limbs = &mut species.branching[0];
    limbs.start = (plan.crown.base / trunk_length).min(0.9);
    limbs.angle = (middle([foot_angle, top_angle]) + 5.0).min(180.0);
    limbs.angle_variation = -(foot_angle - top_angle).abs().clamp(1.0, 120.0);
    limbs.count = (per_node * mix(5.0, 22.0, leadership * leadership)) as u32;
    match branching.pattern {
        Pattern::Spiral => limbs.turn = branching.spiral_turn,
        Pattern::Random => limbs.turn_variation = 180.0,
        Pattern::Opposite => {
            limbs.arrangement = Arrangement::Opposite;
            limbs.turn = 90.0;
        }
        Pattern::Whorled => {
            limbs.arrangement = Arrangement::Whorled;
            limbs.whorl = (per_node.round() as u32).max(2);
            limbs.turn = 37.0;
        }
    }
    species.branching[1].count = (per_node * if is_a_column { 2.0 } else { 3.5 }) as u32;

    let droop_per_gravity: f32 = if plan.crown.outline == Outline::Weeping {
        4.0
    } else {
        0.4
    };
    for stem in &mut species.stems[1..] {
        stem.length = (branching.child_length * 0.7).max(0.05);
        stem.gnarl = branching.randomness * 40.0;
        stem.droop = branching.gravity.max(0.0) * droop_per_gravity;
        stem.rise = (-branching.gravity).max(0.0);
    }
    // The limbs of a weeping tree hold the crown up, and only what they bear hangs.
    species.stems[1].droop = species.stems[1].droop.min(MOST_LIMB_DROOP);
    for order in &mut species.branching {
        order.girth = (branching.child_thickness / USUAL_CHILD_THICKNESS).max(0.1);
    }
}

/// Its crowns are blobs, so real foliage is borrowed from a plant of the same kind.
fn set_leaves(plan: &Plan, size: Size, species: &mut Species) {
    let conifer_leaf = match plan.foliage.leaves {
        Leaves::Needles => Some(LeafKind::Needles),
        Leaves::Scales => Some(LeafKind::Scales),
        Leaves::None | Leaves::Broad | Leaves::Fronds => None,
    };
    let scale = (size.height_m / FULL_SPRAY.height_m)
        .min(size.width_m / FULL_SPRAY.width_m)
        .clamp(0.15, 1.0);
    let conifer = fitting::commonest(|other| {
        other.about.form == Form::Conifer && Some(other.leaf.kind) == conifer_leaf
    });
    if let Some(like) = conifer {
        species.about.form = Form::Conifer;
        species.leaf = like.leaf.clone();
        species.leaf.length = (like.leaf.length * scale).max(0.003);
        species.foliage = like.foliage.clone();
        species.foliage.spray *= scale;
    } else {
        species.about.form = if plan.kind == Kind::Shrub {
            Form::Shrub
        } else {
            Form::Tree
        };
        species.leaf.length = 0.13 * scale.sqrt();
        species.foliage.spray = 1.1 * scale;
        species.foliage.spray_leaves = 70;
    }
    let most_sprays: f32 = if species.crown.levels == 4 { 7.0 } else { 11.0 };
    species.foliage.count = (plan.crown.density.max(0.1) * most_sprays).ceil() as u32;
    species.foliage.hang = plan.foliage.droop
        * if plan.crown.outline == Outline::Weeping {
            1.0
        } else {
            0.4
        };
}
