//! Resident plants, the compute pass that culls them and picks their detail, and their indirect draws.
//! The CPU's work here grows with the number of stands and models, never of plants.

use super::frame::{VIEWS, Views};
use super::gpu::Gpu;
use super::nursery::{MODELS, Nursery};
use super::pool::{Budget, Room, report_full};
use super::program::{self, Compute, Named, Raster, Render, SURFACE, Shader};
use super::quality::Preset;
use super::shapes::{NONE, ShapeRecord, Table};
use crate::botany::mesh::LEVELS;
use crate::scene::distance_to;
use crate::scene::plants::{Instance, StandKey};
use crate::scene::{Scene, Setting};
use bytemuck::{Pod, Zeroable};
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use wgpu::BufferUsages;

// As in `cull.wgsl` and `plant_types.wgsl`.
const MESH_BINS: u32 = LEVELS as u32 * MODELS;
const BINS: u32 = MESH_BINS + 16;
const DRAWS_PER_VIEW: u32 = 2 * MESH_BINS + 1;
const DRAW_BYTES: u32 = 20;
const IMPOSTORS_PER_INSTANCE: u16 = 256;
pub const PENDING_BYTES: usize = 16;
pub const DRAWN_BYTES: usize = 32;
pub const COUNTER_BYTES: usize = 16 + 8 * VIEWS;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Culling {
    pub(super) planes: [[[f32; 4]; 4]; VIEWS],
    pub(super) level_ends_m: [f32; 3],
    pub(super) plants: u32,
    pub(super) views: u32,
    pub(super) forced: u32,
    pub(super) capacity: u32,
    pub(super) spare: u32,
}

/// The plants of one stage.
pub struct Population {
    plants: wgpu::Buffer,
    room: Room,
    capacity: usize,
    /// Each with the hash of what is there.
    stands: BTreeMap<StandKey, (u64, Range<usize>)>,
    /// The end of the last stand in the buffer.
    end: u32,
    models: u32,
    shapes: wgpu::Buffer,
    culling: wgpu::Buffer,
    pending: wgpu::Buffer,
    sorted: wgpu::Buffer,
    bins: wgpu::Buffer,
    draws: wgpu::Buffer,
    pub counters: wgpu::Buffer,
}

impl Population {
    pub fn new(gpu: &Gpu, capacity: usize) -> Self {
        let storage = |label, bytes| gpu.buffer(label, bytes, BufferUsages::STORAGE);
        Self {
            plants: storage("plants", capacity * size_of::<Instance>()),
            room: Room::new(capacity),
            capacity,
            stands: BTreeMap::new(),
            end: 0,
            models: 0,
            shapes: storage("shapes", size_of::<ShapeRecord>()),
            culling: gpu.buffer("culling", size_of::<Culling>(), BufferUsages::UNIFORM),
            pending: storage("pending", capacity * PENDING_BYTES),
            sorted: storage("sorted", capacity * DRAWN_BYTES),
            bins: storage("bins", BINS as usize * VIEWS * 4),
            draws: gpu.buffer(
                "draws",
                (DRAWS_PER_VIEW * DRAW_BYTES) as usize * VIEWS,
                BufferUsages::STORAGE | BufferUsages::INDIRECT,
            ),
            counters: gpu.buffer(
                "counters",
                COUNTER_BYTES,
                BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
        }
    }

    /// Drops the stands that have left the scene, and uploads new ones, nearest first. A stand that has
    /// changed stays as it was until its turn comes.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, budget: &mut Budget) {
        let mut stands = scene.stands.clone();
        let live: HashSet<_> = stands.iter().map(|stand| stand.key).collect();
        let mut freed: Vec<_> = self
            .stands
            .extract_if(.., |key, _| !live.contains(key))
            .map(|(_, (_, range))| range)
            .collect();
        stands.retain(|stand| {
            self.stands
                .get(&stand.key)
                .is_none_or(|(hash, _)| *hash != stand.hash())
        });
        stands.sort_by_key(|stand| {
            distance_to(
                scene.camera.ground(),
                stand.key.corner(),
                stand.key.size_m(),
            ) as u32
        });
        // A stand has room to spare, so that next year's most often fits in its place.
        let mut padded = Vec::new();
        for stand in stands {
            let (count, allowed) = (
                stand.instances().len(),
                budget.spend(size_of_val(&stand.instances()[..])),
            );
            budget.note(allowed);
            if !allowed {
                continue;
            }
            let range = match self.stands.remove(&stand.key) {
                Some((_, range)) if range.len() >= count => Some(range),
                last => {
                    freed.extend(last.map(|(_, range)| range));
                    self.room.take(count + count / 12)
                }
            };
            match &range {
                Some(range) => {
                    padded.clear();
                    padded.extend_from_slice(stand.instances());
                    padded.resize(range.len(), Instance::zeroed());
                    gpu.write(&self.plants, range.start, &padded);
                }
                None => report_full("plants"),
            }
            self.stands
                .insert(stand.key, (stand.hash(), range.unwrap_or_default()));
        }
        for range in freed {
            gpu.write(
                &self.plants,
                range.start,
                &vec![Instance::zeroed(); range.len()],
            );
            self.room.give_back(range);
        }
        self.end = self
            .stands
            .values()
            .map(|(_, range)| range.end as u32)
            .max()
            .unwrap_or(0);
    }

