//! Finds the models, textures and impostor for each shape of a scene, and orders what is missing.

use super::impostor_atlas::ImpostorAtlas;
use super::mesh_pool::{MeshPool, ModelKey, PooledModel};
use super::records::{NONE, ShapeRecord};
use crate::botany::mesh::LEVELS;
use crate::render::frame::SharedTextures;
use crate::render::gpu::{Gpu, UploadBudget};
use crate::render::preset::Preset;
use crate::scene::plants::{Shape, VARIANTS, Variants};
use crate::scene::{Scene, Setting};
use std::collections::HashMap;
use std::sync::Arc;

/// Models are grown for plants this much farther off than their meshes are drawn, to be in time.
const LEAD_M: f32 = 70.0;
/// What one bake counts as in a frame's upload budget.
const BAKE_BYTES: usize = 2 << 20;

pub struct PlantAssets {
    meshes: MeshPool,
    impostors: ImpostorAtlas,
}

/// What a scene asks of one of its shapes.
#[derive(Clone, Copy)]
struct Need {
    shape: usize,
    nearest_m: f64,
    /// Those that are near enough for a mesh.
    variants: Variants,
}

impl PlantAssets {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        Self {
            meshes: MeshPool::new(gpu),
            impostors: ImpostorAtlas::new(gpu, preset, shared),
        }
    }

    pub(super) fn meshes(&self) -> &MeshPool {
        &self.meshes
    }

    pub(super) fn impostors(&self) -> &ImpostorAtlas {
        &self.impostors
    }

    /// What was last used before the frame that has just ended may now be evicted.
    pub fn next_frame(&mut self) {
        self.meshes.next_frame();
    }

    /// Uploads what the workers have finished.
    pub fn receive(&mut self, gpu: &Gpu, budget: &mut UploadBudget) {
        self.meshes.receive(gpu, budget);
    }

    /// A shape's first model and the layer of its textures, once both are there.
    pub fn first_model(&mut self, shape: &Shape) -> Option<(PooledModel, u32)> {
        let skin = self.meshes.skin(shape);
        let model = self.meshes.model(shape, 0);
        model.map(|(_, model)| model.clone()).zip(skin)
    }

    /// A record for each of the scene's shapes, with as much as is there to draw it with.
    pub fn shape_table(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        preset: &Preset,
        budget: &mut UploadBudget,
    ) -> Vec<ShapeRecord> {
        let mut table = vec![ShapeRecord::absent(); scene.shapes.len()];
        let mut of_species = HashMap::new();
        for need in needs(scene, preset) {
            let shape = &scene.shapes[need.shape];
            let record = &mut table[need.shape];
            let living = of_species
                .entry(Arc::as_ptr(&shape.kind))
                .or_insert_with(|| ShapeRecord::new(scene, &shape.kind));
            *record = living.at_stage(shape.kind.stage(shape.individual.age));
            self.add_models(record, shape, need.variants, preset, budget);
            let needs_impostor = match &scene.setting {
                Setting::Outdoors(_) => record.is_log == 0,
                Setting::Studio(studio) => studio.level as usize == LEVELS,
            };
            if needs_impostor {
                self.add_impostor(gpu, record, shape, budget);
            }
        }
        table
    }

    /// Until a variant has grown, another stands in for it.
    fn add_models(
        &mut self,
        record: &mut ShapeRecord,
        shape: &Shape,
        wanted: Variants,
        preset: &Preset,
        budget: &mut UploadBudget,
    ) {
        let different = shape.variants.min(preset.variants);
        for variant in (0..VARIANTS).filter(|&variant| wanted.contains(variant)) {
            let skin = self.meshes.skin(shape);
            let model = self.meshes.model(shape, u64::from(variant) % different);
            let is_ready = skin.is_some() && model.is_some();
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
        let key = ModelKey::new(shape, 0);
        let now = self.meshes.now();
        let baked = self.impostors.layer(&key, now);
        let is_current = baked.is_some_and(|(_, baked)| baked.season == record.coarse_season());
        let is_settled = is_current || self.try_to_bake(gpu, record, shape, budget);
        budget.count_wanted(is_settled);
        if let Some((layer, baked)) = self.impostors.layer(&key, now) {
            *record = record.sized(baked.bounds, baked.extents);
            record.impostor = layer;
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
        let Some((model, skin)) = self.first_model(shape) else {
            return self.meshes.is_full();
        };
        if !budget.has_room() {
            return false;
        }
        let shown = ShapeRecord {
            skin,
            ..record.sized(model.bounds, model.extents)
        };
        let key = ModelKey::new(shape, 0);
        if self.impostors.bake(gpu, &self.meshes, key, &model, shown) {
            budget.spend(BAKE_BYTES);
        }
        true
    }
}

/// For each shape that any stand uses, the nearest first.
fn needs(scene: &Scene, preset: &Preset) -> Vec<Need> {
    let camera = scene.camera.ground();
    let meshes_m = match &scene.setting {
        Setting::Outdoors(_) => f64::from(preset.level_ends_m[LEVELS - 1] + LEAD_M),
        Setting::Studio(_) => f64::MAX,
    };
    let unused = |shape| Need {
        shape,
        nearest_m: f64::MAX,
        variants: Variants::default(),
    };
    let mut needs: Vec<_> = (0..scene.shapes.len()).map(unused).collect();
    for stand in &scene.stands {
        let distance_m = stand.key.distance_from(camera);
        let near_parts = if distance_m < meshes_m {
            stand.key.parts_near(camera, meshes_m)
        } else {
            Variants::default()
        };
        for &(shape, variants) in stand.shapes() {
            let need = &mut needs[usize::from(shape)];
            need.nearest_m = need.nearest_m.min(distance_m);
            need.variants.add(variants, near_parts);
        }
    }
    needs.retain(|need| need.nearest_m < f64::MAX);
    needs.sort_by(|a, b| a.nearest_m.total_cmp(&b.nearest_m));
    needs
}
