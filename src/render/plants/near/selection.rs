//! Picks the placements that one viewport draws in a frame.

use super::plants::{NearPlant, near_plants};
use super::zone::Zone;
use crate::botany::mesh::{NearPiece, Placement};
use crate::render::frame::View;
use crate::render::gpu::{BindGroup, Gpu, UploadBudget, bindings};
use crate::render::plants::assets::PlantAssets;
use crate::render::plants::near_pool::RUN;
use crate::render::plants::records::{NONE, ShapeRecord};
use crate::render::preset::Preset;
use crate::scene::Scene;
use crate::scene::plants::Instance;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::ops::Range;
use wgpu::BufferUsages;

/// The most placements in a frame.
const CAPACITY: usize = 8192;
/// The zone shrinks in these steps of its radius to keep within its budget, and blends between two.
const SHELLS: usize = 32;

bindings! {
    #[derive(Clone)]
    pub struct PlacedBindings in VERTEX {
        0 => shapes: Storage,
        3 => placements: Storage,
    }
}

/// `Placed` in `plants/near.wgsl`, which says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PlacedRecord {
    pub plant: Instance,
    pub x_axis: Vec3,
    pub sky: f32,
    pub y_axis: Vec3,
    pub season_roll: f32,
    pub z_axis: Vec3,
    pub limb_weight: u32,
    pub origin: Vec3,
    pub limb_phase: u32,
    pub bend: Vec3,
    pub fine_bark: u32,
    pub spare: Vec3,
    pub is_organ: u32,
}

/// In the order in which they are drawn. Bark is the dearest, so leaves hide what they can of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Material {
    Organs,
    FineBark,
    Bark,
}

/// All the copies of one piece.
pub(super) struct Draw {
    pub material: Material,
    pub indices: Range<u32>,
    pub base_vertex: i32,
    pub instances: Range<u32>,
}

/// A placement that is within the zone at its largest.
struct Candidate<'a> {
    plant: &'a NearPlant,
    placement: &'a Placement,
    piece: &'a NearPiece,
    /// The share of the zone's radius at which it comes in.
    depth: f32,
    is_seen: bool,
}

pub struct NearPlants {
    buffers: PlacedBindings,
    group: BindGroup<PlacedBindings>,
    draws: Vec<Draw>,
    axis: Vec3,
    scale: f32,
    pixel_rad: f32,
}

impl NearPlants {
    pub fn new(gpu: &Gpu, shapes: &wgpu::Buffer) -> Self {
        let buffers = PlacedBindings {
            shapes: shapes.clone(),
            placements: gpu.buffer_for::<PlacedRecord>(
                "near placements",
                CAPACITY,
                BufferUsages::STORAGE,
            ),
        };
        Self {
            group: BindGroup::new(gpu, buffers.clone()),
            buffers,
            draws: Vec::new(),
            axis: Vec3::ZERO,
            scale: 0.0,
            pixel_rad: 0.0,
        }
    }

    /// Picks for a picture of `size`, orders the kits that are missing, and notes in `table` which
    /// shapes have theirs.
    pub fn follow(
        &mut self,
        gpu: &Gpu,
        (scene, size): (&Scene, [u32; 2]),
        preset: &Preset,
        assets: &mut PlantAssets,
        table: &mut [ShapeRecord],
        budget: &mut UploadBudget,
    ) {
        let zone = Zone::of(scene, preset, size);
        let plants = near_plants(scene, &zone, preset, assets, table, budget);
        let mut candidates: Vec<Candidate> = plants
            .iter()
            .flat_map(|plant| plant.candidates(&zone, table))
            .collect();
        // Outdoors all that is around counts, so that turning does not move the zone's edge.
        candidates.retain(|candidate| candidate.is_seen || scene.outdoors().is_some());
        let mut share = affordable_share(&candidates, zone.triangles);
        // A portrait that had detail only in its middle would look worse than one with none.
        if zone.axis != Vec3::ZERO && share < 1.0 {
            share = 0.0;
        }
        candidates.retain(|candidate| candidate.is_seen && candidate.depth < share && share > 0.0);
        candidates.truncate(CAPACITY);

        self.axis = zone.axis;
        self.scale = zone.scale * share;
        self.pixel_rad = zone.pixel_rad;
        self.write(gpu, candidates);
    }

    /// For when the viewport's table of shapes may have been replaced.
    pub fn bind(&mut self, gpu: &Gpu, shapes: &wgpu::Buffer) {
        if self.buffers.shapes != *shapes {
            self.buffers.shapes = shapes.clone();
            self.group = BindGroup::new(gpu, self.buffers.clone());
        }
    }

    /// Tells a view of the zone. Outdoors, shadow maps are too coarse to need it.
    pub fn describe_to(&self, view: &mut View, scene: &Scene) {
        let is_main = view.cascade().is_none();
        if is_main || scene.outdoors().is_none() {
            view.near_axis = self.axis;
            view.near_scale = self.scale;
        }
        if is_main {
            view.pixel_rad = self.pixel_rad;
        }
    }

