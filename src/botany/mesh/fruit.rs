//! Bunches of fruit and cones.

use super::builder::{Attributes, MeshBuilder};
use super::detail::{LEVELS, pick_evenly};
use super::plant::GrownPlant;
use super::vertex::Part;
use crate::botany::bloom::bunch;
use crate::botany::organs::Organ;
use crate::botany::piece::{Grain, placing};
use crate::botany::species::FruitKind;
use glam::{Affine3A, Vec3};

/// About the most triangles of fruit in each level.
const TRIANGLE_BUDGET: [usize; LEVELS] = [3200, 560, 240];
/// The shortest fruit that each level shows, and the shortest that is worth a finer grain, in
/// tolerances.
const VISIBLE_LENGTH: [f32; LEVELS] = [0.3, 2.0, 2.0];
const LARGE_LENGTH: f32 = 12.0;
/// Shorter fruit, in tolerances, gets only a share of the budget.
const NOTICEABLE_LENGTH: f32 = 5.0;

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, level: usize) {
    let fruit = &plant.species.fruit;
    let bunches = &plant.organs.fruit;
    let tolerance = plant.tolerance(level);
    if bunches.is_empty() || fruit.length < tolerance * VISIBLE_LENGTH[level] {
        return;
    }
    let finest = if fruit.length > tolerance * LARGE_LENGTH {
        Grain::Medium
    } else {
        Grain::Coarse
    };
    let piece = finest.within(TRIANGLE_BUDGET[level] / bunches.len(), |grain| {
        bunch(fruit, grain)
    });
    let budget =
        TRIANGLE_BUDGET[level] as f32 * (fruit.length / tolerance / NOTICEABLE_LENGTH).min(1.0);
    let share = budget / (bunches.len() * piece.triangles()) as f32;
    for organ in pick_evenly(bunches, share.min(1.0)) {
        let (attributes, placing) = pose(plant, organ);
        mesh.push_piece(attributes, &piece, placing);
    }
}

/// How one bunch is lit, and where it is.
pub(super) fn pose(plant: &GrownPlant, organ: &Organ) -> (Attributes, Affine3A) {
    let fruit = &plant.species.fruit;
    let (attributes, _) =
        plant.lit_organ(organ, Part::Fruit, organ.at + organ.heading * fruit.stalk);
    let placed = if fruit.kind == FruitKind::Bracket {
        let level = organ.heading.with_y(0.0).normalize_or(Vec3::X);
        placing(organ.at, level, Vec3::Y, organ.size)
    } else {
        placing(organ.at, organ.heading, organ.face, organ.size)
    };
    (attributes, placed)
}
