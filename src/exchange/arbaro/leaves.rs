//! Arbaro's leaves as ours.

use super::params::Params;
use super::stems::lengthen;
use super::xml::quoted;
use crate::botany::species::{Form, Habit, LeafKind, Phyllotaxis, Species};
use crate::fields::Colour;

/// With more leaves than this, they are drawn many to a card.
const MOST_SINGLE_LEAVES: f32 = 9000.0;
const SHORTEST_LEAF_M: f32 = 0.003;
/// Leaves this short and this narrow are needles.
const LONGEST_NEEDLE_M: f32 = 0.06;
const WIDEST_NEEDLE: f32 = 0.25;
/// At their true length, as few needles as we draw would leave the tree bare.
const NEEDLE_ENLARGEMENT: f32 = 2.2;
const MAX_ANGLE_VARIATION_DEGREES: f32 = 25.0;
/// The values of `LeafDistrib` that leave every twig in leaf, as ours are.
const EVEN_DISTRIBUTIONS: [u32; 3] = [3, 4, 7];

/// The stems must be set, since sprays are sized by them.
pub fn carry_over(params: &Params, species: &mut Species, lost: &mut Vec<String>) {
    let count = params.get("leaves");
    if count == 0.0 || params.levels() == 1 {
        species.leaf.kind = LeafKind::None;
        if count != 0.0 {
            lost.push("its leaves, since Arbaro grows none on a plant of one level".to_owned());
        }
        return;
    }
    let distribution = params.get("leafdistrib");
    if !EVEN_DISTRIBUTIONS.contains(&(distribution as u32)) {
        lost.push(
            "twigs that bear more or fewer leaves by their place (LeafDistrib); all bear alike"
                .to_owned(),
        );
    }
    if params.get("leafstemlen") < 0.0 {
        lost.push("leaves set back along their stem (LeafStemLen below 0)".to_owned());
    }
    let per_twig = leaves_per_twig(params);

    let level = params.level(params.levels());
    let leaf = &mut species.leaf;
    leaf.length = params.leaf_length().max(SHORTEST_LEAF_M);
    leaf.width = params.get("leafscalex");
    leaf.stalk = params.get("leafstemlen").max(0.0);
    let foliage = &mut species.foliage;
    foliage.count = per_twig as u32;
    foliage.spray = 0.0;
    foliage.start = 0.08;
    foliage.face_light = params.get("leafbend");
    foliage.angle = level.down.abs();
    foliage.angle_variation = level.down_variation.abs().min(MAX_ANGLE_VARIATION_DEGREES);
    foliage.arrangement = if level.rotate < 0.0 {
        Phyllotaxis::TwoRanked
    } else {
        Phyllotaxis::Spiral
    };
    if count < 0.0 {
        // `Rotate` is the whole spread of a fan, and a single leaf points straight on.
        foliage.arrangement = Phyllotaxis::Fan;
        foliage.start = 1.0;
        foliage.angle = if per_twig > 1.0 {
            level.rotate.abs() / 2.0
        } else {
            0.0
        };
    }
    shape(params, species, lost);
    if count > 0.0 {
        gather_into_sprays(per_twig, species);
    }
}

/// The mean over all the places that a twig can have.
fn leaves_per_twig(params: &Params) -> f32 {
    const PLACES: u32 = 10;

    let distribution = params.get("leafdistrib");
    let shares: f32 = (0..PLACES)
        .map(|place| params.outline(distribution, (place as f32 + 0.5) / PLACES as f32))
        .sum();
    let mean = params.get("leaves").abs() * params.leaf_quality() * shares / PLACES as f32;
    mean.round().max(1.0)
}

fn shape(params: &Params, species: &mut Species, lost: &mut Vec<String>) {
    let leaf = &mut species.leaf;
    let foliage = &mut species.foliage;
    let true_length = params.get("leafscale").abs().max(SHORTEST_LEAF_M);
    match params.leaf_shape.as_str() {
        "palm" => {
            species.about.form = Form::Palm;
            foliage.habit = Habit::Evergreen;
            foliage.arch = 40.0;
            leaf.point = 1.0;
            leaf.veins = 0;
            if foliage.arrangement != Phyllotaxis::Fan {
                foliage.dwindle = 0.4;
            }
        }
        "sphere" => {
            foliage.thickness = 0.9;
            leaf.point = 0.1;
            leaf.veins = 0;
            leaf.stalk = 0.0;
            lost.push("ball-shaped leaves; they are thick and round instead".to_owned());
        }
        _ if true_length < LONGEST_NEEDLE_M && leaf.width <= WIDEST_NEEDLE => {
            species.about.form = Form::Conifer;
            leaf.kind = LeafKind::Needles;
            leaf.leaflets = 5;
            leaf.width = 0.1;
            leaf.length = true_length * NEEDLE_ENLARGEMENT;
            leaf.colour = Colour::hex(0x557a38);
        }
        // Arbaro's ovals, of any number of triangles.
        shape if shape.is_empty() || shape == "0" || shape.starts_with("disc") => {}
        shape => lost.push(format!(
            "the leaf shape {}; the leaves are oval",
            quoted(shape)
        )),
    }
}

