//! A garden's fence: posts and rails that follow the ground, with a gap for a gate.

use super::builder::MeshBuilder;
use super::finish::WEATHERED_TIMBER;
use crate::dice::Dice;
use crate::land::village::Footprint;
use glam::{Vec2, Vec3};

const LONGEST_SPAN_M: f32 = 1.6;
const POST_HEIGHT_M: f32 = 1.05;
const POST_BURIED_M: f32 = 0.3;
const POST_THICKNESS_M: f32 = 0.1;
const RAIL_HEIGHTS_M: [f32; 2] = [0.4, 0.85];
const RAIL_THICKNESS_M: f32 = 0.06;
/// The most that the top of a post or the end of a rail is out of true, along each axis.
const CROOKEDNESS_M: f32 = 0.05;
// The gate is the second span of the front.
const GATE_SIDE: usize = 0;
const GATE_SPAN: u32 = 1;

/// `ground` gives the point on the ground at a place in the village.
pub(super) fn build(mesh: &mut MeshBuilder, garden: &Footprint, ground: &impl Fn(Vec2) -> Vec3) {
    let corners = garden.corners();
    for (side, &from) in corners.iter().enumerate() {
        let to = corners[(side + 1) % corners.len()];
        let spans = (from.distance(to) / LONGEST_SPAN_M).ceil();
        let post_at = |post: u32| ground(from.lerp(to, post as f32 / spans));
        for span in 0..spans as u32 {
            let here = post_at(span);
            let next = post_at(span + 1);
            let lean = Dice(mesh.part_key()).offset(0) * CROOKEDNESS_M;
            let foot = here - Vec3::Y * POST_BURIED_M;
            let top = here + Vec3::Y * POST_HEIGHT_M + lean;
            mesh.beam(foot, top, POST_THICKNESS_M, WEATHERED_TIMBER);
            if side == GATE_SIDE && span == GATE_SPAN {
                continue;
            }
            for height in RAIL_HEIGHTS_M {
                let start = here + Vec3::Y * (height + lean.y);
                let end = next + Vec3::Y * (height - lean.x);
                mesh.beam(start, end, RAIL_THICKNESS_M, WEATHERED_TIMBER);
            }
        }
    }
}
