//! Draws grass and ground into the G-buffer. `ground/grass.wgsl` and `ground/terrain.wgsl` give
//! their sources, costs and gaps.

use super::canopy_cover;
use super::selection::{GRASS_STEPS_M, Selection, Square};
use super::shaders::{BLADE_VERTICES, GRASS, GRASS_THINNING_POWER, SQUARE_SIDE_VERTICES, TERRAIN};
use super::terrain::{Terrain, TerrainBindings};
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS};
use crate::render::gpu::{
    BindGroup, DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader, bindings,
};
use crate::render::preset::Preset;
use crate::render::textures;
use wgpu::{BufferUsages, Face};

const SQUARE_INDICES: u32 = (SQUARE_SIDE_VERTICES - 1).pow(2) * 6;
const BLADE_INDICES: [u32; 9] = [0, 1, 2, 1, 3, 2, 2, 3, 4];

bindings! {
    struct DetailBindings in FRAGMENT {
        0 => rock_detail: Texture,
        1 => ground_detail: Texture,
        2 => stones: Texture,
    }
}

type Pipeline = RenderPipeline<(FrameBindings, TerrainBindings, DetailBindings)>;

pub struct GroundPass {
    ground: Pipeline,
    grass: Pipeline,
    details: BindGroup<DetailBindings>,
    /// One square of ground, then the blades of one square of grass.
    indices: wgpu::Buffer,
    blades: u32,
}

impl GroundPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let pipeline = |shader: Shader, vertex, fragment, cull_mode| {
            let raster = Raster {
                vertex,
                fragment: Some(fragment),
                vertex_layout: Some(&Square::LAYOUT),
                targets: &GBUFFER_FORMATS,
                depth: DepthTest::Nearer,
                cull_mode,
                ..Raster::default()
            };
            Pipeline::new(&shader, raster)
        };
        let terrain = Shader::new(gpu, &TERRAIN);
        let grass = Shader::new(gpu, &GRASS).with_override("BLADES", preset.grass_blades);
        let ground = pipeline(
            terrain,
            "ground_vertex",
            "ground_fragment",
            Some(Face::Back),
        );
        let grass = pipeline(grass, "grass_vertex", "grass_fragment", None);
        let painted = textures::painted();
        let details = DetailBindings {
            rock_detail: gpu.tiling_texture("rock detail", &painted.rock_detail),
            ground_detail: gpu.tiling_texture("ground detail", &painted.ground_detail),
            stones: gpu.tiling_texture("stones", &painted.stones),
        };
        let indices = square_and_blade_indices(preset.grass_blades);
        Self {
            ground,
            grass,
            details: BindGroup::new(gpu, details),
            indices: gpu.buffer_of("ground indices", &indices, BufferUsages::INDEX),
            blades: preset.grass_blades,
        }
    }

    pub fn prepare(&self, frame: &Frame, terrain: Option<&mut Terrain>) {
        let Some((terrain, outdoors)) = terrain.zip(frame.scene.outdoors()) else {
            return;
        };
        canopy_cover::upload(frame.gpu, &terrain.canopy_cover_map, frame.scene);
        terrain.selection = Selection::new(
            &terrain.cache,
            outdoors,
            &frame.scene.camera,
            &frame.views.main,
            frame.preset.grass_m,
        );
        frame
            .gpu
            .write(&terrain.squares, 0, &terrain.selection.squares);
    }

    /// Grass goes first, since it hides much of the ground.
    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, terrain: Option<&Terrain>) {
        let Some((terrain, _)) = terrain.zip(frame.scene.outdoors()) else {
            return;
        };
        let selection = &terrain.selection;
        let groups = (frame.group(), &terrain.group, &self.details);
        let mut pass = recorder.raster_pass("ground and grass", frame.targets.surfaces(Load::Keep));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, terrain.squares.slice(..));
        let mut indices = SQUARE_INDICES * selection.ground.len() as u32;

        self.grass.set(&mut pass, groups);
        for (squares, distance_m) in selection.grass.iter().zip(GRASS_STEPS_M) {
            let each = self.blades_at(distance_m) * BLADE_INDICES.len() as u32;
            pass.draw_indexed(SQUARE_INDICES..SQUARE_INDICES + each, 0, squares.clone());
            indices += each * squares.len() as u32;
        }
        self.ground.set(&mut pass, groups);
        pass.draw_indexed(0..SQUARE_INDICES, 0, selection.ground.clone());
        drop(pass);
        recorder.count_triangles(indices / 3);
    }

    /// In one square.
    fn blades_at(&self, distance_m: f32) -> u32 {
        (self.blades as f32 * (GRASS_STEPS_M[0] / distance_m).powf(GRASS_THINNING_POWER)) as u32
    }
}

fn square_and_blade_indices(blades: u32) -> Vec<u32> {
    const ROW: u32 = SQUARE_SIDE_VERTICES;
    const QUAD: [u32; 6] = [0, ROW, ROW + 1, 0, ROW + 1, 1];

    let quads = (0..ROW - 1).flat_map(|z| (0..ROW - 1).map(move |x| z * ROW + x));
    let square = quads.flat_map(|first| QUAD.map(|step| first + step));
    let firsts = (0..blades).map(|blade| blade * BLADE_VERTICES);
    let blades = firsts.flat_map(|first| BLADE_INDICES.map(|step| first + step));
    square.chain(blades).collect()
}
