//! The land drawn as a map, with north up.

use super::grid::Grid;
use super::kind::LandKind;
use crate::curve::{byte, ramp};
use glam::Vec3;

/// The colour of a continent by height, encoded as sRGB.
const RELIEF_TINTS: [(f32, Vec3); 5] = [
    (0.0, Vec3::new(0.62, 0.7, 0.48)),
    (200.0, Vec3::new(0.72, 0.75, 0.52)),
    (700.0, Vec3::new(0.8, 0.72, 0.54)),
    (1500.0, Vec3::new(0.68, 0.6, 0.52)),
    (2200.0, Vec3::new(0.97, 0.97, 0.96)),
];

const WATER_TINT: Vec3 = Vec3::new(0.5, 0.66, 0.7);
/// The heights between which the water's tint gives way to the land's.
const SHORE_M: [f32; 2] = [-2.0, 1.0];
/// The heights between which the sea goes from clear to opaque. It is not quite so at the shore.
const SEA_OPACITY_M: [f32; 2] = [-60.0, 8.0];
/// How much slopes are exaggerated for the hill shading.
const SLOPE_EXAGGERATION: f32 = 3.0;
/// The most that the hill shading lightens or darkens a tint.
const SHADING_STRENGTH: f32 = 0.3;

/// The same scale, stretched to the heights of a kind of land.
pub fn relief_tints(kind: LandKind) -> [(f32, Vec3); 5] {
    let stretch = match kind {
        LandKind::Continent => 1.0,
        LandKind::Archipelago | LandKind::Highlands => 0.75,
        LandKind::Rift => 1.5,
        LandKind::Volcano => 1.8,
    };
    RELIEF_TINTS.map(|(height_m, tint)| ((height_m * stretch).round(), tint))
}

/// The colour at `value` on a scale of rising stops.
pub fn colour_ramp(stops: &[(f32, Vec3)], value: f32) -> Vec3 {
    let next = stops
        .partition_point(|&(stop, _)| stop < value)
        .clamp(1, stops.len() - 1);
    let (from, low) = stops[next - 1];
    let (to, high) = stops[next];
    low.lerp(high, ((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// Shaded relief in watercolour, row by row. The sea fades to clear away from the shore.
pub fn sketch(heights: &Grid) -> Vec<[u8; 4]> {
    let side = heights.side;
    let run = heights.cell_m() * 2.0;
    // The light is from the north-west.
    let slopes_to_light =
        heights.filtered(|_, [south, north, west, east]| (south - north + east - west) / run);
    let texel = |index: usize| {
        let x = side - 1 - index / side;
        let z = index % side;
        let cell = z * side + x;
        sketch_colour(heights.values[cell], slopes_to_light.values[cell])
    };
    (0..side * side).map(texel).collect()
}

fn sketch_colour(height: f32, slope_to_light: f32) -> [u8; 4] {
    let lit = slope_to_light * SLOPE_EXAGGERATION;
    let shading = 1.0 + SHADING_STRENGTH * lit / (1.0 + lit.abs());
    let land = colour_ramp(&RELIEF_TINTS, height) * shading;
    let colour = WATER_TINT.lerp(land, ramp(SHORE_M, height));
    let opacity = if height > 0.0 {
        1.0
    } else {
        ramp(SEA_OPACITY_M, height)
    };
    colour.extend(opacity).to_array().map(byte)
}