    pub(super) fn group(&self) -> &BindGroup<PlacedBindings> {
        &self.group
    }

    pub(super) fn draws(&self) -> &[Draw] {
        &self.draws
    }

    fn write(&mut self, gpu: &Gpu, mut chosen: Vec<Candidate>) {
        let piece_of = |candidate: &Candidate| (candidate.material(), candidate.indices().start);
        chosen.sort_unstable_by(|one, other| {
            piece_of(one)
                .cmp(&piece_of(other))
                .then(one.depth.total_cmp(&other.depth))
        });
        self.draws.clear();
        let mut first = 0;
        for copies in chosen.chunk_by(|one, other| piece_of(one) == piece_of(other)) {
            self.draws.push(Draw {
                material: copies[0].material(),
                indices: copies[0].indices(),
                base_vertex: copies[0].plant.kit.place.vertices.start as i32,
                instances: first..first + copies.len() as u32,
            });
            first += copies.len() as u32;
        }
        let records: Vec<PlacedRecord> = chosen.iter().map(Candidate::record).collect();
        gpu.write(&self.buffers.placements, 0, &records);
    }
}

impl NearPlant {
    fn candidates<'a>(
        &'a self,
        zone: &'a Zone,
        table: &[ShapeRecord],
    ) -> impl Iterator<Item = Candidate<'a>> {
        let season = table[usize::from(self.instance.shape)].season;
        let scale = self
            .placing
            .matrix3
            .x_axis
            .length()
            .max(self.placing.matrix3.y_axis.length());
        let radius_m = self.reach_m * zone.scale;
        let reaches_zone = move |(_, (middle, radius)): &(_, &(Vec3, f32))| {
            zone.distance(self.placing.transform_point3(*middle))
                < radius_m + radius * scale + self.slack_m
        };
        let runs = self
            .kit
            .placements
            .chunks(RUN)
            .zip(&self.kit.runs)
            .filter(reaches_zone);
        runs.flat_map(|(placements, _)| placements)
            .filter_map(move |placement| {
                let middle = self.placing.transform_point3(placement.middle);
                let radius = placement.radius * scale + self.slack_m;
                let depth = (zone.distance(middle) - radius) / radius_m;
                if depth >= 1.0 || !placement.is_out([season[1], season[2]]) {
                    return None;
                }
                let is_fine = zone.needs_fine_grain(middle.length() - radius * 0.7, self.reach_m);
                Some(Candidate {
                    plant: self,
                    placement,
                    piece: &self.kit.pieces[usize::from(placement.pieces[usize::from(!is_fine)])],
                    depth,
                    is_seen: zone.frustum.touches_ball(middle, radius),
                })
            })
    }
}

/// The share of the zone's radius within which there are no more than so many triangles.
fn affordable_share(candidates: &[Candidate], triangles: u32) -> f32 {
    /// What touches the eye is drawn whatever it costs, so the zone keeps at least this much.
    const LEAST_SHARE: f32 = 0.25;

    // No piece counts for less than its share of the room for placements.
    let least_cost = triangles as f32 / CAPACITY as f32;
    let mut shells = [0.0; SHELLS];
    for candidate in candidates {
        let cost = (candidate.piece.indices.len() as f32 / 3.0).max(least_cost);
        shells[(candidate.depth * SHELLS as f32) as usize] += cost;
    }
    let mut left = triangles as f32;
    for (index, cost) in shells.into_iter().enumerate() {
        if cost > left {
            return ((index as f32 + left / cost) / SHELLS as f32).max(LEAST_SHARE);
        }
        left -= cost;
    }
    1.0
}

impl Candidate<'_> {
    /// In the pool's buffer.
    fn indices(&self) -> Range<u32> {
        let first = self.plant.kit.place.indices.start as u32;
        first + self.piece.indices.start..first + self.piece.indices.end
    }

    fn material(&self) -> Material {
        match (self.piece.is_wood, self.plant.fine_bark) {
            (true, Some(_)) => Material::FineBark,
            (true, None) => Material::Bark,
            (false, _) => Material::Organs,
        }
    }

    fn record(&self) -> PlacedRecord {
        let Placement {
            placing,
            bend,
            organ,
            ..
        } = *self.placement;
        let mut record = PlacedRecord {
            plant: self.plant.instance,
            x_axis: placing.matrix3.x_axis.into(),
            y_axis: placing.matrix3.y_axis.into(),
            z_axis: placing.matrix3.z_axis.into(),
            origin: placing.translation.into(),
            bend,
            fine_bark: self.plant.fine_bark.unwrap_or(NONE),
            ..PlacedRecord::zeroed()
        };
        if let Some(organ) = organ {
            record.is_organ = 1;
            record.sky = organ.sky;
            record.season_roll = organ.season_roll;
            [record.limb_weight, record.limb_phase] = organ.limb.map(u32::from);
        }
        record
    }
}
