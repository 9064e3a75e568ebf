//! Grows a model for each cohort, at the levels that the budgets allow, and places its plants.

use super::budget::{Ladder, climb};
use super::ground::Ground;
use super::plants::{Cohort, Placed};
use crate::exchange::gltf::{Instance, Mesh};
use crate::exchange::plant::{BILLBOARD, Layout, Level, Materials, Specimen, Style};
use crate::scene::plants::FULL_SCALE;
use crate::world::World;
use glam::{DVec3, Mat3, Quat, Vec3};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The most that the plants of `scene.glb` draw.
pub const USUAL_TRIANGLES: usize = 16_000_000;
/// The triangles that it stores for them, and that all their model files do together. With a larger
/// square or more to draw they have more, up to so many times as many.
const STORED_IN_THE_SCENE: f64 = 360_000.0;
const STORED_IN_MODELS: f64 = 560_000.0;
const USUAL_SIDE_M: f64 = 300.0;
const MOST_STORED: f64 = 8.0;
/// So many varieties, those that fill most of the view, have textures of the full side. The others
/// have half of it.
const COMMON_VARIETIES: usize = 14;
/// A billboard has half the side for plants under this size, and half again for fewer than these.
const SMALL_M: f32 = 3.0;
const FEW: usize = 20;
const CHARCOAL_SHADE: u8 = 8;

/// Something that stands many times in the scene, and has a file of its own.
pub struct Model {
    pub name: String,
    /// Those of its file, the finest first.
    pub levels: Vec<(Level, Mesh)>,
    pub in_scene: Mesh,
    pub collider: Option<Mesh>,
    pub height_m: f32,
    pub width_m: f32,
    pub instances: Vec<Instance>,
}

impl Model {
    pub fn path(&self) -> String {
        format!("models/{}.glb", self.name)
    }

    pub fn layout(&self) -> Layout<'_> {
        Layout {
            name: &self.name,
            levels: &self.levels,
            collider: self.collider.as_ref(),
            height_m: self.height_m,
            width_m: self.width_m,
        }
    }
}

/// A cohort whose model has been grown.
struct Grown<'a> {
    cohort: &'a Cohort,
    specimen: Specimen<'a>,
    /// From the coarsest up, each with its triangles.
    levels: Vec<(Level, usize)>,
    instances: Vec<Instance>,
}

impl<'a> Grown<'a> {
    /// None if nothing of it shows in this season.
    fn new(cohort: &'a Cohort, materials: &'a Materials, ground: &Ground) -> Option<Self> {
        let shape = &cohort.shape;
        let support = shape.support.as_ref();
        let specimen = Specimen::grow(&shape.kind, shape.individual, support, materials)
            .shedding(shape.shedding());
        let is_upright = specimen.is_upright();
        let levels: Vec<_> = (0..=BILLBOARD)
            .rev()
            .map(Level::numbered)
            .filter(|level| !specimen.is_log() || *level != Level::Billboard)
            .map(|level| (level, specimen.triangle_count(level)))
            .filter(|(_, triangles)| *triangles > 0)
            .collect();
        let instance = |plant| instance_of(plant, is_upright, ground);
        (!specimen.is_hidden()).then(|| Self {
            cohort,
            specimen,
            levels,
            instances: cohort.plants.iter().map(instance).collect(),
        })
    }

    /// The longest side of its plants, as a root mean square.
    fn size_m(&self) -> f32 {
        let squares: f32 = self.instances.iter().map(|one| one.scale.y.powi(2)).sum();
        let own_m = self.specimen.height_m().max(self.specimen.width_m());
        own_m * (squares / self.instances.len() as f32).sqrt()
    }

    /// The scene draws one level, and refines the largest triangles first.
    fn ladder_in_scene(&self) -> Ladder {
        let area_m2 = self.size_m().powi(2);
        let triangles = self.levels.iter().map(|(_, triangles)| *triangles);
        Ladder {
            costs: triangles
                .clone()
                .map(|own| [own * self.instances.len(), own])
                .collect(),
            worths: triangles.skip(1).map(|own| area_m2 / own as f32).collect(),
        }
    }

    /// A file has every level up to its finest. Common plants come first.
    fn ladder_of_files(&self) -> Ladder {
        /// The step from a billboard to a mesh counts this much more than the others.
        const FIRST_MESH: f32 = 3.0;

        let presence = (self.size_m() * self.instances.len() as f32).sqrt();
        let with_the_coarser = |sum: &mut usize, (_, own): &(Level, usize)| {
            *sum += own;
            Some([0, *sum])
        };
        let worth = |step: &[(Level, usize)]| match step[0].0 {
            Level::Billboard => FIRST_MESH * presence / step[1].1 as f32,
            _ => presence / step[1].1 as f32,
        };
        Ladder {
            costs: self.levels.iter().scan(0, with_the_coarser).collect(),
            worths: self.levels.windows(2).map(worth).collect(),
        }
    }