/// Draws the leaves many to a card, if there are too many to draw singly.
fn gather_into_sprays(leaves_per_twig: f32, species: &mut Species) {
    /// What a middling stem has of the full count of side stems, and of the full length.
    const USUAL_COUNT_SHARE: f32 = 0.75;
    const USUAL_LENGTH_SHARE: f32 = 0.8;
    /// A spray reaches past its twig, so the twig is shortened.
    const TWIG_SHORTENING: f32 = 0.7;
    /// Long stalks would push the leaves off their card.
    const STALK_SHORTENING: f32 = 0.4;

    let last = species.crown.levels as usize - 1;
    let twigs: f32 = species.branching[..last]
        .iter()
        .map(|branching| branching.count as f32 * USUAL_COUNT_SHARE)
        .product();
    if last < 2 || twigs * leaves_per_twig <= MOST_SINGLE_LEAVES {
        return;
    }
    let twig_per_height: f32 = species.stems[..=last]
        .iter()
        .map(|stem| stem.length * USUAL_LENGTH_SHARE)
        .product();
    let twig_m = twig_per_height * species.about.height;
    size_sprays(species, twigs, twig_m);
    fill_sprays(species, leaves_per_twig);
    species.foliage.angle = 30.0;
    species.foliage.arrangement = Phyllotaxis::Spiral;
    species.leaf.stalk *= STALK_SHORTENING;
    lengthen(&mut species.stems[last], TWIG_SHORTENING);
}

/// Sets how long a spray is, and how many a twig bears.
fn size_sprays(species: &mut Species, twigs: f32, twig_m: f32) {
    const MIN_LEAF_LENGTHS: f32 = 3.0;
    const MAX_LEAF_LENGTHS: f32 = 14.0;
    const LONGEST_SPRAY_M: f32 = 4.0;
    const SPRAYS_PER_PLANT: f32 = 4000.0;
    const FEWEST_PER_TWIG: f32 = 2.0;
    const MOST_PER_TWIG: f32 = 5.0;

    let leaf_m = species.leaf.length;
    let foliage = &mut species.foliage;
    foliage.spray = (twig_m * 0.5)
        .max(leaf_m * MIN_LEAF_LENGTHS)
        .min(leaf_m * MAX_LEAF_LENGTHS)
        .min(LONGEST_SPRAY_M);
    foliage.count = (SPRAYS_PER_PLANT / twigs).clamp(FEWEST_PER_TWIG, MOST_PER_TWIG) as u32;
}

/// Sets how many leaves and side shoots a spray has.
fn fill_sprays(species: &mut Species, leaves_per_twig: f32) {
    /// A leaf takes up the room of one that is at least this wide for its length.
    const MIN_LEAF_WIDTH: f32 = 0.3;
    /// The share of a card that has room for leaves, and the least share of that room to fill.
    const USABLE_AREA: f32 = 0.4;
    const MIN_FILL: f32 = 0.6;
    /// How many leaves are painted for each of Arbaro's.
    const PAINTED_PER_LEAF: f32 = 2.0;
    const FEWEST_LEAVES: f32 = 3.0;
    const MOST_LEAVES: f32 = 400.0;
    const LEAVES_PER_SHOOT: u32 = 8;
    const MOST_SHOOTS: u32 = 6;

    let leaf = &species.leaf;
    let foliage = &mut species.foliage;
    let room = (foliage.spray / leaf.length).powi(2) / leaf.width.max(MIN_LEAF_WIDTH) * USABLE_AREA;
    foliage.spray_leaves = (leaves_per_twig * PAINTED_PER_LEAF / foliage.count as f32)
        .max(room * MIN_FILL)
        .clamp(FEWEST_LEAVES, MOST_LEAVES) as u32;
    foliage.spray_shoots = (foliage.spray_leaves / LEAVES_PER_SHOOT).min(MOST_SHOOTS);
}
