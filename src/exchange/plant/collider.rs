//! A convex prism around a trunk or a log, for an engine's physics.

use super::meshing::Triangle;
use crate::exchange::gltf::{Alpha, Geometry, Material, Mesh};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use std::f32::consts::{FRAC_PI_2, TAU};

const SIDES: u32 = 8;
/// The trunk is measured above its flare and under its crown, at these shares of its length.
const MEASURED_AT: [f32; 2] = [0.05, 0.2];
/// The prism reaches this far up a trunk that stands.
const STANDING_REACH: f32 = 0.4;

/// The middle and the radius of a level cut through the triangles.
fn section(triangles: &[[Vec3; 3]], height: f32) -> Option<(Vec2, f32)> {
    let edges = triangles
        .iter()
        .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let points: Vec<Vec2> = edges
        .filter(|(from, to)| (from.y < height) != (to.y < height))
        .map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y)).xz())
        .collect();
    let low = points.iter().copied().reduce(Vec2::min)?;
    let high = points.iter().copied().reduce(Vec2::max)?;
    Some(((low + high) / 2.0, (high - low).max_element() / 2.0))
}

/// None for a plant with no trunk. A log lies along Z. No renderer shows it.
pub fn collider(plant: impl Iterator<Item = Triangle>, is_log: bool) -> Option<Mesh> {
    let upright = Quat::from_rotation_x(-FRAC_PI_2 * f32::from(is_log));
    let trunk: Vec<[Vec3; 3]> = plant
        .filter(|[first, ..]| first.is_wood())
        .filter(|corners| corners.iter().all(|corner| corner.limb[0] == 0))
        .map(|corners| corners.map(|corner| upright * Vec3::from(corner.position)))
        .collect();
    let heights = trunk.as_flattened().iter().map(|at| at.y);
    let top = heights.clone().reduce(f32::max)?;
    let (foot, reach) = match is_log {
        true => (heights.reduce(f32::min)?, 1.0),
        false => (0.0, STANDING_REACH),
    };
    let at_share = |share: f32| foot + (top - foot) * share;
    let (low_middle, radius) = section(&trunk, at_share(MEASURED_AT[0]))?;
    let (high_middle, high_radius) = section(&trunk, at_share(MEASURED_AT[1]))?;
    // A trunk that has forked by then would make a wall of the air between its boughs.
    let rings = [
        (low_middle, radius, foot),
        (high_middle, high_radius.min(radius), at_share(reach)),
    ];

    let mut geometry = Geometry::default();
    for (middle, radius, height) in rings {
        for side in 0..SIDES {
            let at = middle + Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius;
            let position = upright.inverse() * Vec3::new(at.x, height, at.y);
            geometry.positions.push(position);
        }
    }
    for side in 0..SIDES {
        let next = (side + 1) % SIDES;
        let wall = [side, SIDES + side, next, next, SIDES + side, SIDES + next];
        geometry.indices.extend(wall);
    }
    for side in 1..SIDES - 1 {
        let ends = [0, side, side + 1, SIDES, SIDES + side + 1, SIDES + side];
        geometry.indices.extend(ends);
    }
    geometry.normals = geometry.face_normals();
    let unseen = Material {
        colour: Vec4::ZERO,
        alpha: Alpha::Masked(0.5),
        ..Material::plain("collider", Vec3::ZERO)
    };
    Some(Mesh::of(geometry, unseen))
}
