//! Finds the samples of a square picture that a triangle covers.

use glam::{Vec2, Vec3};
use std::ops::Range;

/// Calls `visit` with the index and the barycentric weights of each sample in a triangle. The
/// picture has those `rows`, and its samples are counted from the first of them.
pub fn rasterise(
    [a, b, c]: [Vec2; 3],
    side: usize,
    rows: Range<usize>,
    mut visit: impl FnMut(usize, Vec3),
) {
    let area = (b - a).perp_dot(c - a);
    if area == 0.0 {
        return;
    }
    let limit = Vec2::splat(side as f32);
    let low = (a.min(b).min(c) + 0.5).clamp(Vec2::ZERO, limit).as_uvec2();
    let high = (a.max(b).max(c) + 0.5).clamp(Vec2::ZERO, limit).as_uvec2();
    for y in rows.start.max(low.y as usize)..rows.end.min(high.y as usize) {
        for x in low.x..high.x {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let toward_b = (at - a).perp_dot(c - a) / area;
            let toward_c = (b - a).perp_dot(at - a) / area;
            let weights = Vec3::new(1.0 - toward_b - toward_c, toward_b, toward_c);
            if weights.min_element() >= 0.0 {
                visit((y - rows.start) * side + x as usize, weights);
            }
        }
    }
}
