//! Posts and rails that follow the ground: low round a garden, and high enough for deer round a
//! planting.

use super::builder::{MeshBuilder, Vertex};
use super::finish::WEATHERED_TIMBER;
use crate::dice::Dice;
use crate::land::fence::{Fence, Span, garden_spans};
use crate::land::footprint::Footprint;
use crate::land::terrain::Land;
use glam::{Vec2, Vec3};

const POST_BURIED_M: f32 = 0.3;
const POST_THICKNESS_M: f32 = 0.1;
const RAIL_THICKNESS_M: f32 = 0.06;
/// The most that the top of a post or the end of a rail is out of true, along each axis.
const CROOKEDNESS_M: f32 = 0.05;

struct Build {
    post_m: f32,
    rails_m: &'static [f32],
    /// The height of a beam over the gateway, which shows where that is from afar.
    lintel_m: Option<f32>,
}

const GARDEN: Build = Build {
    post_m: 1.05,
    rails_m: &[0.4, 0.85],
    lintel_m: None,
};
const DEER: Build = Build {
    post_m: 1.75,
    rails_m: &[0.25, 0.65, 1.1, 1.55],
    lintel_m: Some(2.4),
};

/// `ground` gives the point on the ground at a place in the village.
pub(super) fn build(mesh: &mut MeshBuilder, garden: &Footprint, ground: &impl Fn(Vec2) -> Vec3) {
    for span in garden_spans(garden) {
        GARDEN.add(
            mesh,
            span.ends.map(|end| ground(end.as_vec2())),
            span.is_gate,
        );
    }
}

impl Fence {
    /// Triangles, three vertices each, about its middle at sea level.
    pub fn mesh(&self, land: &Land) -> Vec<Vertex> {
        let mut mesh = MeshBuilder::new(super::Detail::Near);
        for Span { ends, is_gate } in self.spans() {
            let ground = |end| {
                let from_middle: glam::DVec2 = end - self.middle;
                Vec3::new(
                    from_middle.x as f32,
                    land.spot(end).surface(),
                    from_middle.y as f32,
                )
            };
            DEER.add(&mut mesh, ends.map(ground), is_gate);
        }
        mesh.into_vertices()
    }
}

impl Build {
    /// One span, with the post that it begins at.
    fn add(&self, mesh: &mut MeshBuilder, [here, next]: [Vec3; 2], is_gate: bool) {
        let lean = Dice(mesh.part_key()).offset(0) * CROOKEDNESS_M;
        let foot = here - Vec3::Y * POST_BURIED_M;
        mesh.beam(
            foot,
            here + Vec3::Y * self.post_m + lean,
            POST_THICKNESS_M,
            WEATHERED_TIMBER,
        );
        if !is_gate {
            for height in self.rails_m {
                let start = here + Vec3::Y * (height + lean.y);
                let end = next + Vec3::Y * (height - lean.x);
                mesh.beam(start, end, RAIL_THICKNESS_M, WEATHERED_TIMBER);
            }
        } else if let Some(height) = self.lintel_m {
            let level = here.y.max(next.y) + height;
            let overhang = (next - here).with_y(0.0) / 8.0;
            let thickness = POST_THICKNESS_M * 1.6;
            mesh.beam(
                here.with_y(level) - overhang,
                next.with_y(level) + overhang,
                thickness,
                WEATHERED_TIMBER,
            );
            for post in [here, next] {
                mesh.beam(
                    post - Vec3::Y * POST_BURIED_M,
                    post.with_y(level),
                    thickness * 0.95,
                    WEATHERED_TIMBER,
                );
            }
        }
    }
}
