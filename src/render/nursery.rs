//! Grows models and paints textures on workers as they are asked for, and keeps them on the GPU
//! until their room is needed.

use super::gpu::Gpu;
use super::impostors::{ELEVATIONS, extents};
use super::pool::{Budget, Room, Slots, report_full};
use crate::botany::life::Individual;
use crate::botany::mesh::{LEVELS, Model, Vertex};
use crate::botany::paint::{self, BARK_SIDE, MIPS, SHEET, Skin};
use crate::scene::Bounds;
use crate::scene::plants::Shape;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// `MODELS` in `plant_types.wgsl`.
pub const MODELS: u32 = 512;
const SKINS: u32 = 38;
const VERTICES: usize = 6_500_000;
const INDICES: usize = 17_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelKey([u64; 2], [u32; 2]);

impl ModelKey {
    pub fn new(shape: &Shape, variant: u64) -> Self {
        let individual = shape.individual;
        Self(
            [shape.kind.shape_hash, individual.seed.wrapping_add(variant)],
            [individual.age.to_bits(), individual.crowding.to_bits()],
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    Model(ModelKey),
    Skin(u64),
}

enum Delivery {
    Model(ModelKey, Box<Model>, [[f32; 4]; ELEVATIONS]),
    Skin(u64, Skin),
}

/// A model on the GPU.
#[derive(Clone)]
pub struct PooledModel {
    pub bounds: Bounds,
    pub extents: [[f32; 4]; ELEVATIONS],
    /// `Mesh` in `cull.wgsl`.
    pub levels: [[u32; 4]; LEVELS],
    pub stems: usize,
    pub thinned: bool,
    vertices: Range<usize>,
    indices: Range<usize>,
}

pub struct Nursery {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub meshes: wgpu::Buffer,
    pub sheets: wgpu::TextureView,
    pub barks: wgpu::TextureView,
    /// Counts the frames of every stage.
    pub now: u64,
    models: Slots<ModelKey, PooledModel>,
    skins: Slots<u64, ()>,
    vertex_room: Room,
    index_room: Room,
    ordered: HashSet<Order>,
    /// When a pool was last found full. Nothing more is ordered for a while after.
    full_at: Option<u64>,
    sender: Sender<Delivery>,
    receiver: Receiver<Delivery>,
}

impl Nursery {
    pub fn new(gpu: &Gpu) -> Self {
        let (sender, receiver) = channel();
        let skins = |label, [width, height]: [u32; 2]| {
            gpu.texture(
                label,
                [width, height, SKINS, MIPS],
                TextureFormat::Rgba8UnormSrgb,
                TextureUsages::COPY_DST,
            )
        };
        Self {
            vertices: gpu.buffer(
                "plant vertices",
                VERTICES * size_of::<Vertex>(),
                BufferUsages::VERTEX,
            ),
            indices: gpu.buffer("plant indices", INDICES * 4, BufferUsages::INDEX),
            meshes: gpu.buffer(
                "meshes",
                MODELS as usize * LEVELS * 16,
                BufferUsages::STORAGE,
            ),
            sheets: skins("sheets", SHEET),
            barks: skins("barks", [BARK_SIDE; 2]),
            now: 1,
            models: Slots::new(MODELS),
            skins: Slots::new(SKINS),
            vertex_room: Room::new(VERTICES),
            index_room: Room::new(INDICES),
            ordered: HashSet::new(),
            full_at: None,
            sender,
            receiver,
        }
    }

    /// Whether what is missing now will stay missing, for lack of room.
    pub fn is_full(&self) -> bool {
        self.full_at.is_some_and(|frame| self.now < frame + 120)
    }

    /// The model's number, once it has grown.
    pub fn model(&mut self, shape: &Shape, variant: u64) -> Option<(u32, &PooledModel)> {
        let key = ModelKey::new(shape, variant);
        if self.models.get(&key, self.now).is_none() {
            let individual = Individual {
                seed: shape.individual.seed.wrapping_add(variant),
                ..shape.individual
            };
            let kind = shape.kind.clone();
            self.order(Order::Model(key), move || {
                let model = Model::grow(&kind, individual);
                let extents = extents(&model);
                Delivery::Model(key, Box::new(model), extents)
            });
        }
        self.models.get(&key, self.now)
    }

    /// The layer of the species' textures, once they are painted.
    pub fn skin(&mut self, shape: &Shape) -> Option<u32> {
        let layer = self
            .skins
            .get(&shape.kind.skin_hash, self.now)
            .map(|(layer, ())| layer);
        if layer.is_none() {
            let kind = shape.kind.clone();
            self.order(Order::Skin(kind.skin_hash), move || {
                Delivery::Skin(kind.skin_hash, paint::skin(&kind))
            });
        }
        layer
    }

    fn order(&mut self, order: Order, make: impl FnOnce() -> Delivery + Send + 'static) {
        // Finished models wait in memory for their upload, so only so many are on order.
        if self.ordered.len() < 48 && !self.is_full() && self.ordered.insert(order) {
            let sender = self.sender.clone();
            rayon::spawn(move || drop(sender.send(make())));
        }
    }

    /// Uploads what the workers have finished.
    pub fn receive(&mut self, gpu: &Gpu, budget: &mut Budget) {
        while budget.has_room()
            && let Ok(delivery) = self.receiver.try_recv()
        {
            let stored = match delivery {
                Delivery::Model(key, model, extents) => {
                    self.ordered.remove(&Order::Model(key));
                    budget
                        .spend(size_of_val(&model.vertices[..]) + size_of_val(&model.indices[..]));
                    self.plant(gpu, key, &model, extents)
                }
                Delivery::Skin(key, skin) => {
                    self.ordered.remove(&Order::Skin(key));
                    budget.spend(
                        skin.sheet
                            .iter()
                            .chain(&skin.bark)
                            .map(|mip| mip.len() * 4)
                            .sum(),
                    );
                    self.skins.insert(key, (), self.now).map(|layer| {
                        gpu.write_mips(&self.sheets, layer, &skin.sheet);
                        gpu.write_mips(&self.barks, layer, &skin.bark);
                    })
                }
            };
            if stored.is_none() {
                self.full_at = Some(self.now);
                report_full("plant models");
            }
        }
    }

    fn plant(
        &mut self,
        gpu: &Gpu,
        key: ModelKey,
        model: &Model,
        extents: [[f32; 4]; ELEVATIONS],
    ) -> Option<()> {
        let (vertices, indices) = loop {
            match (
                self.vertex_room.take(model.vertices.len()),
                self.index_room.take(model.indices.len()),
            ) {
                (Some(vertices), Some(indices)) if !self.models.is_full() => {
                    break (vertices, indices);
                }
                (vertices, indices) => {
                    self.release(vertices.unwrap_or_default(), indices.unwrap_or_default())
                }
            }
            let evicted = self.models.evict(self.now - 1)?;
            self.release(evicted.vertices, evicted.indices);
        };
        gpu.write(&self.vertices, vertices.start, &model.vertices);
        gpu.write(&self.indices, indices.start, &model.indices);
        let first = indices.start as u32;
        let levels = model.levels.each_ref().map(|level| {
            [
                first + level.wood.start,
                first + level.organs.start,
                first + level.organs.end,
                vertices.start as u32,
            ]
        });
        let bounds = Bounds {
            height: model.height(),
            radius: model.radius,
        };
        let planted = PooledModel {
            bounds,
            extents,
            levels,
            stems: model.stems,
            thinned: model.thinned,
            vertices,
            indices,
        };
        let number = self.models.insert(key, planted, self.now)?;
        gpu.write(&self.meshes, number as usize, &[levels]);
        Some(())
    }

    fn release(&mut self, vertices: Range<usize>, indices: Range<usize>) {
        self.vertex_room.give_back(vertices);
        self.index_room.give_back(indices);
    }

    pub fn vertex_layout() -> wgpu::VertexBufferLayout<'static> {
        const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm16x2, 3 => Uint8x4];
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &ATTRIBUTES,
        }
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}
