//! The boulders, crags and root plates near a camera, each an instance of one cube's indices at a
//! level of detail.

use crate::land::boulders::LEAST_CRAG_M;
use crate::render::frame::{VIEWS, View};
use crate::render::gpu::{Gpu, ShaderFile, shader_file};
use crate::render::ground::ROCK;
use crate::scene::Scene;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3};
use std::ops::Range;
use wgpu::BufferUsages;

/// In all the views of a frame.
const MAX_BOULDERS: usize = 32_768;
/// No part of a crag or of a root plate is more than this many of its radii from its middle.
const BOUNDS_RADII: f32 = 3.5;
const CUBE_FACES: u16 = 6;
/// Along each face of the cube.
const SPANS: u16 = 12;
const LEVELS: usize = 4;
/// The step through those spans at each level, and how many radii away the level ends.
const LEVEL_STEPS: [u16; LEVELS] = [1, 2, 4, 6];
const LEVEL_END_RADII: [f32; LEVELS] = [9.0, 24.0, 60.0, 420.0];
/// A boulder shrinks away over one part in this many of its range.
const SHRINK_STEEPNESS: f32 = 5.0;
/// Meanwhile it sinks by this many of its radii.
const SINKING: f32 = 3.0;
/// A root plate has so many roots. From more than so many radii away, the finest are left out.
const ROOTS: f32 = 36.0;
const ALL_ROOTS_RADII: f32 = 12.0;
/// The last cascade that is fine enough for boulders.
const LAST_CASCADE: usize = 2;

pub static BOULDERS: ShaderFile = shader_file!(
    "props/boulders.wgsl",
    imports: [ROCK],
    constants: { BOULDER_SIDE: SPANS + 1, LEAST_CRAG_M: LEAST_CRAG_M },
);

pub const LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint32, 2 => Float32, 3 => Float32x2, 4 => Uint32,
    ],
};

/// `Boulder` in `props/boulders.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    at: Vec3,
    radius: f32,
    roll: u32,
    sky: f32,
    toward: Vec2,
    root: u32,
}

/// Only indices: the vertex shader works each vertex out from its number.
pub struct BoulderMesh {
    indices: wgpu::Buffer,
    levels: [Range<u32>; LEVELS],
}

impl BoulderMesh {
    pub fn new(gpu: &Gpu) -> Self {
        const ROW: u16 = SPANS + 1;
        const QUAD: [u16; 6] = [0, 1, ROW, 1, ROW + 1, ROW];

        let mut indices = Vec::new();
        let levels = LEVEL_STEPS.map(|step| {
            let start = indices.len() as u32;
            let along = || (0..SPANS).step_by(step.into());
            for face in 0..CUBE_FACES {
                for y in along() {
                    for x in along() {
                        let first = (face * ROW + y) * ROW + x;
                        indices.extend(QUAD.map(|corner| first + corner * step));
                    }
                }
            }
            start..indices.len() as u32
        });
        Self {
            indices: gpu.buffer_of("boulder indices", &indices, BufferUsages::INDEX),
            levels,
        }
    }
}

pub struct Boulders {
    instances: wgpu::Buffer,
    /// For each view.
    levels: [[Range<u32>; LEVELS]; VIEWS],
}

impl Boulders {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            instances: gpu.buffer_for::<Instance>("boulders", MAX_BOULDERS, BufferUsages::VERTEX),
            levels: Default::default(),
        }
    }

    pub fn place<'a>(&mut self, gpu: &Gpu, scene: &Scene, views: impl Iterator<Item = &'a View>) {
        let all = by_level(scene);
        let mut chosen = Vec::new();
        for view in views {
            let frustum = view.frustum();
            let is_in_view = |boulder: &&Instance| {
                frustum.touches_ball(boulder.at, boulder.radius * BOUNDS_RADII)
            };
            self.levels[view.index as usize] = all.each_ref().map(|level| {
                let start = chosen.len();
                if view.cascade() <= Some(LAST_CASCADE) {
                    chosen.extend(level.iter().filter(is_in_view).take(MAX_BOULDERS - start));
                }
                start as u32..chosen.len() as u32
            });
        }
        gpu.write::<Instance>(&self.instances, 0, &chosen);
    }

    /// Returns the number of triangles.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, mesh: &BoulderMesh, view: &View) -> u32 {
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        let mut corners = 0;
        for (indices, instances) in mesh.levels.iter().zip(&self.levels[view.index as usize]) {
            pass.draw_indexed(indices.clone(), 0, instances.clone());
            corners += indices.len() * instances.len();
        }
        corners as u32 / 3
    }
}

fn by_level(scene: &Scene) -> [Vec<Instance>; LEVELS] {
    let mut levels: [Vec<Instance>; LEVELS] = Default::default();
    let Some(outdoors) = scene.outdoors() else {
        return levels;
    };
    let [nearer_ends @ .., last_end] = LEVEL_END_RADII;
    for stand in &scene.stands {
        let reach_m = outdoors.reach.of(stand.key.storey);
        let mut add = |place: DVec3, whole: Instance| {
            let at = (place - scene.camera.at).as_vec3();
            let range_m = reach_m.min(whole.radius * last_end);
            let size = ((1.0 - at.length() / range_m) * SHRINK_STEEPNESS).min(1.0);
            if size > 0.0 {
                let level = nearer_ends.partition_point(|end| at.length() > whole.radius * end);
                let radius = whole.radius * size;
                levels[level].push(Instance {
                    // Far ground is drawn coarsely, and may lie under its true height.
                    at: at - Vec3::Y * (whole.radius - radius) * SINKING,
                    radius,
                    ..whole
                });
            }
        };
        // From inside, one would show only slivers.
        let boulders = stand.boulders.iter();
        for boulder in boulders.filter(|boulder| !boulder.holds(scene.camera.at)) {
            let whole = Instance {
                radius: boulder.radius,
                roll: boulder.roll,
                sky: boulder.sky,
                ..Instance::zeroed()
            };
            add(boulder.at, whole);
        }
        for plate in &stand.root_plates {
            let whole = Instance {
                radius: plate.radius,
                roll: plate.roll,
                sky: plate.sky,
                toward: plate.toward,
                ..Instance::zeroed()
            };
            let distance_radii = plate.at.distance(scene.camera.at) as f32 / plate.radius;
            let roots = ROOTS * (ALL_ROOTS_RADII / distance_radii).min(1.0);
            for root in 0..=roots as u32 {
                add(plate.at, Instance { root, ..whole });
            }
        }
    }
    levels
}
