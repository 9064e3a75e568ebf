//! The table that tells the shaders, for each shape in a scene, which models, textures and impostor
//! to draw it with, and what the season does to it. Filling it in is what orders those things.

use super::gpu::Gpu;
use super::impostors::{ELEVATIONS, Impostors};
use super::nursery::{ModelKey, Nursery};
use super::pool::Budget;
use super::program::Named;
use super::quality::Preset;
use crate::botany::life::Stage;
use crate::botany::mesh::LEVELS;
use crate::botany::species::Habit;
use crate::scene::{Scene, Setting};

use crate::scene::distance_to;
use crate::scene::plants::{Shape, Variants};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub const NONE: u32 = u32::MAX;
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// Models are grown for plants this much farther off than their meshes are drawn, to be there in time.
const LEAD_M: f32 = 70.0;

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
    pub(super) spare: u32,
    pub(super) lies: u32,
}

impl ShapeRecord {
    /// Of a shape that is not drawn.
    fn absent() -> Self {
        Self {
            models: [NONE; 4],
            impostor: NONE,
            ..Self::zeroed()
        }
    }

    /// Of a shape in the scene's season, with nothing yet to draw it with.
    fn new(scene: &Scene, shape: &Shape) -> Self {
        let species = &shape.kind;
        let (now, stage) = (
            scene.phenology(species),
            species.stage(shape.individual.age),
        );
        let brightness = |colour: Vec3| colour.dot(LUMA).max(1e-3);
        let summer = brightness(species.leaf.colour.linear());
        let bark = brightness(
            species
                .bark
                .colour
                .linear()
                .lerp(species.bark.mark_colour.linear(), 0.25),
        ) * 0.9;
        let withered = now.autumn * f32::from(species.foliage.habit == Habit::DiesBack);
        let young = species
            .bark
            .young_colour
            .linear()
            .lerp(species.leaf.autumn_colour.linear() * 0.7, withered);
        Self {
            spring: (species.leaf.spring_colour.linear() / summer)
                .extend(now.fresh)
                .into(),
            autumn: (species.leaf.autumn_colour.linear() / summer)
                .extend(now.autumn)
                .into(),
            young: young.extend(bark).into(),
            season: [now.leaves, now.flowers, now.fruit, now.stature],
            sway: if stage == Stage::Living {
                species.crown.sway
            } else {
                0.0
            },
            translucency: species.leaf.translucency,

            lies: u32::from(stage == Stage::Log),
            ..Self::absent()
        }
    }

    fn sized(self, bounds: crate::scene::Bounds, extents: [[f32; 4]; ELEVATIONS]) -> Self {
        Self {
            height: bounds.height,
            radius: bounds.radius,
            extents,
            ..self
        }
    }

    /// The shares of leaves, flowers and fruit, as coarsely as an impostor follows them.
    pub fn thirds(&self) -> [u8; 3] {
        std::array::from_fn(|organ| (self.season[organ] * 3.0).round() as u8)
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
    pub preset: &'a Preset,
}

impl Supplier<'_> {
    pub fn table(&mut self, scene: &Scene) -> Table {
        let (shapes, camera) = (scene.shapes, scene.camera.ground());
        let meshes_m = match &scene.setting {
            Setting::Outdoors(_) => f64::from(self.preset.level_ends_m[LEVELS - 1] + LEAD_M),
            Setting::Studio(..) => f64::MAX,
        };
        // For each shape, how near it comes, and a bit for each variant that is near enough for a mesh.
        let mut needs = vec![(f64::MAX, Variants::default()); shapes.len()];
        for stand in scene.stands.clone() {
            let distance = distance_to(camera, stand.key.corner(), stand.key.size_m());
            let near = if distance < meshes_m {
                stand.key.parts_near(camera, meshes_m)
            } else {
                Variants::default()
            };
            for &(shape, parts) in stand.shapes() {
                let need = &mut needs[usize::from(shape)];
                need.0 = need.0.min(distance);
                need.1.add(parts, near);
            }
        }
        let mut wanted: Vec<_> = (0..shapes.len())
            .filter(|&index| needs[index].0 < f64::MAX)
            .collect();
        wanted.sort_by(|&a, &b| needs[a].0.total_cmp(&needs[b].0));
        let mut records = vec![ShapeRecord::absent(); shapes.len()];
        for &index in &wanted {
            let record = self.with_models(
                ShapeRecord::new(scene, &shapes[index]),
                &shapes[index],
                needs[index].1,
            );
            let needs_impostor = match &scene.setting {
                Setting::Outdoors(_) => record.lies == 0,
                Setting::Studio(specimen) => specimen.level as usize == LEVELS,
            };
            records[index] = if needs_impostor {
                self.with_impostor(record, &shapes[index])
            } else {
                record
            };
        }
        let highest = wanted
            .iter()
            .flat_map(|&index| records[index].models)
            .filter(|&model| model != NONE)
            .max();
        Table {
            records,
            models: highest.map_or(0, |model| model + 1),
        }
    }

    /// Until a variant has grown, another stands in for it.
    fn with_models(
        &mut self,
        mut record: ShapeRecord,
        shape: &Shape,
        parts: Variants,
    ) -> ShapeRecord {
        let variants = shape.variants.min(self.preset.variants);
        for slot in (0..4).filter(|&slot| parts.contains(slot as u32)) {
            let skin = self.nursery.skin(shape);
            let ready = self.nursery.model(shape, slot % variants).zip(skin);
            let is_ready = ready.is_some();
            if let Some(((number, model), skin)) = ready {
                if record.models[0] == NONE {
                    record = ShapeRecord {
                        models: [number; 4],
                        skin,
                        ..record.sized(model.bounds, model.extents)
                    };
                }
                record.models[slot as usize] = number;
            }
            self.budget.note(is_ready || self.nursery.is_full());
        }
        record
    }

    /// When the season has moved on, the old bake is shown until the new one is made.
    fn with_impostor(&mut self, record: ShapeRecord, shape: &Shape) -> ShapeRecord {
        let (key, now) = (ModelKey::new(shape, 0), self.nursery.now);
        let mut settled = self
            .impostors
            .layer(&key, now)
            .is_some_and(|(_, baked)| baked.thirds == record.thirds());
        if !settled {
            let skin = self.nursery.skin(shape);
            settled = match self
                .nursery
                .model(shape, 0)
                .map(|(_, model)| model.clone())
                .zip(skin)
            {
                Some((model, skin)) => {
                    let shown = ShapeRecord {
                        skin,
                        ..record.sized(model.bounds, model.extents)
                    };
                    self.impostors.bake(
                        self.gpu,
                        self.nursery,
                        self.samplers,
                        self.budget,
                        key,
                        (&model, &shown),
                    )
                }
                None => self.nursery.is_full(),
            };
        }
        self.budget.note(settled);
        let baked = self.impostors.layer(&key, now);
        baked.map_or(record, |(impostor, baked)| ShapeRecord {
            impostor,
            ..record.sized(baked.bounds, baked.extents)
        })
    }
}
