//! Grows near models and paints fine bark on workers, and keeps them on the GPU until their room is
//! needed.

use super::geometry::{Geometry, Place, Room};
use super::mesh_pool::SkinBindings;
use super::painted_layers::PaintedLayers;
use super::pooled_model::ModelKey;
use crate::botany::mesh::{NearModel, NearPiece, Placement};
use crate::botany::paint::{self, FINE_BARK_SIDE};
use crate::render::compression::Texels;
use crate::render::frame::SharedTextures;
use crate::render::gpu::{BindGroup, Gpu, LruSlots, UploadBudget};
use crate::render::preset::Preset;
use crate::scene::plants::Shape;
use glam::Vec3;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

const MODELS: u32 = 96;
/// Placements that follow one another lie close together, so this many are passed over at a time.
pub const RUN: usize = 32;
/// The pool starts with this share of the most room that it may take.
const FIRST_SHARE: f32 = 0.3;
const INDICES_PER_VERTEX: usize = 4;
/// More would keep the workers from the ground and the stands.
const MOST_ORDERS: usize = 3;
/// After something has found no room, no more of its kind is ordered for this long.
const FULL_FRAMES: u64 = 240;

/// A near model on the GPU.
#[derive(Clone)]
pub struct PooledKit {
    /// Their ranges count from its own first index.
    pub pieces: Vec<NearPiece>,
    pub placements: Vec<Placement>,
    /// The middle and the radius of each [`RUN`] of those.
    pub runs: Vec<(Vec3, f32)>,
    pub has_bark: bool,
    pub place: Place,
}

/// What has come of asking for something.
pub enum Supply<T> {
    Ready(T),
    Coming,
    /// There is no room for it, and the ordinary level does instead.
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    Kit(ModelKey),
    Bark(u64),
}

enum Delivery {
    Kit(ModelKey, Box<NearModel>),
    Bark(u64, Vec<Vec<[u8; 4]>>),
}

pub struct NearPool {
    geometry: Geometry,
    most_vertices: usize,
    fine_barks: PaintedLayers,
    fine_group: BindGroup<SkinBindings>,
    /// Those that the group has.
    sheets: wgpu::TextureView,
    kits: LruSlots<ModelKey, Arc<PooledKit>>,
    barks: LruSlots<u64, ()>,
    ordered: HashSet<Order>,
    /// The frames before which no kit, and no bark, is ordered.
    kits_full_until: u64,
    barks_full_until: u64,
    sender: Sender<Delivery>,
    receiver: Receiver<Delivery>,
}

