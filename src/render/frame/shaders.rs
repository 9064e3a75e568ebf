//! The shader code that every feature imports.

use crate::land::{WORLD_M, climate};
use crate::render::gpu::{ShaderFile, shader_file};
use crate::render::preset::CASCADES;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// Luminance from linear RGB (Rec. 709).
pub const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// The invocations a side of a workgroup that covers a texture.
const SCREEN_GROUP_SIDE: u32 = 8;
/// The vertices that `screen_corner` takes.
pub const SCREEN_TRIANGLE: Range<u32> = 0..3;

/// The workgroups that give each texel an invocation.
pub fn workgroups_over(size: [u32; 2]) -> [u32; 3] {
    let [across, down] = size.map(|side| side.div_ceil(SCREEN_GROUP_SIDE));
    [across, down, 1]
}

static UNIFORMS: ShaderFile = shader_file!(
    "frame/uniforms.wgsl",
    constants: { CASCADES: CASCADES },
);

static GBUFFER: ShaderFile = shader_file!("frame/gbuffer.wgsl");

static CLIMATE: ShaderFile = shader_file!(
    "frame/climate.wgsl",
    constants: {
        WORLD_M: WORLD_M,
        SEASON_STEP_M: super::uniform::SEASON_STEP_M,
        LAPSE_C_PER_M: climate::LAPSE_C_PER_M,
        COLD_SWING_C: climate::COLD_SWING_C,
        WARM_SWING_C: climate::WARM_SWING_C,
        SEASONS_FADE_C: Vec2::new(climate::COLD_CLIMATE_C, climate::WARM_CLIMATE_C),
    },
);

static TONE: ShaderFile = shader_file!("frame/tone.wgsl");

pub static COMMON: ShaderFile = shader_file!(
    "frame/common.wgsl",
    imports: [UNIFORMS, GBUFFER, CLIMATE, TONE],
    constants: { LUMA: LUMA, SCREEN_GROUP_SIDE: SCREEN_GROUP_SIDE },
);
