//! A small solid block of noise that tiles, which coats are patterned and mottled from. Reading it
//! costs far less than working the cells out for each pixel.

use crate::curve::byte;
use crate::dice::Dice;
use crate::render::gpu::Gpu;
use glam::{IVec3, Vec3};
use std::sync::LazyLock;
use wgpu::util::{DeviceExt, TextureDataOrder};

pub const NOISE_SIDE: u32 = 48;
pub const NOISE_CELLS: i32 = 5;

/// In cells: the distance to the nearest of some scattered points, and how much farther the second
/// nearest is. The third channel is a roll for each texel.
pub static TEXELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    const SCATTER: f32 = 0.35;

    let in_cube = |index: i32, side: i32| {
        IVec3::new(index % side, index / side % side, index / (side * side))
    };
    let scatter: Vec<_> = (0..NOISE_CELLS.pow(3))
        .map(|cell| Dice(0).offset(cell as u64) * SCATTER)
        .collect();
    let point_of = |cell: IVec3| {
        let wrapped = cell.rem_euclid(IVec3::splat(NOISE_CELLS));
        cell.as_vec3()
            + 0.5
            + scatter[wrapped.dot(IVec3::new(1, NOISE_CELLS, NOISE_CELLS.pow(2))) as usize]
    };
    let around: Vec<[Vec3; 27]> = (0..NOISE_CELLS.pow(3))
        .map(|cell| {
            std::array::from_fn(|step| {
                point_of(in_cube(cell, NOISE_CELLS) + in_cube(step as i32, 3) - 1)
            })
        })
        .collect();
    let texel = |index: i32| {
        let at = (in_cube(index, NOISE_SIDE as i32).as_vec3() + 0.5) * NOISE_CELLS as f32
            / NOISE_SIDE as f32;
        let points = &around[at
            .as_ivec3()
            .dot(IVec3::new(1, NOISE_CELLS, NOISE_CELLS.pow(2)))
            as usize];
        let two_least = |[first, second]: [f32; 2], square: f32| {
            [first.min(square), second.min(square.max(first))]
        };
        let squares = points.iter().map(|point| point.distance_squared(at));
        let [nearest, next] = squares.fold([f32::MAX; 2], two_least).map(f32::sqrt);
        [
            nearest.min(1.0),
            (next - nearest).min(1.0),
            Dice(1).unit(index as u64),
            0.0,
        ]
        .map(byte)
    };
    (0..NOISE_SIDE.pow(3) as i32).map(texel).collect()
});

pub fn upload(gpu: &Gpu) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("coat noise"),
        size: wgpu::Extent3d {
            width: NOISE_SIDE,
            height: NOISE_SIDE,
            depth_or_array_layers: NOISE_SIDE,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texels = bytemuck::cast_slice(&TEXELS);
    let texture = (gpu.device).create_texture_with_data(
        &gpu.queue,
        &descriptor,
        TextureDataOrder::default(),
        texels,
    );
    texture.create_view(&Default::default())
}
