//! Grows models and paints textures on workers as they are asked for, and keeps them on the GPU
//! until their room is needed. A pool that is full of what is in use grows, up to a limit, so that
//! only rich country or a garden of many varieties pays for the room that it takes.

use super::extents::impostor_extents;
use super::painted_layers::PaintedLayers;
use super::painter::Painter;
use super::pooled_model::{Levels, ModelKey, PooledModel};
use super::records::{Extents, MODELS, MeshRecord};
use crate::botany::mesh::{LEVELS, Model, Vertex};
use crate::botany::paint::{self, BARK_SIDE, SHEET, Skin};
use crate::botany::species::Species;
use crate::render::compression::Texels;
use crate::render::frame::SharedTextures;
use crate::render::gpu::{
    BindGroup, Gpu, LruSlots, RangeAllocator, UploadBudget, bindings, report_full,
};
use crate::render::preset::Preset;
use crate::scene::plants::Shape;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use wgpu::BufferUsages;

const INDICES_PER_VERTEX: f32 = 2.8;
/// Finished models wait in memory for their upload, so only so many are on order.
const MOST_ORDERS: usize = 48;
/// Wild sports are met all the time, and must leave the workers free for the land.
const MOST_WILD_SPORT_ORDERS: usize = 1;
/// After a pool is found full, nothing more is ordered for this long.
const FULL_FRAMES: u64 = 120;
/// How often a delivery tries for room before the pool counts as full. Frames would not do, since
/// none may be drawn until it has come.
const TRIES: u64 = 4;
/// A pool grows by so much at a time, and up to so much.
const MORE_SKINS: u32 = 6;
const MOST_SKINS: u32 = 132;
const MORE_VERTICES: usize = 400_000;
const MOST_VERTICES: usize = 11_000_000;

bindings! {
    pub struct MeshTableBindings in COMPUTE {
        0 => meshes: Storage,
    }
}

bindings! {
    #[derive(Clone)]
    pub struct SkinBindings in FRAGMENT {
        0 => sheets: TextureArray,
        1 => barks: TextureArray,
    }
}

impl SkinBindings {
    fn of(sheets: &PaintedLayers, barks: &PaintedLayers) -> Self {
        Self {
            sheets: sheets.view.clone(),
            barks: barks.view.clone(),
        }
    }

    pub fn with_barks(&self, barks: wgpu::TextureView) -> Self {
        Self {
            barks,
            ..self.clone()
        }
    }

    pub fn sheets(&self) -> &wgpu::TextureView {
        &self.sheets
    }
}

type Key = (ModelKey, Levels);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    Model(Key),
    Skin(u64),
}

enum Delivery {
    Model(Key, Box<Model>, Extents),
    Skin(u64, Skin),
}

pub struct MeshPool {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The levels of each model.
    table: wgpu::Buffer,
    sheets: PaintedLayers,
    barks: PaintedLayers,
    table_group: BindGroup<MeshTableBindings>,
    skin_group: BindGroup<SkinBindings>,
    /// Counts the frames of every viewport.
    now: u64,
    models: LruSlots<Key, PooledModel>,
    skins: LruSlots<u64, ()>,
    vertex_allocator: RangeAllocator,
    index_allocator: RangeAllocator,
    ordered: HashSet<Order>,
    ordered_for_wild_sports: HashSet<Order>,
    /// A delivery that has found no room yet, and how often it has tried.
    waiting: Option<(Delivery, u64)>,
    last_found_full: Option<u64>,
    sender: Sender<Delivery>,
    receiver: Receiver<Delivery>,
}

