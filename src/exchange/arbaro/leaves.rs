//! Arbaro's leaves as ours.

use super::params::Params;
use crate::botany::field::Colour;
use crate::botany::species::{Form, Habit, LeafKind, Phyllotaxis, Species};

/// With more leaves than this, they are drawn many to a card.
const MOST_SINGLE_LEAVES: f32 = 9000.0;
/// In metres.
const SHORTEST_LEAF: f32 = 0.003;
/// Leaves this short and this narrow are needles.
const NEEDLE_LENGTH: f32 = 0.06;
const NEEDLE_WIDTH: f32 = 0.25;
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
    let shares = (0..10).map(|step| params.outline(distribution, (step as f32 + 0.5) / 10.0));
    let each = (count.abs() * params.leaf_quality() * shares.sum::<f32>() / 10.0)
        .round()
        .max(1.0);

    let level = params.level(params.levels());
    let (leaf, foliage) = (&mut species.leaf, &mut species.foliage);
    leaf.length = params.leaf_length().max(SHORTEST_LEAF);
    leaf.width = params.get("leafscalex");
    leaf.stalk = params.get("leafstemlen").max(0.0);
    foliage.count = each as u32;
    foliage.spray = 0.0;
    foliage.start = 0.08;
    foliage.face_light = params.get("leafbend");
    foliage.angle = level.down.abs();
    foliage.angle_variation = level.down_variation.abs().min(25.0);
    foliage.arrangement = if level.rotate < 0.0 {
        Phyllotaxis::TwoRanked
    } else {
        Phyllotaxis::Spiral
    };
    if count < 0.0 {
        // `Rotate` is the whole spread of a fan, and a single leaf points straight on.
        foliage.arrangement = Phyllotaxis::Fan;
        foliage.start = 1.0;
        foliage.angle = if each > 1.0 {
            level.rotate.abs() / 2.0
        } else {
            0.0
        };
    }
    shape(params, species, lost);
    if count > 0.0 {
        gather_into_sprays(each, species);
    }
}

fn shape(params: &Params, species: &mut Species, lost: &mut Vec<String>) {
    let (leaf, foliage) = (&mut species.leaf, &mut species.foliage);
    let true_length = params.get("leafscale").abs().max(SHORTEST_LEAF);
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
        _ if true_length < NEEDLE_LENGTH && leaf.width <= NEEDLE_WIDTH => {
            species.about.form = Form::Conifer;
            leaf.kind = LeafKind::Needles;
            leaf.leaflets = 5;
            leaf.width = 0.1;
            // At their true length, as few needles as we draw would leave the tree bare.
            leaf.length = true_length * 2.2;
            leaf.colour = Colour::hex(0x557a38);
        }
        // Arbaro's ovals, of any number of triangles.
        shape if shape.is_empty() || shape == "0" || shape.starts_with("disc") => {}
        shape => lost.push(format!(
            "the leaf shape {}; the leaves are oval",
            super::quoted(shape)
        )),
    }
}

/// `each` is how many leaves a twig bears.
fn gather_into_sprays(each: f32, species: &mut Species) {
    let last = species.crown.levels as usize - 1;
    let shoots: f32 = species.branching[..last]
        .iter()
        .map(|branching| branching.count as f32 * 0.75)
        .product();
    if last < 2 || shoots * each <= MOST_SINGLE_LEAVES {
        return;
    }
    let ratios: f32 = species.stems[..=last]
        .iter()
        .map(|stem| stem.length * 0.8)
        .product();
    let shoot_m = ratios * species.about.height;
    let (leaf, foliage) = (&mut species.leaf, &mut species.foliage);
    foliage.spray = (shoot_m * 0.5)
        .max(leaf.length * 3.0)
        .min(leaf.length * 14.0)
        .min(4.0);
    foliage.count = (4000.0 / shoots).clamp(2.0, 5.0) as u32;
    foliage.angle = 30.0;
    foliage.arrangement = Phyllotaxis::Spiral;
    let room = (foliage.spray / leaf.length).powi(2) / leaf.width.max(0.3) * 0.4;
    foliage.spray_leaves = (each * 2.0 / foliage.count as f32)
        .max(room * 0.6)
        .clamp(3.0, 400.0) as u32;
    foliage.spray_shoots = (foliage.spray_leaves / 8).min(6);
    // Long stalks would push the leaves off their card.
    leaf.stalk *= 0.4;
    // A spray reaches past its twig.
    super::stems::lengthen(&mut species.stems[last], 0.7);
}
