//! A gabled roof: two slopes, and a capping along the ridge.

use super::builder::MeshBuilder;
use super::finish::{Finish, Material};
use glam::{Vec2, Vec3};

const THATCH_THICKNESS_M: f32 = 0.48;
const TILES_THICKNESS_M: f32 = 0.16;
// How far the covering's lower edge stands out and up, as shares of its thickness.
const EDGE_OUT: f32 = 0.3;
const EDGE_UP: f32 = 0.55;

/// The height of the capping's middle over the ridge, as a share of the covering's thickness.
const CAPPING_HEIGHT: f32 = 0.85;
/// The capping is as thick as this share of the covering, plus [`CAPPING_EXTRA_M`].
const CAPPING_THICKNESS: f32 = 0.6;
const CAPPING_EXTRA_M: f32 = 0.08;
const CAPPING_OVERHANG_M: f32 = 0.04;
const CAPPING_BRIGHTNESS: f32 = 0.8;

/// The ridge runs along X at the height `ridge`. `pitch` is the rise over the run.
pub(super) fn build(mesh: &mut MeshBuilder, half: Vec2, ridge: f32, pitch: f32, finish: Finish) {
    let thickness = match finish.material {
        Material::Thatch | Material::Turf => THATCH_THICKNESS_M,
        _ => TILES_THICKNESS_M,
    };
    let eaves = ridge - half.y * pitch;
    let section = [
        Vec3::new(-half.x, eaves, half.y),
        Vec3::new(-half.x, ridge, 0.0),
        Vec3::new(-half.x, ridge + thickness, 0.0),
        Vec3::new(
            -half.x,
            eaves + thickness * EDGE_UP,
            half.y + thickness * EDGE_OUT,
        ),
    ];
    for quarters in [0, 2] {
        mesh.within(Vec3::ZERO, quarters, |mesh| {
            mesh.prism(&section, Vec3::X * half.x * 2.0, finish);
        });
    }

    let end = Vec3::new(
        half.x + CAPPING_OVERHANG_M,
        ridge + thickness * CAPPING_HEIGHT,
        0.0,
    );
    mesh.beam(
        end.with_x(-end.x),
        end,
        thickness * CAPPING_THICKNESS + CAPPING_EXTRA_M,
        finish.shaded(CAPPING_BRIGHTNESS),
    );
}
