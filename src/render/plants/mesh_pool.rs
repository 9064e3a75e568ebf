//! Grows models and paints textures on workers as they are asked for, and keeps them on the GPU
//! until their room is needed. A pool that is full of what is in use grows, up to a limit, so that
//! only rich country or a garden of many varieties pays for the room that it takes.

use super::model_store::{MeshTableBindings, ModelStore};
use super::painted_layers::PaintedLayers;
use super::painter::Painter;
use super::pooled_model::{GrownModel, ModelKey, PooledModel};
use crate::botany::mesh::Model;
use crate::botany::paint::{self, BARK_SIDE, SHEET, Skin};
use crate::botany::species::Species;
use crate::render::compression::Texels;
use crate::render::frame::SharedTextures;
use crate::render::gpu::{BindGroup, Gpu, LruSlots, UploadBudget, bindings, report_full};
use crate::render::preset::Preset;
use crate::scene::plants::Shape;
use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Finished models wait in memory for their upload, so only so many are on order.
const MOST_MODEL_ORDERS: usize = 64;
/// Textures take far more room and time, so of those there is one for each worker, and so many more.
const SPARE_SKIN_ORDERS: usize = 2;
/// Wild sports are met all the time, and must leave the workers free for the land.
const MOST_WILD_SPORT_ORDERS: usize = 1;
/// After a pool is found full, nothing more is ordered for this long.
const FULL_FRAMES: u64 = 120;
/// How often a delivery tries for room before the pool counts as full. Frames would not do, since
/// none may be drawn until it has come.
const TRIES: u64 = 4;
/// The pool of textures grows by so many at a time.
const MORE_SKINS: u32 = 4;
const MOST_SKINS: u32 = 132;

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    Model(ModelKey),
    Skin(u64),
}

enum Delivery {
    Model(ModelKey, GrownModel),
    Skin(u64, Skin),
}

pub struct MeshPool {
    models: ModelStore,
    sheets: PaintedLayers,
    barks: PaintedLayers,
    skin_group: BindGroup<SkinBindings>,
    /// Counts the frames of every viewport.
    now: u64,
    skins: LruSlots<u64, ()>,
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
        let skin_layers = |label, size, texels| {
            let compression = preset.compresses_skins.then_some(texels);
            PaintedLayers::new(gpu, shared, label, size, preset.skins, compression)
        };
        let sheet = (SHEET, preset.skipped_sheet_mips);
        let sheets = skin_layers("sheets", sheet, Texels::CutOut);
        let barks = skin_layers("barks", ([BARK_SIDE; 2], 0), Texels::Opaque);
        let (sender, receiver) = channel();
        Self {
            models: ModelStore::new(gpu, preset.plant_vertices),
            skin_group: BindGroup::new(gpu, SkinBindings::of(&sheets, &barks)),
            sheets,
            barks,
            now: 1,
            skins: LruSlots::new(preset.skins),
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

    /// The model and its number, once it has grown. It may yet lack the `finest` level wanted.
    pub fn model(
        &mut self,
        shape: &Shape,
        variant: u64,
        finest: usize,
    ) -> Option<(u32, &PooledModel)> {
        let key = ModelKey::new(shape, variant);
        let held = self.models.get(&key, finest, self.now);
        if !held.is_some_and(|(_, model)| model.has(finest)) {
            let one = shape.variant(variant);
            self.order(Order::Model(key), shape, move || {
                let model = Model::grow_on(&one.kind, one.individual, one.support.as_ref());
                Delivery::Model(key, GrownModel::new(&model, finest))
            });
        }
        self.models.get(&key, finest, self.now)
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
                Delivery::Model(key, model) => (
                    Order::Model(*key),
                    model.room().bytes(),
                    self.models.store(gpu, *key, model, self.now),
                ),
                Delivery::Skin(key, skin) => {
                    let mips = skin.sheet.iter().chain(&skin.bark);
                    let bytes = mips.map(|mip| size_of_val(mip.as_slice())).sum();
                    (Order::Skin(*key), bytes, self.store_skin(gpu, *key, skin))
                }
            };
            if stored.is_some() {
                budget.spend(bytes);
            } else if !self.is_full() && (tries < TRIES || self.make_room_for(gpu, &delivery)) {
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

    /// For when all that the pool holds is in use. Returns whether it could.
    fn make_room_for(&mut self, gpu: &Gpu, delivery: &Delivery) -> bool {
        match delivery {
            Delivery::Skin(..) => self.add_skin_layers(gpu),
            Delivery::Model(_, model) => self.models.repack_for(gpu, model),
        }
    }

    fn add_skin_layers(&mut self, gpu: &Gpu) -> bool {
        let layers = self.skin_layers() + MORE_SKINS;
        if layers > MOST_SKINS {
            return false;
        }
        self.skins.grow_to(layers);
        self.sheets.grow_to(gpu, layers);
        self.barks.grow_to(gpu, layers);
        self.skin_group = BindGroup::new(gpu, self.skins());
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
        &self.models.table_group
    }

    pub fn skins(&self) -> SkinBindings {
        SkinBindings::of(&self.sheets, &self.barks)
    }

    pub fn skin_group(&self) -> &BindGroup<SkinBindings> {
        &self.skin_group
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        self.models.set_buffers(pass);
    }

    fn order(
        &mut self,
        order: Order,
        shape: &Shape,
        make: impl FnOnce() -> Delivery + Send + 'static,
    ) {
        let is_wild_sport = shape.sport.as_ref().is_some_and(|sport| sport.is_wild);
        let most_alike = match order {
            Order::Model(_) => MOST_MODEL_ORDERS,
            Order::Skin(_) => rayon::current_num_threads() + SPARE_SKIN_ORDERS,
        };
        let is_alike = |other: &&Order| discriminant(*other) == discriminant(&order);
        let must_wait = self.ordered.iter().filter(is_alike).count() >= most_alike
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
}
