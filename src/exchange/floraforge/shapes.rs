//! FloraForge's three ways of growing, as our species: a clump of reeds, a palm, and a plant with
//! branches.

use super::branched;
use super::growth::{CLUMP_RADIUS_M, FROND_REACH};
use super::plan::{Kind, Leaves, Plan, middle};
use crate::botany::species::{
    BarkPattern, Flower, Form, Fruit, FruitKind, Habitat, LeafKind, Seat, Species, Stem,
};
use crate::curve::mix;
use crate::exchange::guesses;
use crate::exchange::size::Size;
use crate::fields::Colour;

/// Its stout, blunt trunks end inside solid blobs. At full girth they would show through real
/// leaves.
const TRUNK_SLIMMING: f32 = 0.55;
/// Each trunk of a clump is this thick against a single one.
const CLUMP_THINNING: f32 = 0.55;
/// How far the trunks of a clump lean outward, in degrees.
const CLUMP_LEAN: f32 = 14.0;
/// Against the plant's height.
const MAX_CLUMP_RADIUS: f32 = 0.5;
/// Our flare is only at the very foot, and its own runs up a sixth of the trunk.
const FLARE_GAIN: f32 = 2.0;
// What a trunk with no straightness at all has, in degrees.
const CROOKED_GNARL: f32 = 30.0;
const CROOKED_PALM_GNARL: f32 = 8.0;
const CROOKED_CURVE_VARIATION: f32 = 80.0;
const CROOKED_LEAN: f32 = 10.0;

/// A frond arches, so it is longer than its reach.
const FROND_LENGTH_PER_REACH: f32 = 1.05;
/// How far fronds arch against those of the built-in palm, with no droop and with full.
const LEAST_ARCH: f32 = 0.5;
const MOST_ARCH: f32 = 1.3;

/// A reed's stalk ends where its head begins, short of its thinnest part.
const STALK_TAPER_KEPT: f32 = 0.8;
/// The length of a reed's head against the plant's height.
const HEAD_LENGTH: f32 = 0.16;
/// The thickness of a reed's head against the foot of its stalk.
const HEAD_THICKNESS: f32 = 1.4;
const LONGEST_HEAD_M: f32 = 1.0;
/// Against its length.
const MIN_HEAD_WIDTH: f32 = 0.1;

pub fn species(plan: &Plan, size: Size, leaf_colour: Colour, bark_colour: Colour) -> Species {
    let mut species = if plan.kind == Kind::Reed {
        reed(plan, size.height_m, leaf_colour, bark_colour)
    } else {
        let mut woody = if plan.has_fronds() {
            palm(plan)
        } else {
            branched::species(plan, size)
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
        taper: plan.trunk.taper * STALK_TAPER_KEPT,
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
        let head_width = 2.0 * plan.trunk.thickness * HEAD_THICKNESS / HEAD_LENGTH;
        species.fruit = Fruit {
            kind: FruitKind::Pod,
            seat: Seat::Top,
            count: plan.foliage.coverage,
            hang: -0.5,
            length: (height_m * HEAD_LENGTH).min(LONGEST_HEAD_M),
            width: head_width.clamp(MIN_HEAD_WIDTH, 1.0),
            colour: head_colour,
            months: 12.0,
            ..Fruit::default()
        };
    }
    species
}

/// Its fronds are rows of blobs, so real ones are borrowed from a built-in palm.
fn palm(plan: &Plan) -> Species {
    let mut species = guesses::commonest(|other| other.about.form == Form::Palm)
        .cloned()
        .unwrap_or_default();
    species.about.latin = String::new();
    species.flower = Flower::default();
    species.fruit = Fruit::default();
    species.habitat = Habitat::default();
    species.stems[0].curve = 0.0;
    species.leaf.length = middle(plan.heights) * FROND_REACH * FROND_LENGTH_PER_REACH;
    species.foliage.count = plan.foliage.count * 3 / 2;
    species.foliage.arch *= mix(LEAST_ARCH, MOST_ARCH, plan.foliage.droop);
    species
}

fn set_trunk(plan: &Plan, species: &mut Species) {
    let is_clump = plan.stems > 1;
    let crookedness = 1.0 - plan.trunk.straightness;
    let crooked_gnarl = if plan.has_fronds() {
        CROOKED_PALM_GNARL
    } else {
        CROOKED_GNARL
    };
    let trunk = &mut species.stems[0];
    trunk.taper = plan.trunk.taper;
    trunk.gnarl = crookedness * crooked_gnarl;
    trunk.curve_variation = crookedness * CROOKED_CURVE_VARIATION;

    let bole = &mut species.bole;
    bole.thickness = plan.trunk.thickness * TRUNK_SLIMMING;
    if is_clump {
        bole.thickness *= CLUMP_THINNING;
    }
    bole.flare = plan.trunk.flare * FLARE_GAIN;
    bole.clump = plan.stems;
    bole.clump_radius = (CLUMP_RADIUS_M / middle(plan.heights)).min(MAX_CLUMP_RADIUS);
    bole.lean = if is_clump {
        CLUMP_LEAN
    } else {
        crookedness * CROOKED_LEAN
    };
}
