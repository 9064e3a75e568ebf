//! Bodies of revolution, and the stalks and frames that flowers and fruit both need.

use super::builder::{Attributes, MeshBuilder};
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::TAU;

/// A frame with Y along the organ's heading, and Z out of its face.
pub(super) fn frame_of(organ: &Organ) -> Mat3 {
    Mat3::from_cols(organ.heading.cross(organ.face), organ.heading, organ.face)
}

/// Some frame with Y along `heading`.
pub(super) fn frame_along(heading: Vec3) -> Mat3 {
    let (x, z) = heading.any_orthonormal_pair();
    Mat3::from_cols(x, heading, z)
}

/// A point of a body's outline.
#[derive(Clone, Copy)]
pub(super) struct ProfilePoint {
    /// From 0 at the base to 1 at the tip.
    pub along: f32,
    pub radius: f32,
}

impl ProfilePoint {
    pub const fn new(along: f32, radius: f32) -> Self {
        Self { along, radius }
    }
}

/// A body of revolution that can be set down anywhere.
pub(super) struct Lathe<'a> {
    /// With radii in metres.
    pub profile: &'a [ProfilePoint],
    pub sides: u32,
    /// Its picture on the sheet.
    pub region: Region,
}

impl Lathe<'_> {
    /// Adds the body, from `base` to `base + span`.
    pub fn add(&self, mesh: &mut MeshBuilder, attributes: Attributes, base: Vec3, span: Vec3) {
        /// The part of the picture that is used, which keeps clear of its edges.
        const PICTURE_CORNER: Vec2 = Vec2::new(0.1, 0.05);
        const PICTURE_SIZE: Vec2 = Vec2::new(0.8, 0.9);

        let frame = frame_along(span.normalize_or(Vec3::Y));
        for &ProfilePoint { along, radius } in self.profile {
            for side in 0..=self.sides {
                let turn = side as f32 / self.sides as f32;
                let around = Vec2::from_angle(TAU * turn);
                let out = frame * Vec3::new(around.x, 0.0, around.y);
                // Normals lean toward the nearer end, and at a pole they lie along the axis.
                let radial = if radius > 0.0 { out } else { Vec3::ZERO };
                let normal = radial + frame.y_axis * (along - 0.5);
                let in_picture = PICTURE_CORNER + PICTURE_SIZE * Vec2::new(turn, along);
                let uv = self.region.uv(in_picture.x, in_picture.y);
                mesh.push_vertex(attributes, base + span * along + out * radius, normal, uv);
            }
        }
        mesh.triangulate_grid(self.profile.len() as u32, self.sides + 1);
    }
}

/// Adds a thin stalk, unless it is too small to see.
pub(super) fn add_stalk(
    mesh: &mut MeshBuilder,
    attributes: Attributes,
    from: Vec3,
    to: Vec3,
    radius: f32,
    tolerance: f32,
) {
    // In tolerances.
    const VISIBLE_LENGTH: f32 = 3.0;
    const VISIBLE_RADIUS: f32 = 0.1;
    /// Against the radius at the base.
    const TIP_RADIUS: f32 = 0.7;

    if from.distance(to) > tolerance * VISIBLE_LENGTH && radius > tolerance * VISIBLE_RADIUS {
        let profile = [
            ProfilePoint::new(0.0, radius),
            ProfilePoint::new(1.0, radius * TIP_RADIUS),
        ];
        let stalk = Lathe {
            profile: &profile,
            sides: 3,
            region: Region::STALK,
        };
        stalk.add(mesh, attributes, from, to - from);
    }
}
