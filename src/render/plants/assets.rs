//! Finds the models, textures and impostor for each shape of a scene, and orders what is missing.

use super::extents::BAKED_LEVEL;
use super::impostor_atlas::{ImpostorAtlas, ImpostorKey};
use super::mesh_pool::MeshPool;
use super::near_pool::{NearPool, PooledKit, Supply};
use super::needs::{Need, needs};
use super::painter::Painter;
use super::pooled_model::PooledModel;
use super::records::{MOST_IMPOSTORS, NONE, ShapeRecord};
use crate::botany::mesh::LEVELS;
use crate::botany::paint;
use crate::render::frame::SharedTextures;
use crate::render::gpu::{Gpu, UploadBudget};
use crate::render::preset::{Preset, detail_factor};
use crate::scene::plants::{Shape, VARIANTS};
use crate::scene::{Scene, Setting};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// What one bake counts as in a frame's upload budget.
const BAKE_BYTES: usize = 2 << 20;
/// So many of the pool's textures are left free of baking, for the plants that come near next.
const SPARE_SKINS: u32 = 4;
/// So many impostors are left free of sports, for the plain shapes that come into view next.
const SPARE_IMPOSTORS: usize = 12;

pub struct PlantAssets {
    meshes: MeshPool,
    near: NearPool,
    impostors: ImpostorAtlas,
    /// The textures that this frame has asked for. Species that are only far off take turns with
    /// the rest of the room.
    skins_in_use: HashSet<u64>,
    most_skins_in_use: usize,
}

