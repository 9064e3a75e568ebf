//! The editor's wireframe. Not every GPU can draw triangles as outlines, so it has edges of its own.

use super::Renderer;
use super::frame::View;
use super::nursery::Nursery;
use super::program::{self, Raster, Render, Shader, raster_pass};
use crate::botany::mesh::Vertex;
use crate::scene::Camera;
use glam::{Mat4, Vec3};
use wgpu::BufferUsages;

pub struct Wireframe {
    pipeline: Render,
    view: wgpu::Buffer,
    ends: Option<wgpu::Buffer>,
}

impl Wireframe {
    pub fn new(renderer: &Renderer) -> Self {
        let raster = Raster {
            vertex: "vertex",
            fragment: Some("fragment"),
            buffer: Some(Nursery::vertex_layout()),
            targets: &[renderer.format],
            blended: true,
            lines: true,
            ..Raster::default()
        };
        let gpu = &renderer.gpu;
        Self {
            pipeline: Shader::new(gpu, program::WIRE, &[]).render(raster),
            view: gpu.buffer("view", size_of::<View>(), BufferUsages::UNIFORM),
            ends: None,
        }
    }

    /// `ends` has two vertices for each line.
    pub fn set(&mut self, renderer: &Renderer, ends: &[Vertex]) {
        self.ends =
            (!ends.is_empty()).then(|| renderer.gpu.buffer_of("wire", ends, BufferUsages::VERTEX));
    }

    /// Draws onto a clear target.
    pub fn draw(&self, renderer: &Renderer, camera: &Camera, target: &wgpu::TextureView) {
        let (gpu, size) = (&renderer.gpu, target.texture().size());
        let clip_from_world = camera.clip_from_world(size.width as f32 / size.height as f32, 1e-3)
            * Mat4::from_translation(-camera.at.as_vec3());
        gpu.write(
            &self.view,
            0,
            &[View {
                clip_from_world,
                toward: Vec3::ZERO,
                index: 0,
            }],
        );
        let mut encoder = gpu.encoder();
        let mut pass = raster_pass(&mut encoder, &[target], None, false, None);
        if let Some(ends) = &self.ends {
            self.pipeline.set(
                gpu,
                &mut pass,
                &[&[("view", self.view.as_entire_binding())]],
            );
            pass.set_vertex_buffer(0, ends.slice(..));
            pass.draw(0..(ends.size() as usize / size_of::<Vertex>()) as u32, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
