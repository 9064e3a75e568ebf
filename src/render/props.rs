//! Boulders and villages. A boulder is a sphere that its vertex shader cuts with a few planes.

use super::gpu::Gpu;
use super::program::{self, Named, Raster, Render, SURFACE, Shader};

use crate::land::buildings::Vertex;
use crate::scene::{Outdoors, Scene};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};
use std::ops::Range;
use wgpu::BufferUsages;

const MAX_BOULDERS: usize = 8192;
/// The spans along each face of a boulder's cube; `props.wgsl` has the same.
const SPANS: u16 = 6;
/// The step through those spans at each level, and how many radii away the level ends.
const LEVELS: [(u16, f32); 3] = [(1, 22.0), (2, 60.0), (3, 420.0)];

/// The last view whose shadow map is fine enough for boulders.
const BOULDER_VIEWS: usize = 3;

/// `Boulder` in `props.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Placed {
    at: Vec3,
    radius: f32,
    roll: u32,
    sky: f32,
}

/// The boulders and the village near one stage's camera.
pub struct Scenery {
    boulders: wgpu::Buffer,
    levels: [Range<u32>; LEVELS.len()],
    village: Option<(DVec2, wgpu::Buffer)>,
    /// From the camera to the village's middle.
    offset: wgpu::Buffer,
}

impl Scenery {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            boulders: gpu.buffer(
                "boulders",
                MAX_BOULDERS * size_of::<Placed>(),
                BufferUsages::VERTEX,
            ),
            levels: Default::default(),
            village: None,
            offset: gpu.buffer("village offset", 16, BufferUsages::UNIFORM),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, stream: &Outdoors<'_>, scene: &Scene) {
        let camera = scene.camera;
        let mut levels: [Vec<Placed>; LEVELS.len()] = Default::default();
        for stand in &scene.stands {
            let reach = stream.reach.of(stand.key.storey);
            for boulder in &stand.boulders {
                let at = (boulder.at - camera.at).as_vec3();
                let last = reach.min(boulder.radius * LEVELS[2].1);
                // It shrinks away over the last of its range.
                let radius = boulder.radius * ((1.0 - at.length() / last) * 5.0).min(1.0);
                if radius > 0.0 {
                    let level =
                        LEVELS[..2].partition_point(|level| at.length() > boulder.radius * level.1);
                    levels[level].push(Placed {
                        at,
                        radius,
                        roll: boulder.roll,
                        sky: boulder.sky,
                    });
                }
            }
        }
        let mut end = 0;
        self.levels = levels.map(|placed| {
            let (start, placed) = (end, &placed[..placed.len().min(MAX_BOULDERS - end)]);
            gpu.write(&self.boulders, start, placed);
            end += placed.len();
            start as u32..end as u32
        });

        let nearest = scene.objects.first().map(|o| {
            (
                DVec2::new(o.transform.translation.x, o.transform.translation.z),
                o,
            )
        });
        if nearest.map(|n| n.0) != self.village.as_ref().map(|v| v.0) {
            self.village =
                nearest.map(|(m, o)| (m, gpu.buffer_of("village", &o.mesh, BufferUsages::VERTEX)));
        }
        if let Some((middle, _)) = self.village {
            gpu.write(
                &self.offset,
                0,
                &[(DVec3::new(middle.x, 0.0, middle.y) - camera.at).as_vec3()],
            );
        }
    }
}

pub struct Props {
    /// For the main view, and for shadow maps.
    boulders: [Render; 2],
    buildings: [Render; 2],
    indices: wgpu::Buffer,
    levels: [Range<u32>; LEVELS.len()],
}

impl Props {
    pub fn new(gpu: &Gpu) -> Self {
        const BOULDER: [wgpu::VertexAttribute; 3] =
            wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32, 2 => Float32];
        const BUILDING: [wgpu::VertexAttribute; 4] =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4, 3 => Uint8x4];
        let shader = Shader::new(gpu, program::PROPS, &[]);
        let pipelines = |vertex, fragment, stride: usize, step_mode, attributes| {
            [(Some(fragment), &SURFACE[..]), (None, &[])].map(|(fragment, targets)| {
                let buffer = Some(wgpu::VertexBufferLayout {
                    array_stride: stride as u64,
                    step_mode,
                    attributes,
                });
                shader.render(Raster {
                    vertex,
                    fragment,
                    buffer,
                    targets,
                    depth: true,
                    one_sided: true,
                    ..Raster::default()
                })
            })
        };
        let mut indices = Vec::new();
        let levels = LEVELS.map(|(step, _)| {
            let (start, row) = (indices.len() as u32, SPANS + 1);
            let along = || (0..SPANS).step_by(step.into());
            for first in (0..6).flat_map(|face| {
                along().flat_map(move |y| along().map(move |x| (face * row + y) * row + x))
            }) {
                indices.extend([0, 1, row, 1, row + 1, row].map(|corner| first + corner * step));
            }
            start..indices.len() as u32
        });
        Self {
            boulders: pipelines(
                "boulder_vertex",
                "boulder_fragment",
                size_of::<Placed>(),
                wgpu::VertexStepMode::Instance,
                &BOULDER[..],
            ),
            buildings: pipelines(
                "building_vertex",
                "building_fragment",
                size_of::<Vertex>(),
                wgpu::VertexStepMode::Vertex,
                &BUILDING[..],
            ),
            indices: gpu.buffer_of("boulder indices", &indices, BufferUsages::INDEX),
            levels,
        }
    }

    /// Draws view number `view`, and returns the number of triangles.
    pub fn record(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        scenery: &Scenery,
        view: usize,
        resources: &[&Named],
    ) -> u32 {
        let (brush, mut corners) = (view.min(1), 0);
        if view <= BOULDER_VIEWS {
            self.boulders[brush].set(gpu, pass, resources);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.set_vertex_buffer(0, scenery.boulders.slice(..));
            for (indices, boulders) in self
                .levels
                .iter()
                .zip(&scenery.levels)
                .take(LEVELS.len() - usize::from(view == 1))
            {
                pass.draw_indexed(indices.clone(), 0, boulders.clone());
                corners += indices.len() * boulders.len();
            }
        }
        if let Some((_, mesh)) = &scenery.village {
            let offset = [("village_offset", scenery.offset.as_entire_binding())];
            self.buildings[brush].set(gpu, pass, &[&[&offset[..]], resources].concat());
            pass.set_vertex_buffer(0, mesh.slice(..));
            let count = mesh.size() as usize / size_of::<Vertex>();
            pass.draw(0..count as u32, 0..1);
            corners += count;
        }
        corners as u32 / 3
    }
}
