//! The samplers and textures that every shader may use.

use super::gpu::Gpu;
use super::program::texture;
use super::swatches;
use crate::botany::paint::MIPS;
use wgpu::BindingResource;

pub struct Basics {
    samplers: [(&'static str, wgpu::Sampler); 3],
    swatches: [(&'static str, wgpu::TextureView); 5],
}

impl Basics {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = |address, anisotropy_clamp, compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if anisotropy_clamp > 1 {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    wgpu::MipmapFilterMode::Nearest
                },
                anisotropy_clamp,
                compare,
                ..Default::default()
            })
        };
        let swatch = |mips: &[Vec<[u8; 4]>]| {
            let side = swatches::SIDE as u32;
            let view = gpu.texture(
                "swatch",
                [side, side, 1, MIPS],
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::COPY_DST,
            );
            gpu.write_mips(&view, 0, mips);
            view
        };
        Self {
            samplers: [
                ("clamped", sampler(wgpu::AddressMode::ClampToEdge, 1, None)),
                (
                    "repeating",
                    sampler(
                        wgpu::AddressMode::Repeat,
                        if gpu.is_software() { 1 } else { 4 },
                        None,
                    ),
                ),
                (
                    "nearer",
                    sampler(
                        wgpu::AddressMode::ClampToEdge,
                        1,
                        Some(wgpu::CompareFunction::GreaterEqual),
                    ),
                ),
            ],
            swatches: swatches::ALL
                .each_ref()
                .map(|(name, mips)| (*name, swatch(mips))),
        }
    }

    pub fn resources(&self) -> Vec<(&'static str, BindingResource<'_>)> {
        let samplers = self
            .samplers
            .iter()
            .map(|(name, sampler)| (*name, BindingResource::Sampler(sampler)));
        samplers
            .chain(
                self.swatches
                    .iter()
                    .map(|(name, view)| (*name, texture(view))),
            )
            .collect()
    }
}