    pub fn set_shapes(&mut self, gpu: &Gpu, table: &Table) {
        if self.shapes.size() < size_of_val(&table.records[..]) as u64 {
            self.shapes = gpu.buffer(
                "shapes",
                size_of_val(&table.records[..]),
                BufferUsages::STORAGE,
            );
        }
        gpu.write(&self.shapes, 0, &table.records);
        self.models = table.models;
    }

    /// Sets up this frame's culling.
    pub fn aim(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        views: &Views,
        level_ends_m: [f32; 3],
    ) {
        let culling = Culling {
            planes: views
                .0
                .map(|view| view.map_or([[0.0; 4]; 4], |view| view.sides().map(Into::into))),
            level_ends_m,
            plants: self.end,
            views: (0..VIEWS)
                .map(|index| u32::from(views.0[index].is_some()) << index)
                .sum(),
            forced: if let Setting::Studio(specimen) = &scene.setting {
                specimen.level
            } else {
                NONE
            },
            capacity: self.capacity as u32,
            spare: 0,
        };
        gpu.write(&self.culling, 0, &[culling]);
        encoder.clear_buffer(&self.bins, 0, None);
        encoder.clear_buffer(&self.counters, 0, None);
    }

    pub fn resources(&self) -> [(&'static str, wgpu::BindingResource<'_>); 9] {
        [
            ("plants", &self.plants),
            ("shapes", &self.shapes),
            ("culling", &self.culling),
            ("pending", &self.pending),
            ("sorted", &self.sorted),
            ("drawn", &self.sorted),
            ("bins", &self.bins),
            ("draws", &self.draws),
            ("counters", &self.counters),
        ]
        .map(|(name, buffer)| (name, buffer.as_entire_binding()))
    }
}

/// The pipelines for wood, organs and impostors in one kind of view.
struct Brushes([Render; 3]);

pub struct Plants {
    cull: [Compute; 3],
    surfaces: Brushes,
    shadows: Brushes,
    quads: wgpu::Buffer,
}

impl Plants {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let azimuths = [("AZIMUTHS", preset.impostor_azimuths.into())];
        let cull = Shader::new(gpu, program::CULL, &[]);
        let meshes = Shader::new(gpu, program::PLANTS, &azimuths);
        let impostors = Shader::new(gpu, program::IMPOSTORS, &azimuths);
        let mesh = |vertex, fragment, targets, one_sided| {
            meshes.render(Raster {
                vertex,
                fragment,
                buffer: Some(Nursery::vertex_layout()),
                targets,
                depth: true,
                one_sided,
                ..Raster::default()
            })
        };
        let impostor = |fragment, targets| {
            impostors.render(Raster {
                vertex: "vertex",
                fragment: Some(fragment),
                targets,
                depth: true,
                ..Raster::default()
            })
        };
        let quads: Vec<u16> = (0..IMPOSTORS_PER_INSTANCE)
            .flat_map(|quad| [0, 1, 2, 1, 3, 2].map(|corner| quad * 4 + corner))
            .collect();
        Self {
            cull: ["select_plants", "allot", "scatter"].map(|entry| cull.compute(entry)),
            surfaces: Brushes([
                mesh("wood_vertex", Some("wood_fragment"), &SURFACE, true),
                mesh("organ_vertex", Some("organ_fragment"), &SURFACE, false),
                impostor("fragment", &SURFACE),
            ]),
            shadows: Brushes([
                mesh("shadow_vertex", None, &[], true),
                mesh("shadow_vertex", Some("shadow_fragment"), &[], false),
                impostor("shadow_fragment", &[]),
            ]),
            quads: gpu.buffer_of("quads", &quads, BufferUsages::INDEX),
        }
    }

    pub fn cull(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        population: &Population,
        resources: &Named,
    ) {
        let groups = population.end.div_ceil(256);
        let sizes = [
            [groups, 1, 1],
            [(MESH_BINS + 1).div_ceil(64), VIEWS as u32, 1],
            [groups.div_ceil(2), 1, 1],
        ];
        for (step, size) in self.cull.iter().zip(sizes) {
            step.dispatch(gpu, pass, &[resources], size);
        }
    }

    /// Draws the meshes of view number `view`, the nearest level first.
    pub fn meshes(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (population, nursery): (&Population, &Nursery),
        view: usize,
        resources: &[&Named],
    ) {
        nursery.set_buffers(pass);
        for (part, brush) in (0..).zip(&self.brushes(view).0[..2]) {
            brush.set(gpu, pass, resources);
            for level in 0..LEVELS as u32 {
                let first = view as u32 * DRAWS_PER_VIEW + part * MESH_BINS + level * MODELS;
                pass.multi_draw_indexed_indirect(
                    &population.draws,
                    (first * DRAW_BYTES).into(),
                    population.models,
                );
            }
        }
    }

    pub fn impostors(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        population: &Population,
        view: usize,
        resources: &[&Named],
    ) {
        self.brushes(view).0[2].set(gpu, pass, resources);
        pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed_indirect(
            &population.draws,
            ((view as u32 * DRAWS_PER_VIEW + 2 * MESH_BINS) * DRAW_BYTES).into(),
        );
    }

    fn brushes(&self, view: usize) -> &Brushes {
        if view == 0 {
            &self.surfaces
        } else {
            &self.shadows
        }
    }
}
