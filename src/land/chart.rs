//! The land drawn as a map, with north up.

use super::grid::Grid;
use crate::curve::{byte, smoothstep};
use glam::Vec3;

/// The colour of land by height, encoded as sRGB.
pub const RELIEF_TINTS: [(f32, Vec3); 5] = [
    (0.0, Vec3::new(0.62, 0.7, 0.48)),
    (200.0, Vec3::new(0.72, 0.75, 0.52)),
    (700.0, Vec3::new(0.8, 0.72, 0.54)),
    (1500.0, Vec3::new(0.68, 0.6, 0.52)),
    (2200.0, Vec3::new(0.97, 0.97, 0.96)),
];

/// The colour at `value` on a scale of rising stops.
pub fn graded(stops: &[(f32, Vec3)], value: f32) -> Vec3 {
    let next = stops
        .partition_point(|stop| stop.0 < value)
        .clamp(1, stops.len() - 1);
    let ((from, low), (to, high)) = (stops[next - 1], stops[next]);
    low.lerp(high, ((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// Shaded relief in watercolour, row by row. The sea fades to clear away from the shore.
pub fn sketch(heights: &Grid) -> Vec<[u8; 4]> {
    let (side, run) = (heights.side, heights.cell_m() * 2.0);
    let lit = heights.filtered(|_, [south, north, west, east]| (south - north + east - west) / run);
    let texel = |index: usize| {
        let cell = index % side * side + (side - 1 - index / side);
        let (height, lit) = (heights.values[cell], lit.values[cell] * 3.0);
        let land = graded(&RELIEF_TINTS, height) * (1.0 + 0.3 * lit / (1.0 + lit.abs()));
        let colour = Vec3::new(0.5, 0.66, 0.7).lerp(land, smoothstep(-2.0, 1.0, height));
        colour
            .extend(smoothstep(
                -60.0,
                8.0,
                height.min(0.0) + 8.0 * f32::from(height > 0.0),
            ))
            .to_array()
            .map(byte)
    };
    (0..side * side).map(texel).collect()
}
