//! One viewport's table of shapes, and the lists that culling fills and the plant passes draw from.

use super::population::Population;
use super::records::{
    BINS, COUNTER_BYTES, CullingUniform, DRAWN_BYTES, DRAWS_PER_VIEW, MESH_BINS, MODELS, ModelBits,
    NONE, PENDING_BYTES, ShapeRecord,
};
use crate::botany::mesh::LEVELS;
use crate::render::frame::{VIEWS, View};
use crate::render::gpu::{BindGroup, Gpu, Recorder, bindings};
use bytemuck::cast_slice;
use std::cell::Cell;
use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{Buffer, BufferUsages, RenderPass};

bindings! {
    #[derive(Clone)]
    pub struct CullBindings in COMPUTE {
        0 => shapes: Storage,
        1 => culling: Uniform,
        2 => plants: Storage,
        3 => pending: WritableStorage,
        4 => bins: WritableStorage,
        5 => counters: WritableStorage,
        6 => draws: WritableStorage,
        7 => sorted: WritableStorage,
    }
}

bindings! {
    pub struct DrawnBindings in VERTEX {
        0 => shapes: Storage,
        1 => drawn: Storage,
        2 => counters: Storage,
    }
}

/// The two parts of a mesh, in the order of their draws.
#[derive(Clone, Copy)]
pub enum MeshPart {
    Wood,
    Organs,
}

pub struct DrawLists {
    buffers: CullBindings,
    cull_group: BindGroup<CullBindings>,
    drawn_group: BindGroup<DrawnBindings>,
    /// As they are on the GPU.
    shapes: Vec<ShapeRecord>,
    /// One more than the highest model in use.
    models: u32,
    /// The models whose twigs show.
    bare: ModelBits,
    is_level_forced: Cell<bool>,
}

impl DrawLists {
    pub fn new(gpu: &Gpu, population: &Population) -> Self {
        let storage = |label, bytes| gpu.buffer(label, bytes, BufferUsages::STORAGE);
        let draws = DRAWS_PER_VIEW as usize * VIEWS;
        let draws_usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let counters_usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let buffers = CullBindings {
            shapes: shapes_buffer(gpu, 1),
            culling: gpu.buffer_for::<CullingUniform>("culling", 1, BufferUsages::UNIFORM),
            plants: population.instances().clone(),
            pending: storage("pending", population.capacity() * PENDING_BYTES),
            bins: storage("bins", BINS as usize * VIEWS * size_of::<u32>()),
            counters: gpu.buffer("counters", COUNTER_BYTES, counters_usage),
            draws: gpu.buffer_for::<DrawIndexedIndirectArgs>("draws", draws, draws_usage),
            sorted: storage("sorted", population.capacity() * DRAWN_BYTES),
        };
        Self::over(gpu, buffers)
    }

    fn over(gpu: &Gpu, buffers: CullBindings) -> Self {
        let drawn = DrawnBindings {
            shapes: buffers.shapes.clone(),
            drawn: buffers.sorted.clone(),
            counters: buffers.counters.clone(),
        };
        Self {
            cull_group: BindGroup::new(gpu, buffers.clone()),
            drawn_group: BindGroup::new(gpu, drawn),
            buffers,
            shapes: Vec::new(),
            models: 0,
            bare: Default::default(),
            is_level_forced: Cell::new(false),
        }
    }

    /// Returns whether they differ from the last.
    pub fn set_shapes(&mut self, gpu: &Gpu, shapes: Vec<ShapeRecord>) -> bool {
        let bytes: &[u8] = cast_slice(&shapes);
        if bytes == cast_slice::<_, u8>(&self.shapes) {
            return false;
        }
        if self.buffers.shapes.size() < bytes.len() as u64 {
            self.buffers.shapes = shapes_buffer(gpu, shapes.len());
            *self = Self::over(gpu, self.buffers.clone());
        }
        gpu.write(&self.buffers.shapes, 0, bytes);
        let models = shapes.iter().flat_map(|shape| shape.models);
        let highest = models.filter(|&model| model != NONE).max();
        self.models = highest.map_or(0, |model| model + 1);
        self.bare = Default::default();
        let bare = shapes
            .iter()
            .filter(|shape| shape.is_bare())
            .flat_map(|shape| shape.models);
        for model in bare.filter(|&model| model != NONE) {
            self.bare[(model / u32::BITS) as usize] |= 1 << (model % u32::BITS);
        }
        self.shapes = shapes;
        true
    }

    pub fn shapes(&self) -> &[ShapeRecord] {
        &self.shapes
    }

    pub fn shapes_buffer(&self) -> &Buffer {
        &self.buffers.shapes
    }

    /// It starts with the plants and the triangles in the main view.
    pub fn counters(&self) -> &Buffer {
        &self.buffers.counters
    }

    pub(super) fn set_culling(&self, gpu: &Gpu, culling: CullingUniform) {
        self.is_level_forced.set(culling.forced != NONE);
        gpu.write(
            &self.buffers.culling,
            0,
            &[CullingUniform {
                bare: self.bare,
                ..culling
            }],
        );
    }

    pub(super) fn clear(&self, recorder: &mut Recorder) {
        recorder.clear(&self.buffers.bins);
        recorder.clear(&self.buffers.counters);
    }

    pub(super) fn cull_group(&self) -> &BindGroup<CullBindings> {
        &self.cull_group
    }

    pub(super) fn drawn_group(&self) -> &BindGroup<DrawnBindings> {
        &self.drawn_group
    }

    /// The nearest level first. Outdoors, a shadow map has no level finer than `level_in_view` in
    /// `plants/cull.wgsl` gives it.
    pub(super) fn draw_meshes(&self, pass: &mut RenderPass, view: &View, part: MeshPart) {
        let finest = if self.is_level_forced.get() {
            0
        } else {
            view.index.min(LEVELS as u32 - 1)
        };
        for level in finest..LEVELS as u32 {
            let offset = draw_offset(view, part as u32 * MESH_BINS + level * MODELS);
            pass.multi_draw_indexed_indirect(&self.buffers.draws, offset, self.models);
        }
    }

    pub(super) fn draw_impostors(&self, pass: &mut RenderPass, view: &View) {
        pass.draw_indexed_indirect(&self.buffers.draws, draw_offset(view, DRAWS_PER_VIEW - 1));
    }
}

fn shapes_buffer(gpu: &Gpu, count: usize) -> Buffer {
    /// Sports add shapes one by one, so there is room for more.
    const GROWTH: usize = 1024;

    gpu.buffer_for::<ShapeRecord>(
        "shapes",
        count.next_multiple_of(GROWTH),
        BufferUsages::STORAGE,
    )
}

fn draw_offset(view: &View, draw: u32) -> u64 {
    u64::from(view.index * DRAWS_PER_VIEW + draw) * size_of::<DrawIndexedIndirectArgs>() as u64
}