impl PlantAssets {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        let meshes = MeshPool::new(gpu, preset, shared);
        Self {
            near: NearPool::new(gpu, preset, shared, &meshes.skins()),
            meshes,
            impostors: ImpostorAtlas::new(gpu, preset, shared),
            skins_in_use: HashSet::new(),
            most_skins_in_use: 0,
        }
    }

    pub(super) fn meshes(&self) -> &MeshPool {
        &self.meshes
    }

    pub(super) fn near(&self) -> &NearPool {
        &self.near
    }

    /// The nearest level of the model that a variant is drawn with.
    pub(super) fn near_kit(
        &mut self,
        shape: &Shape,
        variant: u32,
        preset: &Preset,
    ) -> Supply<Arc<PooledKit>> {
        self.near.kit(
            shape,
            individual_for(variant, shape, preset),
            self.meshes.now(),
        )
    }

    pub(super) fn fine_bark(&mut self, shape: &Shape) -> Supply<u32> {
        self.near.bark(shape, self.meshes.now())
    }

    pub(super) fn impostors(&self) -> &ImpostorAtlas {
        &self.impostors
    }

    /// Counts the frames of every viewport.
    pub fn now(&self) -> u64 {
        self.meshes.now()
    }

    /// What was last used before the frame that has just ended may now be evicted.
    pub fn next_frame(&mut self) {
        self.meshes.next_frame();
    }

    /// Uploads what the workers have finished.
    pub fn receive(&mut self, gpu: &Gpu, budget: &mut UploadBudget) {
        self.meshes.receive(gpu, budget);
        self.near.bind(gpu, &self.meshes.skins());
        self.near.receive(gpu, budget, self.meshes.now());
    }

    pub fn take_painted(&mut self, painter: &Painter) {
        self.meshes.take_painted(painter);
    }

    /// A shape's first model and the layer of its textures, once both are there.
    pub fn first_model(&mut self, shape: &Shape, finest: usize) -> Option<(PooledModel, u32)> {
        let skin = self.meshes.skin(shape);
        let model = self.meshes.model(shape, 0, finest);
        let model = model.filter(|(_, model)| model.has(finest));
        model.map(|(_, model)| model.clone()).zip(skin)
    }

    /// Has a shape's textures painted on all cores, unless they are there or on their way.
    pub fn hurry_skin(&mut self, shape: &Shape) {
        self.meshes.skin_by(shape, paint::skin_at_once);
    }

    /// A record for each of the scene's shapes, with as much as is there to draw it with.
    pub fn shape_table(
        &mut self,
        gpu: &Gpu,
        (scene, size): (&Scene, [u32; 2]),
        preset: &Preset,
        budget: &mut UploadBudget,
    ) -> Vec<ShapeRecord> {
        let mut table = vec![ShapeRecord::absent(); scene.shapes.len()];
        let mut of_species = HashMap::new();
        self.skins_in_use.clear();
        let needs = needs(
            scene,
            preset,
            detail_factor(size[1], scene.camera.field_of_view),
        );
        for need in &needs {
            let shape = &scene.shapes[need.shape];
            let record = &mut table[need.shape];
            let living = of_species
                .entry(Arc::as_ptr(&shape.kind))
                .or_insert_with(|| ShapeRecord::new(scene, shape));
            *record = living.of_shape(shape);
            self.add_models(record, shape, need, preset, budget);
        }
        // However many the meshes take, one species can be baked.
        self.most_skins_in_use =
            (self.skins_in_use.len() + 1).max((self.meshes.skin_layers() - SPARE_SKINS) as usize);
        self.add_impostors(gpu, scene, preset, &needs, &mut table, budget);

        for need in &needs {
            if let Some(host) = scene.shapes[need.shape].host {
                table[need.shape] = table[need.shape].on_host(&table[usize::from(host)]);
            }
        }
        table
    }

    /// Sports get the room that plain shapes leave, the nearest first. The rest borrow, as does
    /// one whose own is not baked yet.
    fn add_impostors(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        preset: &Preset,
        needs: &[Need],
        table: &mut [ShapeRecord],
        budget: &mut UploadBudget,
    ) {
        let has_impostor = |need: &&Need| match &scene.setting {
            Setting::Outdoors(_) => table[need.shape].is_mesh_only == 0,
            Setting::Studio(studio) => studio.level as usize == LEVELS,
        };
        let needs: Vec<&Need> = needs.iter().filter(has_impostor).collect();
        let plain_of = |shape: usize| {
            let sport = scene.shapes[shape].sport.as_ref();
            sport.map_or(shape, |sport| sport.plain.into())
        };
        let mut plain_shapes: Vec<_> = needs.iter().map(|need| plain_of(need.shape)).collect();
        plain_shapes.sort_unstable();
        plain_shapes.dedup();
        let mut in_use: HashSet<_> = plain_shapes
            .iter()
            .map(|&plain| ImpostorKey::new(&scene.shapes[plain]))
            .collect();
        let mut borrowers = Vec::new();
        let mut is_supplied = vec![false; table.len()];
        for need in needs {
            let shape = &scene.shapes[need.shape];
            if let Some(sport) = &shape.sport {
                let is_far = sport.is_wild && need.nearest_m >= preset.wild_sport_m;
                let has_room = in_use.len() + SPARE_IMPOSTORS < MOST_IMPOSTORS as usize;
                let key = ImpostorKey::new(shape);
                if is_far || !(has_room || in_use.contains(&key)) {
                    borrowers.push(need.shape);
                    continue;
                }
                in_use.insert(key);
            }
            self.add_impostor(gpu, &mut table[need.shape], shape, budget);
            is_supplied[need.shape] = true;
            if shape.sport.is_some() && table[need.shape].impostor == NONE {
                borrowers.push(need.shape);
            }
        }
        for borrower in borrowers {
            let number = plain_of(borrower);
            let plain = &scene.shapes[number];
            if !std::mem::replace(&mut is_supplied[number], true) {
                table[number] = ShapeRecord::new(scene, plain).of_shape(plain);
                self.add_impostor(gpu, &mut table[number], plain, budget);
            }
            let scale = scene.shapes[borrower].kind.about.height / plain.kind.about.height;
            table[borrower] = table[borrower].with_impostor_of(&table[number], scale);
        }
    }

    /// Until a variant has grown, another stands in for it.
    fn add_models(
        &mut self,
        record: &mut ShapeRecord,
        shape: &Shape,
        need: &Need,
        preset: &Preset,
        budget: &mut UploadBudget,
    ) {
        let individual = |variant| individual_for(variant, shape, preset);
        for variant in (0..VARIANTS).filter(|&variant| need.variants.contains(variant)) {
            self.skins_in_use.insert(shape.painted().skin_hash);
            let skin = self.meshes.skin(shape);
            let finest = usize::from(need.finest[variant as usize]);
            let model = self.meshes.model(shape, individual(variant), finest);
            let is_ready = skin.is_some() && model.is_some_and(|(_, model)| model.has(finest));
            if let Some(((number, model), skin)) = model.zip(skin) {
                if record.models[0] == NONE {
                    *record = record.sized(model.bounds, model.extents);
                    record.models.fill(number);
                    record.skin = skin;
                }
                record.models[variant as usize] = number;
            }
            budget.count_wanted(is_ready || self.meshes.is_full());
        }
    }

    /// When the season has moved on, the old bake is shown until the new one is made.
    fn add_impostor(
        &mut self,
        gpu: &Gpu,
        record: &mut ShapeRecord,
        shape: &Shape,
        budget: &mut UploadBudget,
    ) {
        let key = ImpostorKey::new(shape);
        let now = self.meshes.now();
        let baked = self.impostors.number(&key, now);
        let is_current = baked.is_some_and(|(_, baked)| baked.season == record.coarse_season());
        let is_settled = is_current || self.try_to_bake(gpu, record, shape, budget);
        budget.count_wanted(is_settled);
        if let Some((number, baked)) = self.impostors.number(&key, now) {
            *record = record.sized(baked.bounds, baked.extents);
            record.impostor = number;
            record.baked_leaves = baked.leaves;
        }
    }

    /// Returns false if it is worth trying again in another frame.
    fn try_to_bake(
        &mut self,
        gpu: &Gpu,
        record: &ShapeRecord,
        shape: &Shape,
        budget: &mut UploadBudget,
    ) -> bool {
        let skin_hash = shape.painted().skin_hash;
        let has_room = self.skins_in_use.len() < self.most_skins_in_use;
        if !has_room && !self.skins_in_use.contains(&skin_hash) {
            return self.meshes.is_full();
        }
        self.skins_in_use.insert(skin_hash);
        let Some((model, skin)) = self.first_model(shape, BAKED_LEVEL) else {
            return self.meshes.is_full();
        };
        if !budget.has_room() {
            return false;
        }
        let shown = ShapeRecord {
            skin,
            ..record.sized(model.bounds, model.extents)
        };
        let key = ImpostorKey::new(shape);
        if self.impostors.bake(gpu, &self.meshes, key, &model, shown) {
            budget.spend(BAKE_BYTES);
        }
        true
    }
}

/// Which of its different individuals a shape has for a variant.
fn individual_for(variant: u32, shape: &Shape, preset: &Preset) -> u64 {
    u64::from(variant) % shape.variants.min(preset.variants)
}
