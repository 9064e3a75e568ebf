//! A viewport's animals: culled, given a detail level, posed, and gathered into batches.

use super::models::UploadedModel;
use crate::fauna::body::{LEVELS, Posture, Rig};
use crate::fauna::gait::Placing;
use crate::render::frame::Frame;
use crate::render::gpu::{BindGroup, Gpu, bindings, report_full};
use crate::scene::Figure;
use crate::scene::ground::FASTEST_CURRENT;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec4};
use std::ops::Range;
use std::sync::Arc;
use wgpu::BufferUsages;

const MAX_FIGURES: usize = 1024;
/// Enough for them all to have four legs, and some to have a last pose too.
const MAX_BONES: usize = MAX_FIGURES * 40;
/// Each level but the last is for animals that are larger than this on the screen.
const LEVEL_PX: [f32; LEVELS - 1] = [420.0, 130.0, 50.0];
const LEAST_PX: f32 = 1.0;
/// Down to this level, limbs have motion vectors of their own.
const FINELY_MOVING: usize = 1;
/// Anti-aliasing copes by itself with what moves by less than this in a frame.
const STILL_PX: f32 = 0.15;

bindings! {
    pub struct FigureBindings in VERTEX_FRAGMENT {
        0 => figures: Storage,
        1 => bones: Storage,
        2 => coat_noise: SolidTexture,
    }
}

/// `Figure` in `animals/animals.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FigureRecord {
    pub world_from_model: Mat4,
    pub last_world_from_model: Mat4,
    pub first_bone: u32,
    pub last_first_bone: u32,
    pub sky: f32,
    pub brightness: f32,
    pub current: Vec2,
    pub water_level: f32,
    pub is_in_water: f32,
}

/// Animals of one kind and level, which are one draw.
pub struct Batch {
    pub model: Arc<UploadedModel>,
    pub level: usize,
    /// The others may still cast a shadow into it.
    pub is_in_view: bool,
    /// Whether they move enough on the screen to need motion vectors.
    pub is_moving: bool,
    pub figures: Range<u32>,
    pub nearest_m: f32,
    pub size_m: f32,
}

/// A figure that is worth drawing.
struct Chosen<'a> {
    figure: &'a Figure,
    /// Its level, its model's number, whether it is in view, and whether it is moving. The finest
    /// are drawn first, since they are the nearest.
    batch: (usize, usize, bool, bool),
    distance_m: f32,
}

pub struct Figures {
    /// Of the kinds in the scene.
    models: Vec<Arc<UploadedModel>>,
    /// Where each was when the scene last gave them.
    placings: Vec<Placing>,
    batches: Vec<Batch>,
    /// Kept for its memory.
    skeletons: Skeletons,
    records: wgpu::Buffer,
    bones: wgpu::Buffer,
    group: BindGroup<FigureBindings>,
}

impl Figures {
    pub fn new(gpu: &Gpu) -> Self {
        let records = gpu.buffer_for::<FigureRecord>("animals", MAX_FIGURES, BufferUsages::STORAGE);
        let bones = gpu.buffer_for::<[Vec4; 3]>("bones", MAX_BONES, BufferUsages::STORAGE);
        Self {
            models: Vec::new(),
            placings: Vec::new(),
            batches: Vec::new(),
            skeletons: Skeletons::default(),
            group: BindGroup::new(
                gpu,
                FigureBindings {
                    figures: records.clone(),
                    bones: bones.clone(),
                    coat_noise: gpu.cells_texture(),
                },
            ),
            records,
            bones,
        }
    }

    pub fn group(&self) -> &BindGroup<FigureBindings> {
        &self.group
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub fn has_motion(&self) -> bool {
        self.batches.iter().any(|batch| batch.is_moving)
    }

    /// Uploads the kinds that are new. Returns whether any animal has come, gone or moved.
    pub fn follow(&mut self, gpu: &Gpu, in_scene: &[&Figure]) -> bool {
        let known = std::mem::take(&mut self.models);
        for figure in in_scene {
            if model_of(&self.models, figure).is_none() {
                let upload = || Arc::new(UploadedModel::new(gpu, figure.kind.clone()));
                self.models.push(
                    model_of(&known, figure).map_or_else(upload, |number| known[number].clone()),
                );
            }
        }
        let placings: Vec<_> = in_scene.iter().map(|figure| figure.pose.placing).collect();
        std::mem::replace(&mut self.placings, placings) != self.placings
    }

    pub fn pose(&mut self, frame: &Frame) {
        let camera = frame.scene.camera.at;
        let mut records = Vec::new();
        let chosen = self.choose(frame);
        let bones = &mut self.skeletons;
        bones.rows.clear();
        self.batches.clear();
        for batch in chosen.chunk_by(|one, other| one.batch == other.batch) {
            let (level, model, is_in_view, is_moving) = batch[0].batch;
            let first = records.len() as u32;
            for Chosen { figure, .. } in batch {
                let rig = &figure.kind.rig;
                if records.len() == MAX_FIGURES
                    || bones.rows.len() + 2 * rig.bone_count() > MAX_BONES
                {
                    report_full("animals");
                    break;
                }
                let first_bone = bones.add(rig, &figure.pose.posture);
                let last_first_bone = match is_moving && level <= FINELY_MOVING {
                    true => bones.add(rig, &figure.last_pose.posture),
                    false => first_bone,
                };
                records.push(FigureRecord {
                    first_bone,
                    last_first_bone,
                    ..record(figure, camera)
                });
            }
            self.batches.push(Batch {
                model: self.models[model].clone(),
                level,
                is_in_view,
                is_moving,
                figures: first..records.len() as u32,
                nearest_m: batch
                    .iter()
                    .map(|chosen| chosen.distance_m)
                    .fold(f32::MAX, f32::min),
                size_m: batch[0].figure.kind.size_m(),
            });
        }
        frame.gpu.write(&self.records, 0, &records);
        frame.gpu.write(&self.bones, 0, &bones.rows);
    }

    /// In the order of their batches.
    fn choose<'a>(&self, frame: &Frame<'a>) -> Vec<Chosen<'a>> {
        /// An animal that is farther out of view than this many of its sizes casts no shadow into it.
        const SHADOW_SIZES: f32 = 6.0;

