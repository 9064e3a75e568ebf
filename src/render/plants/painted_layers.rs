//! An array of textures that workers paint, which is compressed where the preset says so.

use crate::botany::paint::MIPS;
use crate::render::compression::{Compressor, Texels, stored_format};
use crate::render::frame::SharedTextures;
use crate::render::gpu::{Gpu, TextureShape};
use wgpu::{TextureFormat, TextureUsages, TextureView};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub struct PaintedLayers {
    pub view: TextureView,
    label: &'static str,
    compressor: Option<Compressor>,
}

impl PaintedLayers {
    /// For textures that are painted at `size`, and kept without their first `skipped_mips`. With
    /// `compression`, they are compressed as texels of that kind.
    pub fn new(
        gpu: &Gpu,
        shared: &SharedTextures,
        label: &'static str,
        (size, skipped_mips): ([u32; 2], u32),
        layers: u32,
        compression: Option<Texels>,
    ) -> Self {
        let texture = |layers, format| {
            let shape = TextureShape {
                size: size.map(|side| side >> skipped_mips),
                layers,
                mips: MIPS - skipped_mips,
            };
            gpu.texture(
                label,
                shape,
                format,
                TextureUsages::COPY_DST | TextureUsages::COPY_SRC,
            )
        };
        Self {
            view: texture(layers, stored_format(FORMAT, compression.is_some())),
            label,
            compressor: compression
                .map(|texels| Compressor::new(gpu, shared, texture(1, FORMAT), texels)),
        }
    }

    pub fn count(&self) -> u32 {
        self.view.texture().depth_or_array_layers()
    }

    /// The view is replaced.
    pub fn grow_to(&mut self, gpu: &Gpu, layers: u32) {
        self.view = gpu.with_more_layers(self.label, &self.view, layers);
    }

    /// It leaves out the mips that are larger than a layer.
    pub fn store(&self, gpu: &Gpu, layer: u32, mips: &[Vec<[u8; 4]>]) {
        let mips = &mips[mips.len() - self.view.texture().mip_level_count() as usize..];
        let Some(compressor) = &self.compressor else {
            return gpu.write_mips(&self.view, layer, mips);
        };
        gpu.write_mips(&compressor.source, 0, mips);
        let mut encoder = gpu.encoder();
        compressor.record(&mut encoder, &self.view, layer);
        gpu.queue.submit([encoder.finish()]);
    }
}
