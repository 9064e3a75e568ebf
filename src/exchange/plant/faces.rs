//! Lights leaves and petals from both sides.
//!
//! Their normals lean toward the sky, so that a crown is lit as masses of leaves. A two-sided
//! material turns a back's normal round to face the ground, and that side is then black.

use crate::exchange::gltf::Geometry;
use glam::Vec3;

/// Gives each triangle a back of its own with the same normal, for a one-sided material. The two
/// lie `gap_m` apart, since a ray tracer cannot tell them apart otherwise.
pub fn pair(geometry: &mut Geometry, gap_m: f32) {
    /// The sky's light comes through to a leaf that faces away from it.
    const SKYWARD: f32 = 0.35;

    for normal in &mut geometry.normals {
        *normal = (normal.with_y(normal.y.max(0.0)) + Vec3::Y * SKYWARD).normalize_or(Vec3::Y);
    }
    let mut back = geometry.clone();
    back.reverse();
    for (position, front) in back.positions.iter_mut().zip(geometry.face_normals()) {
        *position -= front * gap_m;
    }
    geometry.append(back);
}

/// Brings normals near enough to their triangles' own for a two-sided material.
pub fn flatten(geometry: &mut Geometry) {
    const LEAN_KEPT: f32 = 0.4;

    let fronts = geometry.face_normals();
    for (normal, front) in geometry.normals.iter_mut().zip(fronts) {
        *normal = (front + normal.reject_from_normalized(front) * LEAN_KEPT).normalize();
    }
}

/// Turns each triangle of a solid to face the way that its normals do.
pub fn wind_outward(geometry: &mut Geometry) {
    let (triangles, _) = geometry.indices.as_chunks_mut::<3>();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| geometry.positions[corner as usize]);
        let normals = corners.map(|corner| geometry.normals[corner as usize]);
        if (b - a).cross(c - a).dot(normals.iter().sum()) < 0.0 {
            corners.reverse();
        }
    }
}
