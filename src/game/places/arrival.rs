//! A new world's first view is judged by its real plants: flowers at the feet, a wood at one hand,
//! and the way ahead open.

use super::score::{Ideal, Ramp};
use super::views::View;
use crate::botany::species::Form;
use crate::ecology::{Plant, Tended, Wilds, patches_within};
use crate::game::journal::organs_of;
use crate::land::calendar::Season;
use glam::{DVec2, Vec2};
use std::ops::Range;

/// Flowers show between these distances ahead.
const NEAREST_FLOWER_M: f32 = 2.0;
const FARTHEST_FLOWER_M: f32 = 12.0;
/// A herb is in flower with more than this share of its flowers out.
const IN_FLOWER_SHARE: f32 = 0.5;
const FLOWERS_IN_VIEW: Ramp = Ramp(0.0, 60.0);
const FLOWERS_FLOOR: f32 = 0.02;

const FARTHEST_TREE_M: f64 = 45.0;
/// A lower plant is not in the way.
const OBSTRUCTING_HEIGHT_M: f32 = 1.5;
const OBSTRUCTION: Ideal = Ideal(0.0, 1.0);

/// A tree frames the view if it is this tall, and this far to the side for each metre ahead.
const FRAMING_HEIGHT_M: f32 = 8.0;
const FRAMING_TANGENTS: Range<f32> = 0.4..1.0;
const FRAMING_TREES: Ramp = Ramp(0.0, 9.0);
const FRAMING_FLOOR: f32 = 0.03;

/// Scales the scores of views that are all from one site.
pub fn judge_by_plants(wilds: &Wilds, views: &mut [View]) {
    let site = views[0].at;
    let flowers: Vec<_> = patches_within(site, FARTHEST_FLOWER_M.into())
        .flat_map(|patch| wilds.herbs(patch, 0))
        .filter(|herb| flowers_in_summer(wilds, herb))
        .collect();
    let mut trees = Tended::new(0).census(wilds, site, FARTHEST_TREE_M);
    trees.retain(|tree| tree.height_m > OBSTRUCTING_HEIGHT_M);
    for view in views {
        let to_view = DVec2::from_angle(-view.yaw);
        // How far ahead a plant stands, and how far to the right.
        let in_view = |plant: &Plant| to_view.rotate(plant.at - site).as_vec2();
        let flowers_ahead = flowers
            .iter()
            .map(in_view)
            .filter(|at| at.x > at.y.abs().max(NEAREST_FLOWER_M) && at.x < FARTHEST_FLOWER_M)
            .count();
        let in_the_way: f32 = trees
            .iter()
            .map(|tree| obstruction(in_view(tree), tree.height_m))
            .sum();
        let framing = trees
            .iter()
            .filter(|tree| tree.height_m > FRAMING_HEIGHT_M)
            .map(in_view)
            .filter(|at| FRAMING_TANGENTS.contains(&(at.y.abs() / at.x)))
            .count();
        view.score *= (FLOWERS_FLOOR + FLOWERS_IN_VIEW.score(flowers_ahead as f32))
            * OBSTRUCTION.score(in_the_way)
            * (FRAMING_FLOOR + FRAMING_TREES.score(framing as f32));
    }
}

fn flowers_in_summer(wilds: &Wilds, herb: &Plant) -> bool {
    let species = &wilds.species[herb.species];
    let [_, has_flowers, _] = organs_of(species);
    let is_showy = species.about.form != Form::Grass;
    has_flowers && is_showy && species.phenology(Season::Summer.month()).flowers > IN_FLOWER_SHARE
}

/// A rough radius for a crown, from the tree's height.
const CROWN_IN_HEIGHTS: f32 = 0.3;
const LEAST_CROWN_M: f32 = 0.5;
/// The lowest boughs of a tree in the open reach farther than its crown.
const BOUGHS_IN_CROWNS: f32 = 1.7;
const BOUGHS_MARGIN_M: f32 = 2.0;
const OVERHANG_WEIGHT: f32 = 3.0;
/// The way that should be open widens by this much to each side, for each metre ahead.
const WAY_SPREAD: f32 = 0.2;
/// A crown in that way counts by its apparent size, as if seen from a little farther back.
const BLOCKING_WEIGHT: f32 = 8.0;
const BLOCKING_BIAS_M: f32 = 4.0;

/// How much a tree spoils the view, when it stands `at.x` ahead and `at.y` to the right.
fn obstruction(at: Vec2, height_m: f32) -> f32 {
    let crown = height_m * CROWN_IN_HEIGHTS + LEAST_CROWN_M;
    let overhangs = at.length() < crown * BOUGHS_IN_CROWNS + BOUGHS_MARGIN_M;
    let blocks = at.x > -crown * 0.5 && at.y.abs() < crown + WAY_SPREAD * at.x;
    f32::from(overhangs) * OVERHANG_WEIGHT
        + f32::from(blocks) * crown * BLOCKING_WEIGHT / (at.x.max(0.0) + BLOCKING_BIAS_M)
}
