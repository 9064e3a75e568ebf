//! The well on the green: a square of stone around dark water, a windlass and a small roof.

use super::builder::MeshBuilder;
use super::finish::{CLAY_TILES, DARK_TIMBER, Finish, Material, STONE, WEATHERED_TIMBER};
use super::roof;
use glam::{Vec2, Vec3};

// From the middle to the faces of the wall.
const INNER_M: f32 = 0.55;
const OUTER_M: f32 = 0.85;
const WALL_TOP_M: f32 = 0.7;

/// Glass with no lamp behind it.
const WATER: Finish = Finish::new(Material::Glass, Vec3::ZERO);
const WATER_HALF_M: Vec2 = Vec2::splat(0.6);
const WATER_LEVEL_M: f32 = 0.1;

const POST_OFFSET_M: f32 = 0.72;
const POST_TOP_M: f32 = 2.4;
const POST_THICKNESS_M: f32 = 0.13;
const WINDLASS_HEIGHT_M: f32 = 1.35;
const WINDLASS_THICKNESS_M: f32 = 0.16;

const ROOF_HALF_M: Vec2 = Vec2::new(1.05, 0.85);
const RIDGE_M: f32 = 2.45;
const PITCH: f32 = 0.7;

/// `footing` is how far it reaches under its floor.
pub(super) fn build(mesh: &mut MeshBuilder, footing: f32) {
    // Each side takes one corner, so that none overlaps the next.
    let low = Vec3::new(-OUTER_M, -footing, INNER_M);
    let high = Vec3::new(INNER_M, WALL_TOP_M, OUTER_M);
    for quarters in 0..4 {
        mesh.within(Vec3::ZERO, quarters, |mesh| mesh.block(low, high, STONE));
    }
    mesh.upright(0.0, WATER_HALF_M, -footing, WATER_LEVEL_M, WATER);

    for x in [-POST_OFFSET_M, POST_OFFSET_M] {
        let foot = Vec3::new(x, WALL_TOP_M, 0.0);
        mesh.beam(
            foot,
            foot.with_y(POST_TOP_M),
            POST_THICKNESS_M,
            WEATHERED_TIMBER,
        );
    }
    let windlass = Vec3::new(OUTER_M, WINDLASS_HEIGHT_M, 0.0);
    mesh.beam(
        windlass.with_x(-OUTER_M),
        windlass,
        WINDLASS_THICKNESS_M,
        DARK_TIMBER,
    );
    roof::build(mesh, ROOF_HALF_M, RIDGE_M, PITCH, CLAY_TILES);
}
