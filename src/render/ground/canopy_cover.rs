//! A map of how much of the ground near the camera is under real crowns. It wraps around.

use crate::curve::mix;
use crate::render::gpu::{Gpu, TextureShape};
use crate::scene::Scene;
use crate::scene::plants::COVER_CELL_M;
use wgpu::{TextureFormat, TextureUsages, TextureView};

const SIDE: usize = 128;
pub const WIDTH_M: f64 = SIDE as f64 * COVER_CELL_M;
/// The second channel says whether any stand gives the first.
const KNOWN: u8 = u8::MAX;

pub fn new_map(gpu: &Gpu) -> TextureView {
    let shape = TextureShape::flat([SIDE as u32; 2]);
    gpu.texture(
        "canopy cover",
        shape,
        TextureFormat::Rg8Unorm,
        TextureUsages::COPY_DST,
    )
}

pub fn upload(gpu: &Gpu, map: &TextureView, scene: &Scene) {
    let mut texels = vec![[0u8; 2]; SIDE * SIDE];
    for stand in &scene.stands {
        let side = stand.cover.len().isqrt();
        let through_year = (scene.calendar.years - f64::from(stand.year)).clamp(0.0, 1.0) as f32;
        for (cell, &[start, end]) in stand.cover.iter().enumerate() {
            let x = (stand.key.x as usize * side + cell % side) % SIDE;
            let z = (stand.key.z as usize * side + cell / side) % SIDE;
            texels[z * SIDE + x] = [mix(start.into(), end.into(), through_year) as u8, KNOWN];
        }
    }
    gpu.write_mips(map, 0, &[texels]);
}
