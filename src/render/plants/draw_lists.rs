//! One viewport's table of shapes, and the lists that culling fills and the plant passes draw from.
//! They hold one view's plants at a time, which are drawn before the next view's are chosen.

use super::population::{Population, Run};
use super::records::{
    CARD_BYTES, COUNTER_BYTES, CullingUniform, DRAWN_BYTES, DRAWS, IMPOSTORS_PER_INSTANCE,
    MESH_BINS, MODELS, ModelBits, NONE, PENDING_BYTES, RUN, ShapeRecord,
};
use crate::render::gpu::{BindGroup, Gpu, bindings};
use bytemuck::cast_slice;
use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{Buffer, BufferUsages, RenderPass};

/// Each stand may end in a run that is not full.
const MOST_STANDS: usize = 16_384;
/// The most plants that one view draws as meshes.
const MOST_MESHES: usize = 65_536;
/// The share of the room for plants that one view can draw, and the most that a buffer holds
/// within wgpu's default limits.
const CHOSEN_SHARE: f32 = 0.6;
const MOST_CARDS: usize = (127 << 20) / CARD_BYTES;

bindings! {
    #[derive(Clone)]
    pub struct ChoiceBindings in COMPUTE {
        0 => shapes: Storage,
        1 => culling: Uniform,
        2 => plants: Storage,
        3 => pending: WritableStorage,
        4 => counters: WritableStorage,
        5 => runs: Storage,
        6 => was_seen: WritableStorage,
    }
}

bindings! {
    #[derive(Clone)]
    pub struct SortBindings in COMPUTE {
        0 => shapes: Storage,
        1 => culling: Uniform,
        2 => plants: Storage,
        3 => pending: WritableStorage,
        4 => counters: WritableStorage,
        7 => draws: WritableStorage,
        8 => new_drawn: WritableStorage,
        9 => new_cards: WritableStorage,
    }
}

bindings! {
    pub struct DrawnBindings in VERTEX | FRAGMENT {
        0 => shapes: Storage,
        1 => drawn: Storage,
        2 => cards: Storage,
    }
}

/// The two parts of a mesh, in the order of their draws.
#[derive(Clone, Copy)]
pub enum MeshPart {
    Wood,
    Organs,
}

pub struct DrawLists {
    choosing: ChoiceBindings,
    sorting: SortBindings,
    pub(super) choice_group: BindGroup<ChoiceBindings>,
    pub(super) sort_group: BindGroup<SortBindings>,
    pub(super) drawn_group: BindGroup<DrawnBindings>,
    /// As they are on the GPU.
    shapes: Vec<ShapeRecord>,
    /// One more than the highest model in use.
    models: u32,
    /// The models whose twigs show.
    bare: ModelBits,
    /// The greatest height or radius of a shape.
    largest_m: f32,
}

impl DrawLists {
    pub fn new(gpu: &Gpu, population: &Population) -> Self {
        let storage = |label, bytes| gpu.buffer(label, bytes, BufferUsages::STORAGE);
        let draws_usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let counters_usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let plants = population.capacity();
        let chosen = ((plants as f32 * CHOSEN_SHARE) as usize)
            .min(MOST_CARDS)
            .next_multiple_of(IMPOSTORS_PER_INSTANCE.into());
        let runs = plants / RUN as usize + plants.min(MOST_STANDS);
        let choosing = ChoiceBindings {
            shapes: shapes_buffer(gpu, 1),
            culling: gpu.buffer_for::<CullingUniform>("culling", 1, BufferUsages::UNIFORM),
            plants: population.instances().clone(),
            pending: storage("pending", chosen * PENDING_BYTES),
            counters: gpu.buffer("counters", COUNTER_BYTES, counters_usage),
            runs: storage("runs", runs * size_of::<Run>()),
            was_seen: storage("plants seen", plants * size_of::<u32>()),
        };
        let sorting = SortBindings {
            shapes: choosing.shapes.clone(),
            culling: choosing.culling.clone(),
            plants: choosing.plants.clone(),
            pending: choosing.pending.clone(),
            counters: choosing.counters.clone(),
            draws: gpu.buffer_for::<DrawIndexedIndirectArgs>("draws", DRAWS as usize, draws_usage),
            new_drawn: storage("drawn", chosen.min(MOST_MESHES) * DRAWN_BYTES),
            new_cards: storage("cards", chosen * CARD_BYTES),
        };
        Self::over(gpu, choosing, sorting)
    }

    fn over(gpu: &Gpu, choosing: ChoiceBindings, sorting: SortBindings) -> Self {
        let drawn = DrawnBindings {
            shapes: sorting.shapes.clone(),
            drawn: sorting.new_drawn.clone(),
            cards: sorting.new_cards.clone(),
        };
        Self {
            choice_group: BindGroup::new(gpu, choosing.clone()),
            sort_group: BindGroup::new(gpu, sorting.clone()),
            drawn_group: BindGroup::new(gpu, drawn),
            choosing,
            sorting,
            shapes: Vec::new(),
            models: 0,
            bare: Default::default(),
            largest_m: 0.0,
        }
    }

    /// Returns whether they differ from the last.
    pub fn set_shapes(&mut self, gpu: &Gpu, shapes: Vec<ShapeRecord>) -> bool {
        let bytes: &[u8] = cast_slice(&shapes);
        if bytes == cast_slice::<_, u8>(&self.shapes) {
            return false;
        }
        if self.choosing.shapes.size() < bytes.len() as u64 {
            self.choosing.shapes = shapes_buffer(gpu, shapes.len());
            self.sorting.shapes = self.choosing.shapes.clone();
            *self = Self::over(gpu, self.choosing.clone(), self.sorting.clone());
        }
        gpu.write(&self.choosing.shapes, 0, bytes);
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
        let sizes = shapes.iter().map(|shape| shape.height.max(shape.radius));
        self.largest_m = sizes.fold(0.0, f32::max);
        self.shapes = shapes;
        true
    }

    pub fn shapes(&self) -> &[ShapeRecord] {
        &self.shapes
    }

    pub fn shapes_buffer(&self) -> &Buffer {
        &self.choosing.shapes
    }

    /// It starts with the profiler's counts.
    pub fn counters(&self) -> &Buffer {
        &self.choosing.counters
    }

    pub(super) fn largest_m(&self) -> f32 {
        self.largest_m
    }

    /// Returns how many of the runs there was room for.
    pub(super) fn set_view(&self, gpu: &Gpu, culling: CullingUniform, runs: &[Run]) -> u32 {
        let bare = self.bare;
        gpu.write(
            &self.choosing.culling,
            0,
            &[CullingUniform { bare, ..culling }],
        );
        let count = runs
            .len()
            .min(self.choosing.runs.size() as usize / size_of::<Run>());
        gpu.write(&self.choosing.runs, 0, &runs[..count]);
        count as u32
    }

    pub(super) fn draw_meshes(&self, pass: &mut RenderPass, level: usize, part: MeshPart) {
        let offset = draw_offset(part as u32 * MESH_BINS + level as u32 * MODELS);
        pass.multi_draw_indexed_indirect(&self.sorting.draws, offset, self.models);
    }

    pub(super) fn draw_impostors(&self, pass: &mut RenderPass) {
        pass.draw_indexed_indirect(&self.sorting.draws, draw_offset(DRAWS - 1));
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

fn draw_offset(draw: u32) -> u64 {
    u64::from(draw) * size_of::<DrawIndexedIndirectArgs>() as u64
}