impl NearPool {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures, skins: &SkinBindings) -> Self {
        let compression = preset.compresses_skins.then_some(Texels::Opaque);
        let size = ([FINE_BARK_SIDE; 2], 0);
        let fine_barks = PaintedLayers::new(
            gpu,
            shared,
            "fine barks",
            size,
            preset.fine_barks,
            compression,
        );
        let barks = fine_barks.view.clone();
        let vertices = (preset.near_vertices as f32 * FIRST_SHARE) as usize;
        let indices = vertices * INDICES_PER_VERTEX;
        let (sender, receiver) = channel();
        Self {
            geometry: Geometry::new(gpu, Room { vertices, indices }),
            most_vertices: preset.near_vertices,
            fine_barks,
            fine_group: BindGroup::new(gpu, skins.with_barks(barks)),
            sheets: skins.sheets().clone(),
            kits: LruSlots::new(MODELS),
            barks: LruSlots::new(preset.fine_barks),
            ordered: HashSet::new(),
            kits_full_until: 0,
            barks_full_until: 0,
            sender,
            receiver,
        }
    }

    /// For when the textures of the ordinary meshes may have been replaced.
    pub fn bind(&mut self, gpu: &Gpu, skins: &SkinBindings) {
        if self.sheets != *skins.sheets() {
            self.sheets = skins.sheets().clone();
            self.fine_group = BindGroup::new(gpu, skins.with_barks(self.fine_barks.view.clone()));
        }
    }

    pub fn kit(&mut self, shape: &Shape, variant: u64, now: u64) -> Supply<Arc<PooledKit>> {
        let key = ModelKey::new(shape, variant);
        if let Some((_, kit)) = self.kits.get(&key, now) {
            return Supply::Ready(kit.clone());
        }
        if now < self.kits_full_until {
            return Supply::Refused;
        }
        let shape = shape.variant(variant);
        self.order(Order::Kit(key), move || {
            let model = NearModel::grow_on(&shape.kind, shape.individual, shape.support.as_ref());
            Delivery::Kit(key, Box::new(model))
        });
        Supply::Coming
    }

    /// Its layer among the fine barks.
    pub fn bark(&mut self, shape: &Shape, now: u64) -> Supply<u32> {
        let key = shape.kind.bark_hash;
        if let Some((layer, ())) = self.barks.get(&key, now) {
            return Supply::Ready(layer);
        }
        if now < self.barks_full_until {
            return Supply::Refused;
        }
        let kind = shape.kind.clone();
        self.order(Order::Bark(key), move || {
            Delivery::Bark(key, paint::bark_mips(&kind, FINE_BARK_SIDE))
        });
        Supply::Coming
    }

    /// Uploads what the workers have finished.
    pub fn receive(&mut self, gpu: &Gpu, budget: &mut UploadBudget, now: u64) {
        while budget.has_room()
            && let Ok(delivery) = self.receiver.try_recv()
        {
            match delivery {
                Delivery::Kit(key, model) => {
                    self.ordered.remove(&Order::Kit(key));
                    budget.spend(Room::of(&model.vertices, &model.indices).bytes());
                    if self.store_kit(gpu, key, *model, now).is_none() {
                        self.kits_full_until = now + FULL_FRAMES;
                    }
                }
                Delivery::Bark(key, mips) => {
                    self.ordered.remove(&Order::Bark(key));
                    budget.spend(size_of_val(mips[0].as_slice()));
                    match self.barks.insert(key, (), now) {
                        Some(layer) => self.fine_barks.store(gpu, layer, &mips),
                        None => self.barks_full_until = now + FULL_FRAMES,
                    }
                }
            }
        }
    }

    /// The ordinary sheets, with the fine barks.
    pub(super) fn fine_group(&self) -> &BindGroup<SkinBindings> {
        &self.fine_group
    }

    pub(super) fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        self.geometry.set_buffers(pass);
    }

    fn order(&mut self, order: Order, make: impl FnOnce() -> Delivery + Send + 'static) {
        if self.ordered.len() < MOST_ORDERS && self.ordered.insert(order) {
            let sender = self.sender.clone();
            rayon::spawn(move || drop(sender.send(make())));
        }
    }

    fn store_kit(&mut self, gpu: &Gpu, key: ModelKey, model: NearModel, now: u64) -> Option<()> {
        let kit = PooledKit {
            place: self.store_geometry(gpu, &model, now)?,
            runs: model.placements.chunks(RUN).map(bounding_sphere).collect(),
            pieces: model.pieces,
            placements: model.placements,
            has_bark: model.has_bark,
        };
        self.kits.insert(key, Arc::new(kit), now).map(drop)
    }

    /// Evicts kits until there is a slot and a gap. If all are in use, the pool grows.
    fn store_geometry(&mut self, gpu: &Gpu, model: &NearModel, now: u64) -> Option<Place> {
        let (vertices, indices) = (&model.vertices, &model.indices);
        loop {
            if !self.kits.is_full()
                && let Some(place) = self.geometry.store(gpu, vertices, indices)
            {
                return Some(place);
            }
            if let Some(evicted) = self.kits.evict(now - 1) {
                self.geometry.free(evicted.place.clone());
            } else if self.kits.is_full() || !self.repack(gpu, Room::of(vertices, indices)) {
                return None;
            }
        }
    }

    fn repack(&mut self, gpu: &Gpu, more: Room) -> bool {
        let kits = self.kits.values_mut();
        let places = kits.map(|(_, kit)| &mut Arc::make_mut(kit).place);
        self.geometry.repack(gpu, places, more, self.most_vertices)
    }
}

fn bounding_sphere(placements: &[Placement]) -> (Vec3, f32) {
    let middle = placements
        .iter()
        .map(|placement| placement.middle)
        .sum::<Vec3>()
        / placements.len() as f32;
    let reach = |placement: &Placement| placement.middle.distance(middle) + placement.radius;
    (middle, placements.iter().map(reach).fold(0.0, f32::max))
}
