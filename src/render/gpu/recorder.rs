//! Records passes into a command encoder, each with a name and a time.

use super::device::Gpu;
use super::profiler::{FrameTimer, PassKind, Profiler};
use wgpu::{CommandEncoder, ComputePass, RenderPass, TextureView};

/// What a raster pass finds in a target.
#[derive(Clone, Copy)]
pub enum Load {
    /// Zero, which in a depth buffer is infinitely far.
    Clear,
    Keep,
}

/// What a raster pass draws into.
#[derive(Clone, Copy)]
pub struct Attachments<'a> {
    pub colours: &'a [TextureView],
    pub load: Load,
    pub depth: Option<(&'a TextureView, Load)>,
}

impl<'a> Attachments<'a> {
    pub fn colour(target: &'a TextureView, load: Load) -> Self {
        Self {
            colours: std::slice::from_ref(target),
            load,
            depth: None,
        }
    }
}

pub struct Recorder {
    gpu: Gpu,
    encoder: CommandEncoder,
    timer: Option<FrameTimer>,
}

impl Recorder {
    pub fn new(gpu: &Gpu, timer: Option<FrameTimer>) -> Self {
        Self {
            gpu: gpu.clone(),
            encoder: gpu.encoder(),
            timer,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// `name` is what the benchmark reports the pass as.
    pub fn raster_pass(&mut self, name: &'static str, attachments: Attachments) -> RenderPass<'_> {
        let timer = self.timer.as_mut();
        let queries = timer.and_then(|timer| timer.time_pass(name, PassKind::Raster));
        let timestamps = queries.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        begin(&mut self.encoder, name, attachments, timestamps)
    }

    pub fn compute_pass(&mut self, name: &'static str) -> ComputePass<'_> {
        let timer = self.timer.as_mut();
        let queries = timer.and_then(|timer| timer.time_pass(name, PassKind::Compute));
        let timestamp_writes = queries.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        self.encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(name),
                timestamp_writes,
            })
    }

    /// From a byte to its end.
    pub fn clear(&mut self, buffer: &wgpu::Buffer, from: usize) {
        self.encoder.clear_buffer(buffer, from as u64, None);
    }

    /// From one layer of a texture to another.
    pub fn copy_layer(&mut self, texture: &wgpu::Texture, from: u32, to: u32) {
        let [from, to] = [from, to].map(|z| wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d {
                z,
                ..wgpu::Origin3d::ZERO
            },
            ..texture.as_image_copy()
        });
        let size = wgpu::Extent3d {
            depth_or_array_layers: 1,
            ..texture.size()
        };
        self.encoder.copy_texture_to_texture(from, to, size);
    }

    /// Adds triangles that culling does not count.
    pub fn count_triangles(&mut self, triangles: u32) {
        if let Some(timer) = &mut self.timer {
            timer.count_triangles(triangles);
        }
    }

    /// Lets the GPU start on what has been recorded, while the rest is.
    pub fn flush(&mut self) {
        let recorded = std::mem::replace(&mut self.encoder, self.gpu.encoder());
        self.gpu.queue.submit([recorded.finish()]);
    }

    pub fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
    }

    /// Submits the end of a frame. `counts` starts with the profiler's counts.
    pub fn submit_frame(mut self, profiler: &mut Profiler, counts: &wgpu::Buffer) {
        if let Some(timer) = self.timer.take() {
            profiler.end_frame(timer, &mut self.encoder, counts);
        }
        self.submit();
    }
}

/// Begins a pass that is not part of a frame, and is not timed.
pub fn begin_raster_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    attachments: Attachments,
) -> RenderPass<'a> {
    begin(encoder, label, attachments, None)
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    attachments: Attachments,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'a> {
    let colour = |view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: attachments.load.operations(),
    };
    let depth = |(view, load): (_, Load)| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(load.operations()),
        stencil_ops: None,
    };
    let colours: Vec<_> = attachments.colours.iter().map(colour).map(Some).collect();
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &colours,
        depth_stencil_attachment: attachments.depth.map(depth),
        timestamp_writes,
        ..Default::default()
    })
}

impl Load {
    fn operations<V: Default>(self) -> wgpu::Operations<V> {
        wgpu::Operations {
            load: match self {
                Self::Clear => wgpu::LoadOp::Clear(V::default()),
                Self::Keep => wgpu::LoadOp::Load,
            },
            store: wgpu::StoreOp::Store,
        }
    }
}
