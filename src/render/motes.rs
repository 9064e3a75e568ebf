//! Birds, insects, falling leaves, rain and snow. They are too small and quick for temporal
//! anti-aliasing, so they are laid over the finished picture, with soft edges of their own.

use super::gpu::Gpu;
use super::program::{self, Named, Raster, Render, Shader};
use crate::scene::{Scene, Setting};
use bytemuck::{Pod, Zeroable};
use glam::Vec4;

const MAX_MOTES: usize = 4096;
/// In the heaviest rain or snow.
const DROPS: f32 = 9000.0;

/// `Mote` in `motes.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Placed {
    home_range: Vec4,
    colour: [u8; 4],
    creature_roll: [u32; 2],
    spare: u32,
}

pub struct Motes {
    creatures: Render,
    drops: Render,
    placed: wgpu::Buffer,
}

impl Motes {
    pub fn new(gpu: &Gpu, target: wgpu::TextureFormat) -> Self {
        const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
            wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Uint32x2];
        let shader = Shader::new(gpu, program::MOTES, &[]);
        let pipeline = |vertex, buffer| {
            shader.render(Raster {
                vertex,
                fragment: Some("fragment"),
                buffer,
                targets: &[target],
                blended: true,
                ..Raster::default()
            })
        };
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Placed>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &ATTRIBUTES,
        };
        Self {
            creatures: pipeline("creature_vertex", Some(layout)),
            drops: pipeline("drop_vertex", None),
            placed: gpu.buffer(
                "motes",
                MAX_MOTES * size_of::<Placed>(),
                wgpu::BufferUsages::VERTEX,
            ),
        }
    }

    pub fn record(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, scene: &Scene, resources: &Named) {
        let Setting::Outdoors(stream) = &scene.setting else {
            return;
        };
        if scene.camera.at.y < stream.surface_m.into() {
            return;
        }
        let motes = stream.motes.iter().take(MAX_MOTES);
        let placed: Vec<_> = motes
            .map(|mote| Placed {
                home_range: (mote.home - scene.camera.at).as_vec3().extend(mote.range_m),
                colour: mote.colour,
                creature_roll: [mote.creature as u32, mote.roll],
                spare: 0,
            })
            .collect();
        gpu.write(&self.placed, 0, &placed);
        self.creatures.set(gpu, pass, &[resources]);
        pass.set_vertex_buffer(0, self.placed.slice(..));
        pass.draw(0..12, 0..placed.len() as u32);
        let weather = scene.calendar.weather;
        self.drops.set(gpu, pass, &[resources]);
        pass.draw(0..(DROPS * weather.rain.max(weather.snow)) as u32 * 6, 0..1);
    }
}