        let camera = &frame.scene.camera;
        let frustum = frame.views.main.frustum();
        let px_a_radian = frame.targets.size[1] as f32 / camera.field_of_view;
        let choose = |figure: &&'a Figure| {
            let Placing { at, scale, .. } = figure.pose.placing;
            let size_m = figure.kind.size_m() * scale / figure.kind.body.length;
            let from_camera = (at - camera.at).as_vec3();
            let distance_m = from_camera.length();
            let size_px = size_m / distance_m * px_a_radian;
            let outside_m = frustum.outside_m(from_camera);
            let level = LEVEL_PX.iter().filter(|&&least| size_px < least).count();
            let is_in_view = outside_m < size_m;
            (size_px > LEAST_PX && outside_m < size_m * SHADOW_SIZES).then_some(Chosen {
                figure,
                batch: (
                    level.max(usize::from(!is_in_view)),
                    model_of(&self.models, figure)?,
                    is_in_view,
                    is_in_view && travel_m(figure) / distance_m * px_a_radian > STILL_PX,
                ),
                distance_m,
            })
        };
        let mut chosen: Vec<_> = frame.scene.animals.iter().filter_map(choose).collect();
        chosen.sort_by_key(|chosen| (chosen.batch, chosen.distance_m as u32));
        chosen
    }
}

/// About how far any part of it has moved since the last frame.
fn travel_m(figure: &Figure) -> f32 {
    let (now, last) = (&figure.pose, &figure.last_pose);
    let head = (now.posture.stoop - last.posture.stoop).abs()
        + (now.posture.look - last.posture.look).abs() / 2.0;
    let turn = (now.placing.turn - last.placing.turn).length();
    now.placing.at.distance(last.placing.at) as f32
        + (head + turn + now.posture.beat) * now.placing.scale
}

fn model_of(models: &[Arc<UploadedModel>], figure: &Figure) -> Option<usize> {
    models
        .iter()
        .position(|model| Arc::ptr_eq(&model.kind, &figure.kind))
}

/// Without its bones.
fn record(figure: &Figure, camera: DVec3) -> FigureRecord {
    let matrix = |placing: Placing| {
        Mat4::from_scale_rotation_translation(
            glam::Vec3::splat(placing.scale),
            placing.turn,
            (placing.at - camera).as_vec3(),
        )
    };
    FigureRecord {
        world_from_model: matrix(figure.pose.placing),
        last_world_from_model: matrix(figure.last_pose.placing),
        first_bone: 0,
        last_first_bone: 0,
        sky: figure.sky,
        brightness: figure.brightness,
        current: figure
            .water
            .map_or(Vec2::ZERO, |water| water.current / (2.0 * FASTEST_CURRENT)),
        water_level: figure
            .water
            .map_or(0.0, |water| water.level_m - camera.y as f32),
        is_in_water: f32::from(figure.water.is_some()),
    }
}

/// The bones of a frame, as the shader reads them.
#[derive(Default)]
struct Skeletons {
    rows: Vec<[Vec4; 3]>,
    posed: Vec<Affine3A>,
}

impl Skeletons {
    /// Returns the number of its first bone.
    fn add(&mut self, rig: &Rig, posture: &Posture) -> u32 {
        let first = self.rows.len() as u32;
        self.posed.resize(rig.bone_count(), Affine3A::IDENTITY);
        rig.pose(posture, &mut self.posed);
        let rows = |bone: &Affine3A| {
            let transposed = Mat4::from(*bone).transpose();
            [transposed.x_axis, transposed.y_axis, transposed.z_axis]
        };
        self.rows.extend(self.posed.iter().map(rows));
        first
    }
}
