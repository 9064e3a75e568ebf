//! One kind of animal on the GPU: its meshes and its coat.

use crate::fauna::AnimalKind;
use crate::fauna::body::{MOST_MARKS, Mark, Vertex};
use crate::render::gpu::{BindGroup, Gpu, bindings};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use std::sync::Arc;
use wgpu::BufferUsages;

pub const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Snorm8x4, 3 => Uint8x4, 4 => Uint8x4, 5 => Unorm8x4
    ],
};

bindings! {
    pub struct CoatBindings in FRAGMENT {
        0 => coat: Uniform,
    }
}

/// `Coat` in `animals/coat.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CoatUniform {
    pub marks: [Mark; MOST_MARKS],
    pub count: u32,
    pub grain: f32,
    pub clear: f32,
    pub spare: f32,
}

pub struct UploadedModel {
    pub kind: Arc<AnimalKind>,
    pub coat: BindGroup<CoatBindings>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl UploadedModel {
    pub fn new(gpu: &Gpu, kind: Arc<AnimalKind>) -> Self {
        let model = kind.model();
        let mut coat = CoatUniform {
            count: model.marks.len() as u32,
            grain: kind.coat.grain,
            clear: kind.wings.clear,
            ..CoatUniform::zeroed()
        };
        coat.marks[..model.marks.len()].copy_from_slice(&model.marks);
        let coat = gpu.buffer_of("coat", &[coat], BufferUsages::UNIFORM);
        Self {
            coat: BindGroup::new(gpu, CoatBindings { coat }),
            vertices: gpu.buffer_of("animal", &model.vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of("animal", &model.indices, BufferUsages::INDEX),
            kind,
        }
    }

    /// Returns the number of triangles.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, level: usize, figures: Range<u32>) -> u32 {
        let indices = self.kind.model().levels[level].clone();
        let triangles = indices.len() / 3 * figures.len();
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, 0, figures);
        triangles as u32
    }
}
