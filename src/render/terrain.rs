//! The pipelines that build tiles and draw ground and grass. Rings follow Strugar (2009),
//! "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps".

use super::gpu::Gpu;
use super::ground::{GRASS_STEPS_M, Ground, Selection, Square};
use super::program::{self, Compute, Named, Raster, Render, SURFACE, Shader};
use super::quality::Preset;
use crate::scene::ground::SPANS;
use wgpu::BufferUsages;

/// The vertices along a square of ground: 17, and a skirt at each end.
const SIDE: u32 = 19;
const SQUARE_INDICES: u32 = (SIDE - 1) * (SIDE - 1) * 6;

pub struct Terrain {
    build: [Compute; 2],
    ground: Render,
    grass: Render,
    /// One square of ground, then the blades of one square of grass.
    indices: wgpu::Buffer,
    blades: u32,
}

impl Terrain {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        const ATTRIBUTES: [wgpu::VertexAttribute; 2] =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let shader = Shader::new(
            gpu,
            program::TERRAIN,
            &[("BLADES", preset.grass_blades.into())],
        );
        let tiles = Shader::new(gpu, program::TILES, &[]);
        let pipeline = |vertex, fragment, one_sided| {
            let buffer = wgpu::VertexBufferLayout {
                array_stride: size_of::<Square>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &ATTRIBUTES,
            };
            shader.render(Raster {
                vertex,
                fragment: Some(fragment),
                buffer: Some(buffer),
                targets: &SURFACE,
                depth: true,
                one_sided,
                ..Raster::default()
            })
        };
        let corners = (0..SIDE - 1).flat_map(|z| (0..SIDE - 1).map(move |x| z * SIDE + x));
        let square =
            corners.flat_map(|first| [0, SIDE, SIDE + 1, 0, SIDE + 1, 1].map(|step| first + step));
        let blades = (0..preset.grass_blades)
            .flat_map(|blade| [0, 1, 2, 1, 3, 2, 2, 3, 4].map(|corner| blade * 5 + corner));
        Self {
            build: ["build_soil", "build_rest"].map(|entry| tiles.compute(entry)),
            ground: pipeline("ground_vertex", "ground_fragment", true),
            grass: pipeline("grass_vertex", "grass_fragment", false),
            indices: gpu.buffer_of(
                "ground indices",
                &square.chain(blades).collect::<Vec<_>>(),
                BufferUsages::INDEX,
            ),
            blades: preset.grass_blades,
        }
    }

    pub fn build(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        arrivals: u32,
        resources: &[&Named],
    ) {
        let groups = (SPANS as u32 + 1).div_ceil(8);
        self.build
            .iter()
            .for_each(|step| step.dispatch(gpu, pass, resources, [groups, groups, arrivals]));
    }

    /// Draws grass, then ground, and returns the number of triangles.
    pub fn record(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        ground: &Ground,
        selection: &Selection,
        resources: &[&Named],
    ) -> u32 {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, ground.squares.slice(..));
        self.grass.set(gpu, pass, resources);
        let mut indices = SQUARE_INDICES * selection.terrain.len() as u32;
        for (squares, distance) in selection.grass.iter().zip(GRASS_STEPS_M) {
            let each = (self.blades as f32 * (GRASS_STEPS_M[0] / distance).powf(1.5)) as u32 * 9;
            pass.draw_indexed(SQUARE_INDICES..SQUARE_INDICES + each, 0, squares.clone());
            indices += each * squares.len() as u32;
        }
        self.ground.set(gpu, pass, resources);
        pass.draw_indexed(0..SQUARE_INDICES, 0, selection.terrain.clone());
        indices / 3
    }
}
