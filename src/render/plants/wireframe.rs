//! The editor's wireframe. Not every GPU can draw triangles as outlines, so it draws lines.

use super::shaders::{VERTEX_LAYOUT, WIREFRAME};
use crate::botany::mesh::Vertex;
use crate::render::frame::{FrameBindings, FrameBuffers, SharedTextures, View};
use crate::render::gpu::{
    Attachments, Gpu, Load, Raster, RenderPipeline, Shader, begin_raster_pass,
};
use crate::scene::Camera;
use glam::Mat4;
use wgpu::BufferUsages;

const NEAR_PLANE_M: f32 = 1e-3;

pub struct Wireframe {
    gpu: Gpu,
    pipeline: RenderPipeline<(FrameBindings,)>,
    frame: FrameBuffers,
    ends: Option<wgpu::Buffer>,
}

impl Wireframe {
    pub(in crate::render) fn new(
        gpu: &Gpu,
        shared: &SharedTextures,
        format: wgpu::TextureFormat,
    ) -> Self {
        let raster = Raster {
            vertex: "vertex",
            fragment: Some("fragment"),
            vertex_layout: Some(&VERTEX_LAYOUT),
            targets: &[format],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            topology: wgpu::PrimitiveTopology::LineList,
            ..Raster::default()
        };
        Self {
            gpu: gpu.clone(),
            pipeline: RenderPipeline::new(&Shader::new(gpu, &WIREFRAME), raster),
            frame: FrameBuffers::new(gpu, shared),
            ends: None,
        }
    }

    /// `ends` has two vertices for each line.
    pub fn set(&mut self, ends: &[Vertex]) {
        let upload = || self.gpu.buffer_of("wireframe", ends, BufferUsages::VERTEX);
        self.ends = (!ends.is_empty()).then(upload);
    }

    /// Draws onto a clear target.
    pub fn draw(&self, camera: &Camera, target: &wgpu::TextureView) {
        let aspect = target.texture().width() as f32 / target.texture().height() as f32;
        let clip_from_model = camera.clip_from_world(aspect, NEAR_PLANE_M)
            * Mat4::from_translation(-camera.at.as_vec3());
        self.frame
            .write_view(&self.gpu, &View::main(clip_from_model));
        let mut encoder = self.gpu.encoder();
        let attachments = Attachments::colour(target, Load::Clear);
        let mut pass = begin_raster_pass(&mut encoder, "wireframe", attachments);
        if let Some(ends) = &self.ends {
            self.pipeline.set(&mut pass, (self.frame.main_group(),));
            pass.set_vertex_buffer(0, ends.slice(..));
            pass.draw(0..(ends.size() as usize / size_of::<Vertex>()) as u32, 0..1);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