impl MeshPool {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        let vertices = preset.plant_vertices;
        let indices = indices_for(vertices);
        let skin_layers = |label, size, texels| {
            let compression = preset.compresses_skins.then_some(texels);
            PaintedLayers::new(gpu, shared, label, size, preset.skins, compression)
        };
        let sheets = skin_layers("sheets", SHEET, Texels::CutOut);
        let barks = skin_layers("barks", [BARK_SIDE; 2], Texels::Opaque);
        let levels = MODELS as usize * LEVELS;
        let table = gpu.buffer_for::<MeshRecord>("meshes", levels, BufferUsages::STORAGE);
        let meshes = table.clone();
        let (sender, receiver) = channel();
        Self {
            vertices: gpu.buffer_for::<Vertex>(
                "plant vertices",
                vertices,
                BufferUsages::VERTEX | BufferUsages::COPY_SRC,
            ),
            indices: gpu.buffer_for::<u32>(
                "plant indices",
                indices,
                BufferUsages::INDEX | BufferUsages::COPY_SRC,
            ),
            table,
            table_group: BindGroup::new(gpu, MeshTableBindings { meshes }),
            skin_group: BindGroup::new(gpu, SkinBindings::of(&sheets, &barks)),
            sheets,
            barks,
            now: 1,
            models: LruSlots::new(MODELS),
            skins: LruSlots::new(preset.skins),
            vertex_allocator: RangeAllocator::new(vertices),
            index_allocator: RangeAllocator::new(indices),
            ordered: HashSet::new(),
            ordered_for_wild_sports: HashSet::new(),
            waiting: None,
            last_found_full: None,
            sender,
            receiver,
        }
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn next_frame(&mut self) {
        self.now += 1;
    }

    /// Whether what is missing now will stay missing, for lack of room.
    pub fn is_full(&self) -> bool {
        self.last_found_full
            .is_some_and(|frame| self.now < frame + FULL_FRAMES)
    }

    /// The model and its number, once it has grown. Until it is there with the levels that are
    /// wanted, it may be with the others, and those are returned too.
    pub fn model(
        &mut self,
        shape: &Shape,
        variant: u64,
        wanted: Levels,
    ) -> Option<(u32, &PooledModel, Levels)> {
        let model_key = ModelKey::new(shape, variant);
        let key = (model_key, wanted);
        let mut levels = wanted;
        if self.models.get(&key, self.now).is_none() {
            let one = shape.variant(variant);
            self.order(Order::Model(key), shape, move || {
                let mut model = Model::grow_on(&one.kind, one.individual, one.support.as_ref());
                if wanted == Levels::Coarse {
                    model = model.without_finest();
                }
                let extents = impostor_extents(&model);
                Delivery::Model(key, Box::new(model), extents)
            });
            levels = wanted.other();
        }
        let (number, model) = self.models.get(&(model_key, levels), self.now)?;
        Some((number, model, levels))
    }

    /// The layer of a shape's textures, once they are painted.
    pub fn skin(&mut self, shape: &Shape) -> Option<u32> {
        self.skin_by(shape, paint::skin)
    }

    /// The same, where they are to be painted in a way of one's own.
    pub fn skin_by(&mut self, shape: &Shape, paint: fn(&Species) -> Skin) -> Option<u32> {
        let kind = shape.painted();
        let key = kind.skin_hash;
        let layer = self.skins.get(&key, self.now).map(|(layer, ())| layer);
        if layer.is_none() {
            let kind = kind.clone();
            self.order(Order::Skin(key), shape, move || {
                Delivery::Skin(key, paint(&kind))
            });
        }
        layer
    }

    /// Takes delivery of what a painter has finished, and spares it what is here already.
    pub fn take_painted(&mut self, painter: &Painter) {
        painter.skip(|kind| self.skins.get(&kind.skin_hash, self.now).is_some());
        for (key, skin) in painter.take_painted() {
            if self.skins.get(&key, self.now).is_none() && self.ordered.insert(Order::Skin(key)) {
                drop(self.sender.send(Delivery::Skin(key, skin)));
            }
        }
    }

    /// Uploads what the workers have finished. What finds no room waits for some to fall out of
    /// use, as it does all the time while impostors are baked.
    pub fn receive(&mut self, gpu: &Gpu, budget: &mut UploadBudget) {
        while budget.has_room()
            && let Some((delivery, tries)) = self.next_delivery()
        {
            let (order, bytes, stored) = match &delivery {
                Delivery::Model(key, model, extents) => (
                    Order::Model(*key),
                    size_of_val(&*model.vertices) + size_of_val(&*model.indices),
                    self.store_model(gpu, *key, model, *extents),
                ),
                Delivery::Skin(key, skin) => {
                    let mips = skin.sheet.iter().chain(&skin.bark);
                    let bytes = mips.map(|mip| size_of_val(mip.as_slice())).sum();
                    (Order::Skin(*key), bytes, self.store_skin(gpu, *key, skin))
                }
            };
            if stored.is_some() {
                budget.spend(bytes);
            } else if !self.is_full() && (tries < TRIES || self.grow_for(gpu, order)) {
                self.waiting = Some((delivery, tries + 1));
                return;
            } else {
                self.last_found_full = Some(self.now);
                report_full("plant models");
            }
            self.ordered.remove(&order);
            self.ordered_for_wild_sports.remove(&order);
        }
    }

