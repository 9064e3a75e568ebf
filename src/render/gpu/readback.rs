//! Fetches pictures from the GPU. A texture must have four bytes a texel.

use super::device::Gpu;
use anyhow::{Context, Result};
use image::RgbaImage;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use wgpu::{BufferUsages, TextureFormat, TextureView};

const TEXEL_BYTES: u32 = 4;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

impl Gpu {
    /// Waits for a texture, and fetches it.
    pub fn picture(&self, view: &TextureView) -> Result<RgbaImage> {
        let fetch = self.start_fetching(view);
        self.finish()?;
        fetch()
    }

    /// Starts to copy a texture. The function that is returned waits for the picture, on any
    /// thread, and holds up no frame meanwhile.
    pub fn start_fetching(
        &self,
        view: &TextureView,
    ) -> impl FnOnce() -> Result<RgbaImage> + Send + use<> {
        let texture = view.texture().clone();
        let buffer = self.copy_to_buffer(&texture);
        let (sender, arrival) = channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| {
            sender.send(()).unwrap_or_default()
        });
        let gpu = self.clone();
        move || {
            while arrival.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                gpu.poll(wgpu::PollType::Poll)?;
            }
            gpu.check()?;
            image_from_rows(&buffer.get_mapped_range(..)?, &texture)
        }
    }

    fn copy_to_buffer(&self, texture: &wgpu::Texture) -> wgpu::Buffer {
        let pitch = row_pitch(texture);
        let bytes = (pitch * texture.height()) as usize;
        let buffer = self.buffer("picture", bytes, BufferUsages::MAP_READ);
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(pitch),
                ..Default::default()
            },
        };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer
    }
}

fn row_pitch(texture: &wgpu::Texture) -> u32 {
    (texture.width() * TEXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn image_from_rows(padded_rows: &[u8], texture: &wgpu::Texture) -> Result<RgbaImage> {
    let row_bytes = (texture.width() * TEXEL_BYTES) as usize;
    let rows = padded_rows.chunks(row_pitch(texture) as usize);
    let mut bytes: Vec<u8> = rows.flat_map(|row| &row[..row_bytes]).copied().collect();
    if texture.format() == TextureFormat::Bgra8Unorm {
        for texel in bytes.chunks_mut(TEXEL_BYTES as usize) {
            texel.swap(0, 2);
        }
    }
    RgbaImage::from_raw(texture.width(), texture.height(), bytes)
        .context("the picture came back short")
}
