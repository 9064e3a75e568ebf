//! Group 0, which every pipeline has.

use super::uniform::FrameUniform;
use super::view::{VIEWS, View};
use crate::render::gpu::{BindGroup, Gpu, bindings};
use crate::render::textures;
use wgpu::{AddressMode, BufferUsages, FilterMode, MipmapFilterMode};

const ANISOTROPY: u16 = 4;

bindings! {
    pub struct FrameBindings in VERTEX | FRAGMENT | COMPUTE {
        0 => frame: Uniform,
        1 => view: Uniform,
        2 => clamped: Sampler,
        3 => repeating: Sampler,
        4 => noise: Texture,
    }
}

/// What group 0 holds in every viewport.
pub struct SharedTextures {
    clamped: wgpu::Sampler,
    repeating: wgpu::Sampler,
    noise: wgpu::TextureView,
}

impl SharedTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let clamped = wgpu::SamplerDescriptor {
            label: Some("clamped"),
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        let mut repeating = wgpu::SamplerDescriptor {
            label: Some("repeating"),
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            address_mode_w: AddressMode::Repeat,
            ..clamped.clone()
        };
        if !gpu.is_software() {
            repeating.mipmap_filter = MipmapFilterMode::Linear;
            repeating.anisotropy_clamp = ANISOTROPY;
        }
        Self {
            clamped: gpu.device.create_sampler(&clamped),
            repeating: gpu.device.create_sampler(&repeating),
            noise: gpu.tiling_texture("noise", &textures::painted().noise),
        }
    }
}

/// The uniforms of a frame and of its views, with a group 0 for each view.
pub struct FrameBuffers {
    frame: wgpu::Buffer,
    views: [wgpu::Buffer; VIEWS],
    groups: [BindGroup<FrameBindings>; VIEWS],
}

impl FrameBuffers {
    pub fn new(gpu: &Gpu, shared: &SharedTextures) -> Self {
        let frame = gpu.buffer_for::<FrameUniform>("frame", 1, BufferUsages::UNIFORM);
        let views =
            std::array::from_fn(|_| gpu.buffer_for::<View>("view", 1, BufferUsages::UNIFORM));
        let groups = views.each_ref().map(|view| {
            let bindings = FrameBindings {
                frame: frame.clone(),
                view: view.clone(),
                clamped: shared.clamped.clone(),
                repeating: shared.repeating.clone(),
                noise: shared.noise.clone(),
            };
            BindGroup::new(gpu, bindings)
        });
        Self {
            frame,
            views,
            groups,
        }
    }

    pub fn write_frame(&self, gpu: &Gpu, uniform: FrameUniform) {
        gpu.write(&self.frame, 0, &[uniform]);
    }

    pub fn write_view(&self, gpu: &Gpu, view: &View) {
        gpu.write(&self.views[view.index as usize], 0, &[*view]);
    }

    pub fn main_group(&self) -> &BindGroup<FrameBindings> {
        &self.groups[0]
    }

    pub fn group_in(&self, view: &View) -> &BindGroup<FrameBindings> {
        &self.groups[view.index as usize]
    }
}
