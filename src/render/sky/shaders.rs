//! The sky's shaders, with what each imports and takes from Rust.

use crate::render::frame::COMMON;
use crate::render::gpu::{ShaderFile, shader_file};
use crate::scene::ground::RELIEF_SIDE;
use glam::UVec2;

/// The screen's cells in the table of aerial perspective, and its slices, which lie side by side.
pub const AERIAL_CELLS: [u32; 2] = [24, 16];
pub const AERIAL_SLICES: u32 = 16;

pub static AIR: ShaderFile = shader_file!(
    "sky/air.wgsl",
    imports: [COMMON],
    constants: {
        AERIAL_CELLS: UVec2::from(AERIAL_CELLS).as_vec2(),
        AERIAL_SLICES: AERIAL_SLICES as f32,
    },
);

static TRANSMITTANCE: ShaderFile = shader_file!("sky/transmittance.wgsl", imports: [AIR]);
pub static TABLES: ShaderFile = shader_file!("sky/tables.wgsl", imports: [TRANSMITTANCE]);
pub static METER: ShaderFile = shader_file!("sky/meter.wgsl", imports: [TRANSMITTANCE]);

pub static LAND_SHADOW: ShaderFile = shader_file!(
    "sky/land_shadow.wgsl",
    imports: [COMMON],
    constants: { RELIEF_SIDE: RELIEF_SIDE },
);

// These are parts of the lighting shader, and read its inputs.
pub static CLOUDS: ShaderFile = shader_file!("sky/clouds.wgsl", imports: [AIR]);
pub static CIRRUS: ShaderFile = shader_file!("sky/cirrus.wgsl", imports: [AIR]);
pub static BACKGROUND: ShaderFile = shader_file!("sky/background.wgsl", imports: [AIR]);
pub static FOG: ShaderFile = shader_file!("sky/fog.wgsl", imports: [BACKGROUND]);
