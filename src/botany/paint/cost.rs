//! About how long a shape takes to rasterise. It is reckoned and not timed, so that every computer
//! paints the same picture.

use glam::Vec2;
use tiny_skia::{Path, Transform};

/// What the parts of a shape cost: itself, each corner, each texel of edge and each of area.
const SHAPE_NS: f32 = 2000.0;
const CORNER_NS: f32 = 60.0;
const EDGE_TEXEL_NS: f32 = 170.0;
const AREA_TEXEL_NS: f32 = 4.0;

/// What it costs to fill a shape on a canvas with this side.
pub(super) fn fill_cost_ns(shape: &Path, placed: Transform, side: u32) -> f32 {
    let mut corners = shape.points().to_vec();
    placed.map_points(&mut corners);
    let corners: Vec<_> = corners
        .iter()
        .map(|at| Vec2::new(at.x, at.y).clamp(Vec2::ZERO, Vec2::splat(side as f32)))
        .collect();
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let perimeter: f32 = edges().map(|(from, to)| from.distance(*to)).sum();
    // The shoelace formula.
    let twice_signed_area: f32 = edges().map(|(from, to)| from.perp_dot(*to)).sum();
    let area = twice_signed_area.abs() / 2.0;
    SHAPE_NS + CORNER_NS * corners.len() as f32 + EDGE_TEXEL_NS * perimeter + AREA_TEXEL_NS * area
}
