//! The table that tells the shaders, for each shape in a scene, which models, textures and impostor
//! to draw it with, and what the season does to it. Filling it in is what orders those things.

use super::gpu::Gpu;
use super::impostors::{ELEVATIONS, Impostors};
use super::nursery::{ModelKey, Nursery};
use super::pool::Budget;
use super::program::Named;
use super::scene::{Scene, Subject};
use crate::botany::life::Stage;
use crate::botany::mesh::LEVELS;
use crate::botany::species::Habit;
use crate::ecology::Storey;
use crate::stream::distance_to;
use crate::stream::stand::Shape;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub const NONE: u32 = u32::MAX;
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// Variants are grown for stands this near, well before their meshes are needed.
const VARIANTS_M: f64 = 200.0;

/// `Shape` in `plant_types.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ShapeRecord {
    pub(super) models: [u32; 4],
    pub(super) extents: [[f32; 4]; ELEVATIONS],
    pub(super) spring: [f32; 4],
    pub(super) autumn: [f32; 4],
    pub(super) young: [f32; 4],
    pub(super) season: [f32; 4],
    pub(super) height: f32,
    pub(super) radius: f32,
    pub(super) sway: f32,
    pub(super) translucency: f32,
    pub(super) skin: u32,
    pub(super) impostor: u32,
    pub(super) storey: u32,
    pub(super) lies: u32,
}

impl ShapeRecord {
    /// Of a shape that is not drawn.
    fn absent() -> Self {
        Self { models: [NONE; 4], impostor: NONE, ..Self::zeroed() }
    }
}

pub struct Table {
    pub records: Vec<ShapeRecord>,
    /// One more than the highest model in use.
    pub models: u32,
}

/// What is needed to get a shape ready.
pub struct Supplier<'a> {
    pub gpu: &'a Gpu,
    pub nursery: &'a mut Nursery,
    pub impostors: &'a mut Impostors,
    pub samplers: &'a Named<'a>,
    pub budget: &'a mut Budget,
    pub most_variants: u64,
}

impl Supplier<'_> {
    pub fn table(&mut self, scene: &Scene) -> Table {
        let shapes = scene.shapes();
        let mut nearest = vec![f64::MAX; shapes.len()];
        for stand in scene.stands() {
            let distance = distance_to(scene.camera.ground(), stand.key.corner(), stand.key.size_m());
            stand
                .shapes
                .iter()
                .for_each(|&shape| nearest[usize::from(shape)] = nearest[usize::from(shape)].min(distance));
        }
        // The nearest are ordered first, and every shape's first model before any variant.
        let mut wanted: Vec<_> = (0..shapes.len()).filter(|&index| nearest[index] < f64::MAX).collect();
        wanted.sort_by(|&a, &b| nearest[a].total_cmp(&nearest[b]));
        let mut records = vec![ShapeRecord::absent(); shapes.len()];
        for &index in &wanted {
            records[index] = self.record(scene, &shapes[index]).unwrap_or_else(ShapeRecord::absent);
        }
        for &index in wanted.iter().filter(|&&index| nearest[index] < VARIANTS_M) {
            let (record, variants) = (&mut records[index], shapes[index].variants.min(self.most_variants));
            for variant in 1..variants {
                let model = self.nursery.model(&shapes[index], variant).map(|(number, _)| number);
                self.budget.note(model.is_some() || self.nursery.is_full());
                if let Some(model) = model.filter(|_| record.models[0] != NONE) {
                    record
                        .models
                        .iter_mut()
                        .skip(variant as usize)
                        .step_by(variants as usize)
                        .for_each(|slot| *slot = model);
                }
            }
        }
        let highest = wanted.iter().flat_map(|&index| records[index].models).filter(|&model| model != NONE).max();
        Table { records, models: highest.map_or(0, |model| model + 1) }
    }

    fn record(&mut self, scene: &Scene, shape: &Shape) -> Option<ShapeRecord> {
        let (species, skin) = (&shape.kind, self.nursery.skin(shape));
        let ready = self.nursery.model(shape, 0).map(|(number, model)| (number, model.clone())).zip(skin);
        self.budget.note(ready.is_some() || self.nursery.is_full());
        let Some(((number, model), skin)) = ready else {
            self.budget.note(self.nursery.is_full());
            return None;
        };
        let (now, stage) = (species.phenology(scene.calendar.month), species.stage(shape.individual.age));
        let brightness = |colour: Vec3| colour.dot(LUMA).max(1e-3);
        let summer = brightness(species.leaf.colour.linear());
        let bark = brightness(species.bark.colour.linear().lerp(species.bark.mark_colour.linear(), 0.25)) * 0.9;
        let withered = now.autumn * f32::from(species.foliage.habit == Habit::DiesBack);
        let mut record = ShapeRecord {
            models: [number; 4],
            extents: model.extents,
            spring: (species.leaf.spring_colour.linear() / summer).extend(now.fresh).into(),
            autumn: (species.leaf.autumn_colour.linear() / summer).extend(now.autumn).into(),
            young: species
                .bark
                .young_colour
                .linear()
                .lerp(species.leaf.autumn_colour.linear() * 0.7, withered)
                .extend(bark)
                .into(),
            season: [now.leaves, now.flowers, now.fruit, now.stature],
            height: model.bounds.height,
            radius: model.bounds.radius,
            sway: if stage == Stage::Living { species.crown.sway } else { 0.0 },
            translucency: species.leaf.translucency,
            skin,
            impostor: NONE,
            storey: Storey::of(species) as u32,
            lies: u32::from(stage == Stage::Log),
        };
        let needs_impostor = match scene.subject {
            Subject::World(_) => stage != Stage::Log,
            Subject::Specimen(specimen, _) => specimen.level as usize == LEVELS,
        };
        let mut settled = true;
        if needs_impostor {
            let thirds = [now.leaves, now.flowers, now.fruit].map(|share| (share * 3.0).round() as u8);
            let key = (ModelKey::new(shape, 0), thirds);
            let baked = match self.impostors.layer(&key, self.nursery.now) {
                None => self.impostors.bake(self.gpu, self.nursery, self.samplers, self.budget, key, (&model, &record)),
                layer => Ok(layer),
            };
            settled = baked != Ok(None);
            record.impostor = baked.ok().flatten().unwrap_or(NONE);
        }
        self.budget.note(settled);
        Some(record)
    }
}
