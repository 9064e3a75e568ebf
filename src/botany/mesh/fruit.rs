//! Fruit and cones, as bunches of bodies of revolution.

use super::builder::{Attributes, MeshBuilder};
use super::detail::{LEVELS, pick_evenly};
use super::lathe::{Lathe, ProfilePoint, add_stalk, frame_of};
use super::plant::GrownPlant;
use super::vertex::Part;
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Fruit, FruitKind};
use glam::{Vec2, Vec3};

/// About the most single fruits in each level.
const FRUIT_BUDGET: [f32; LEVELS] = [130.0, 24.0, 10.0];
/// The shortest fruit that each level shows, in tolerances.
const VISIBLE_LENGTH: [f32; LEVELS] = [0.3, 2.0, 2.0];
/// A berry or a nut that is shorter than so many tolerances has a simpler outline.
const SMALL_LENGTH: f32 = 8.0;
const MIN_SIDES: u32 = 4;
const MAX_SIDES: u32 = 8;
/// A stalk's radius is the greater of these shares: of its own length, and of the fruit's radius.
const STALK_RADIUS_OF_LENGTH: f32 = 0.015;
const STALK_RADIUS_OF_FRUIT: f32 = 0.1;

// Outlines, with radii against the greatest.
const CONE: &[ProfilePoint] = &[
    ProfilePoint::new(0.0, 0.0),
    ProfilePoint::new(0.15, 0.9),
    ProfilePoint::new(0.55, 1.0),
    ProfilePoint::new(1.0, 0.0),
];
const POD: &[ProfilePoint] = &[
    ProfilePoint::new(0.0, 0.0),
    ProfilePoint::new(0.07, 1.0),
    ProfilePoint::new(0.93, 1.0),
    ProfilePoint::new(1.0, 0.0),
];
const SMALL_BALL: &[ProfilePoint] = &[
    ProfilePoint::new(0.0, 0.0),
    ProfilePoint::new(0.28, 0.95),
    ProfilePoint::new(0.72, 0.95),
    ProfilePoint::new(1.0, 0.0),
];
const BALL: &[ProfilePoint] = &[
    ProfilePoint::new(0.0, 0.0),
    ProfilePoint::new(0.15, 0.72),
    ProfilePoint::new(0.5, 1.0),
    ProfilePoint::new(0.85, 0.72),
    ProfilePoint::new(1.0, 0.0),
];

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, level: usize) {
    let fruit = &plant.species.fruit;
    let tolerance = plant.tolerance(level);
    if fruit.length < tolerance * VISIBLE_LENGTH[level] {
        return;
    }
    let bunches = &plant.organs.fruit;
    let share = FRUIT_BUDGET[level] / (bunches.len().max(1) as f32 * fruit.bunch as f32);
    for bunch in pick_evenly(bunches, share.min(1.0)) {
        let stalk_end = bunch.at + bunch.heading * fruit.stalk;
        let (attributes, _) = plant.lit_organ(bunch, Part::Fruit, stalk_end);
        add_bunch(mesh, attributes, fruit, bunch, stalk_end, tolerance);
    }
}

fn outline(fruit: &Fruit, tolerance: f32) -> &'static [ProfilePoint] {
    match fruit.kind {
        FruitKind::Cone => CONE,
        FruitKind::Pod => POD,
        _ if fruit.length < tolerance * SMALL_LENGTH => SMALL_BALL,
        _ => BALL,
    }
}

/// Adds a stalk, and fruit in a spiral that runs on from its end.
fn add_bunch(
    mesh: &mut MeshBuilder,
    attributes: Attributes,
    fruit: &Fruit,
    bunch: &Organ,
    stalk_end: Vec3,
    tolerance: f32,
) {
    /// How much further along each fruit is than the last, and how far out, in its own radii.
    const SPIRAL_STEP: f32 = 0.4;
    const SPIRAL_RADIUS: f32 = 0.6;
    /// How far a fruit points along the bunch, where it points out from it by 1.
    const FORWARD_LEAN: f32 = 0.8;

    let length = fruit.length * bunch.size;
    let radius = length * fruit.width / 2.0;
    let stalk_radius = (fruit.stalk * STALK_RADIUS_OF_LENGTH).max(radius * STALK_RADIUS_OF_FRUIT);
    add_stalk(
        mesh,
        attributes,
        bunch.at,
        stalk_end,
        stalk_radius,
        tolerance,
    );

    let profile: Vec<ProfilePoint> = outline(fruit, tolerance)
        .iter()
        .map(|point| ProfilePoint::new(point.along, point.radius * radius))
        .collect();
    let body = Lathe {
        profile: &profile,
        sides: ((fruit.length * fruit.width / tolerance) as u32).clamp(MIN_SIDES, MAX_SIDES),
        region: Region::FRUIT,
    };
    let frame = frame_of(bunch);
    for index in 0..fruit.bunch {
        let around = if fruit.bunch > 1 {
            Vec2::from_angle(index as f32 * GOLDEN_ANGLE)
        } else {
            Vec2::ZERO
        };
        let out = frame * Vec3::new(around.x, 0.0, around.y);
        let onward = bunch.heading * radius * SPIRAL_STEP * index as f32;
        let base = stalk_end + onward + out * radius * SPIRAL_RADIUS;
        let heading = (bunch.heading * FORWARD_LEAN + out).normalize();
        body.add(mesh, attributes, base, heading * length);
    }
}
