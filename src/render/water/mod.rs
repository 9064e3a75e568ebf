//! Sea, lakes and rivers. They have no pass of their own: the ground marks fresh water in the
//! G-buffer, the sea is a plane, and lighting draws both with `water/water.wgsl`, which gives the
//! source, cost and gaps.

use super::frame::COMMON;
use super::gpu::{ShaderFile, shader_file};
use super::textures;
use crate::scene::ground::FASTEST_CURRENT;

static WAVES: ShaderFile = shader_file!(
    "water/waves.wgsl",
    imports: [COMMON],
    constants: { RIPPLE_TEXELS: textures::SIDE as f32 },
);

static SHORE: ShaderFile = shader_file!("water/shore.wgsl", imports: [COMMON]);

pub static WATER: ShaderFile = shader_file!(
    "water/water.wgsl",
    imports: [WAVES, SHORE],
    constants: { PACKED_CURRENT_SPAN_M_PER_S: 2.0 * FASTEST_CURRENT },
);