    /// With the steps that it has reached on each ladder.
    fn into_model(self, in_scene: usize, in_file: usize, style: Style) -> Model {
        let specimen = &self.specimen;
        let billboard_name = format!("{}_billboard", self.cohort.band);
        let halvings = u32::from(self.size_m() < SMALL_M) + u32::from(self.instances.len() < FEW);
        let billboard_side = style.texture_side >> halvings;
        let mesh = |&(level, _): &(Level, usize)| {
            let mut mesh = specimen.mesh(level, &billboard_name, billboard_side);
            if self.cohort.is_burnt {
                char(&mut mesh);
            }
            (level, mesh)
        };
        let mut levels: Vec<_> = self.levels[..=in_file.max(in_scene)]
            .iter()
            .map(mesh)
            .collect();
        let in_scene = levels[in_scene].1.clone();
        levels.truncate(in_file + 1);
        levels.reverse();
        Model {
            name: self.cohort.name(),
            levels,
            in_scene,
            collider: specimen.collider(),
            height_m: specimen.height_m(),
            width_m: specimen.width_m(),
            instances: self.instances,
        }
    }
}

fn char(mesh: &mut Mesh) {
    for geometry in mesh
        .primitives
        .iter_mut()
        .map(|primitive| &mut primitive.geometry)
    {
        let shade = u8::MAX / CHARCOAL_SHADE;
        geometry.colours = vec![[shade, shade, shade, u8::MAX]; geometry.positions.len()];
    }
}

/// The game shears a low plant to fit a slope. An instance can only be turned, so it leans a little
/// with the ground, and a log all the way.
fn instance_of(plant: &Placed, is_upright: bool, ground: &Ground) -> Instance {
    const LEAN_WITH_THE_SLOPE: f32 = 0.35;

    let drawn = &plant.instance;
    let at = drawn.at();
    let foot = ground.in_scene(DVec3::new(at.x, drawn.y.into(), at.y));
    let scale = f32::from(drawn.scale[1]) / f32::from(FULL_SCALE);
    let axes = Mat3::from(drawn.placing(foot, 1.0).matrix3);
    let normal = axes.z_axis.cross(axes.x_axis).normalize();
    let lean = if is_upright { LEAN_WITH_THE_SLOPE } else { 1.0 };
    let up = axes.y_axis.lerp(normal, lean).normalize();
    let forward = axes.z_axis.reject_from_normalized(up).normalize();
    let width = axes.x_axis.length().min(axes.z_axis.length());
    Instance {
        translation: foot,
        rotation: Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward)).normalize(),
        scale: Vec3::new(width, 1.0, width) * scale,
    }
}

/// By variety.
fn materials<'a>(
    cohorts: &'a [Cohort],
    (world, ground): (&World, &Ground),
    (month, style): (f32, Style),
) -> BTreeMap<&'a str, Materials> {
    let mut varieties = BTreeMap::new();
    for cohort in cohorts {
        let (_, heights_m) = varieties
            .entry(cohort.variety.as_str())
            .or_insert((&cohort.shape.kind, 0.0));
        *heights_m += cohort
            .plants
            .iter()
            .map(|plant| plant.height_m)
            .sum::<f32>();
    }
    let mut ranked = Vec::from_iter(varieties);
    ranked.sort_by(|(_, (_, first)), (_, (_, second))| second.total_cmp(first));

    let middle = ground.square.middle();
    let warmth_c = world.land().climate.temperature(middle.x, 0.0);
    let altitude_m = world.land().height(middle);
    let mut materials = BTreeMap::new();
    for (rank, (variety, (kind, _))) in ranked.into_iter().enumerate() {
        let season = kind.phenology_at(month, warmth_c, altitude_m);
        let texture_side = style.texture_side >> u32::from(rank >= COMMON_VARIETIES);
        materials.insert(
            variety,
            Materials::new(
                kind,
                season,
                Style {
                    texture_side,
                    ..style
                },
                variety,
            ),
        );
    }
    materials
}

/// The cohorts that show in this month, each with its model. The scene draws at most `triangles`,
/// unless the coarsest levels alone are more.
pub fn grow<'a>(
    cohorts: &'a [Cohort],
    (world, ground): (&World, &Ground),
    (month, style): (f32, Style),
    triangles: usize,
) -> Vec<(&'a Cohort, Model)> {
    let materials = materials(cohorts, (world, ground), (month, style));
    let grow = |cohort: &'a Cohort| {
        Some((
            cohort,
            Grown::new(cohort, &materials[cohort.variety.as_str()], ground)?,
        ))
    };
    let (cohorts, grown): (Vec<_>, Vec<_>) = cohorts.par_iter().filter_map(grow).unzip();

    let wealth =
        (ground.square.side_m() / USUAL_SIDE_M).max(triangles as f64 / USUAL_TRIANGLES as f64);
    let stored = |usual: f64| (usual * wealth.clamp(1.0, MOST_STORED)) as usize;
    let ladders: Vec<_> = grown.iter().map(Grown::ladder_in_scene).collect();
    let in_scene = climb(&ladders, [triangles, stored(STORED_IN_THE_SCENE)]);
    let ladders: Vec<_> = grown.iter().map(Grown::ladder_of_files).collect();
    let in_files = climb(&ladders, [0, stored(STORED_IN_MODELS)]);
    let model = |(number, grown): (usize, Grown)| {
        grown.into_model(in_scene[number], in_files[number], style)
    };
    let models: Vec<_> = grown.into_par_iter().enumerate().map(model).collect();
    cohorts.into_iter().zip(models).collect()
}
