//! Squares on the ground, in which both tiles and stands come.

use glam::DVec2;

/// The side of the finest tile of ground, and of a stand of the canopy.
pub const CHUNK_M: f64 = 256.0;

/// The distance from a point to a square.
pub fn distance_to(at: DVec2, corner: DVec2, size: f64) -> f64 {
    at.distance(at.clamp(corner, corner + size))
}