    /// Makes more room for an order, and returns whether it could.
    fn grow_for(&mut self, gpu: &Gpu, order: Order) -> bool {
        let vertices = self.vertices.size() as usize / size_of::<Vertex>();
        match order {
            Order::Skin(_) if self.skin_layers() < MOST_SKINS => {
                let layers = self.skin_layers() + MORE_SKINS;
                self.skins.grow_to(layers);
                self.sheets.grow_to(gpu, layers);
                self.barks.grow_to(gpu, layers);
                self.skin_group = BindGroup::new(gpu, self.skins());
            }
            Order::Model(_) if vertices < MOST_VERTICES && !self.models.is_full() => {
                let more = (vertices + MORE_VERTICES).min(MOST_VERTICES);
                self.free(vertices..more, indices_for(vertices)..indices_for(more));
                self.vertices = gpu.longer::<Vertex>("plant vertices", &self.vertices, more);
                self.indices = gpu.longer::<u32>("plant indices", &self.indices, indices_for(more));
            }
            _ => return false,
        }
        tracing::debug!("the pool of plant models has grown");
        true
    }

    pub fn skin_layers(&self) -> u32 {
        self.sheets.count()
    }

    fn next_delivery(&mut self) -> Option<(Delivery, u64)> {
        let fresh = || Some((self.receiver.try_recv().ok()?, 0));
        self.waiting.take().or_else(fresh)
    }

    pub fn table_group(&self) -> &BindGroup<MeshTableBindings> {
        &self.table_group
    }

    pub fn skins(&self) -> SkinBindings {
        SkinBindings::of(&self.sheets, &self.barks)
    }

    pub fn skin_group(&self) -> &BindGroup<SkinBindings> {
        &self.skin_group
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    fn order(
        &mut self,
        order: Order,
        shape: &Shape,
        make: impl FnOnce() -> Delivery + Send + 'static,
    ) {
        let is_wild_sport = shape.sport.as_ref().is_some_and(|sport| sport.is_wild);
        let must_wait = self.ordered.len() >= MOST_ORDERS
            || (is_wild_sport && self.ordered_for_wild_sports.len() >= MOST_WILD_SPORT_ORDERS);
        if !must_wait && !self.is_full() && self.ordered.insert(order) {
            self.ordered_for_wild_sports
                .extend(is_wild_sport.then_some(order));
            let sender = self.sender.clone();
            rayon::spawn(move || drop(sender.send(make())));
        }
    }

    fn store_skin(&mut self, gpu: &Gpu, key: u64, skin: &Skin) -> Option<()> {
        let layer = self.skins.insert(key, (), self.now)?;
        self.sheets.store(gpu, layer, &skin.sheet);
        self.barks.store(gpu, layer, &skin.bark);
        Some(())
    }

    fn store_model(&mut self, gpu: &Gpu, key: Key, model: &Model, extents: Extents) -> Option<()> {
        let (vertices, indices) = self.make_room_for(model)?;
        gpu.write(&self.vertices, vertices.start, &model.vertices);
        gpu.write(&self.indices, indices.start, &model.indices);
        let pooled = PooledModel::new(model, extents, vertices, indices);
        let levels = pooled.levels;
        let number = self.models.insert(key, pooled, self.now)?;

        gpu.write(&self.table, number as usize, &[levels]);
        Some(())
    }

    /// Evicts models until there is a slot for this one, and returns the places of its vertices
    /// and indices.
    fn make_room_for(&mut self, model: &Model) -> Option<(Range<usize>, Range<usize>)> {
        loop {
            let vertices = self.vertex_allocator.allocate(model.vertices.len());
            let indices = self.index_allocator.allocate(model.indices.len());
            if vertices.is_some() && indices.is_some() && !self.models.is_full() {
                return vertices.zip(indices);
            }
            self.free(vertices.unwrap_or_default(), indices.unwrap_or_default());
            let evicted = self.models.evict(self.now - 1)?;
            self.free(evicted.vertices, evicted.indices);
        }
    }

    fn free(&mut self, vertices: Range<usize>, indices: Range<usize>) {
        self.vertex_allocator.free(vertices);
        self.index_allocator.free(indices);
    }
}

fn indices_for(vertices: usize) -> usize {
    (vertices as f32 * INDICES_PER_VERTEX) as usize
}
