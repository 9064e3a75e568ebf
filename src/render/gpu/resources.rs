//! Short ways to make and fill buffers and textures.

use super::device::Gpu;
use crate::render::textures;
use bytemuck::Pod;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

pub const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy)]
pub struct TextureShape {
    pub size: [u32; 2],
    pub layers: u32,
    pub mips: u32,
}

impl TextureShape {
    /// One layer, with no smaller mips.
    pub fn flat(size: [u32; 2]) -> Self {
        Self {
            size,
            layers: 1,
            mips: 1,
        }
    }
}

impl Gpu {
    /// A zeroed buffer that can be written and copied to.
    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// With room for `count` of `T`.
    pub fn buffer_for<T>(&self, label: &str, count: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.buffer(label, count * size_of::<T>(), usage)
    }

    pub fn buffer_of<T: Pod>(&self, label: &str, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(label, size_of_val(items), usage);
        self.write(&buffer, 0, items);
        buffer
    }

    /// A copy of an array of textures, with more layers after its own.
    pub fn with_more_layers(&self, label: &str, view: &TextureView, layers: u32) -> TextureView {
        let old = view.texture();
        let shape = TextureShape {
            size: [old.width(), old.height()],
            layers,
            mips: old.mip_level_count(),
        };
        let larger = self.texture(label, shape, old.format(), old.usage());
        let mut encoder = self.encoder();
        for mip_level in 0..shape.mips {
            let [from, to] = [old, larger.texture()].map(|texture| wgpu::TexelCopyTextureInfo {
                mip_level,
                ..texture.as_image_copy()
            });
            encoder.copy_texture_to_texture(
                from,
                to,
                old.size().mip_level_size(mip_level, old.dimension()),
            );
        }
        self.queue.submit([encoder.finish()]);
        larger
    }

    /// Writes `items` from item number `first` on. That happens before all that is submitted next.
    pub fn write<T: Pod>(&self, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
        let offset = (first * size_of::<T>()) as u64;
        self.queue
            .write_buffer(buffer, offset, bytemuck::cast_slice(items));
    }

    /// A texture that shaders can read, as a view of all of it.
    pub fn texture(
        &self,
        label: &str,
        shape: TextureShape,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> TextureView {
        let [width, height] = shape.size;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: shape.layers,
            },
            mip_level_count: shape.mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// A texture that a compute shader writes.
    pub fn storage_texture(
        &self,
        label: &str,
        size: [u32; 2],
        format: TextureFormat,
    ) -> TextureView {
        let shape = TextureShape::flat(size);
        self.texture(label, shape, format, TextureUsages::STORAGE_BINDING)
    }

    /// The same in three dimensions, of 16-bit floats.
    pub fn solid_storage_texture(&self, label: &str, size: [u32; 3]) -> TextureView {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        let texture = self
            .device
            .create_texture(&solid(label, size, format, usage));
        texture.create_view(&Default::default())
    }

    /// Uploads the block of cells that is painted at start-up.
    pub(in crate::render) fn cells_texture(&self) -> TextureView {
        let size = [textures::CELLS_SIDE; 3];
        let descriptor = solid(
            "cells",
            size,
            TextureFormat::Rgba8Unorm,
            TextureUsages::COPY_DST,
        );
        let texels = bytemuck::cast_slice(&textures::painted().cells);
        let order = TextureDataOrder::default();
        let texture =
            (self.device).create_texture_with_data(&self.queue, &descriptor, order, texels);
        texture.create_view(&Default::default())
    }

    /// A texture that can be drawn into and fetched.
    pub fn render_target(&self, label: &str, size: [u32; 2], format: TextureFormat) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        self.texture(label, TextureShape::flat(size), format, usage)
    }

    /// A texture to draw a picture into.
    pub fn canvas(&self, size: [u32; 2]) -> TextureView {
        self.render_target("canvas", size, CANVAS_FORMAT)
    }

    /// Uploads one of the textures that are painted at start-up.
    pub(in crate::render) fn tiling_texture(
        &self,
        label: &str,
        mips: &textures::Mips,
    ) -> TextureView {
        let shape = TextureShape {
            size: [textures::SIDE as u32; 2],
            layers: 1,
            mips: mips.len() as u32,
        };
        let view = self.texture(
            label,
            shape,
            TextureFormat::Rgba8Unorm,
            TextureUsages::COPY_DST,
        );
        self.write_mips(&view, 0, mips);
        view
    }

    /// Fills the mips of one layer, largest first.
    pub fn write_mips<T: Pod>(&self, view: &TextureView, layer: u32, mips: &[Vec<T>]) {
        let texture = view.texture();
        for (mip_level, texels) in (0..).zip(mips) {
            let size = wgpu::Extent3d {
                width: texture.width() >> mip_level,
                height: texture.height() >> mip_level,
                depth_or_array_layers: 1,
            };
            let destination = wgpu::TexelCopyTextureInfo {
                mip_level,
                origin: wgpu::Origin3d {
                    z: layer,
                    ..wgpu::Origin3d::ZERO
                },
                ..texture.as_image_copy()
            };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(size.width * size_of::<T>() as u32),
                ..Default::default()
            };
            self.queue
                .write_texture(destination, bytemuck::cast_slice(texels), layout, size);
        }
    }
}

/// One mip of one layer.
pub fn layer_view(view: &TextureView, layer: u32, mip: u32) -> TextureView {
    view.texture().create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_mip_level: mip,
        mip_level_count: Some(1),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

fn solid(
    label: &str,
    [width, height, depth_or_array_layers]: [u32; 3],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
