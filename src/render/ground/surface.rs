//! Draws the ground and what is scattered on it into the G-buffer. `ground/scatter.wgsl` and
//! `ground/terrain.wgsl` give their sources, costs and gaps.

use super::canopy_cover;
use super::scatter::Scatter;
use super::selection::{GRASS_STEPS_M, Selection, Square};
use super::shaders::{SQUARE_SIDE_VERTICES, TERRAIN};
use super::terrain::{Terrain, TerrainBindings};
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS};
use crate::render::gpu::{
    BindGroup, DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader, bindings,
    in_parallel,
};
use crate::render::preset::Preset;
use crate::render::textures;
use crate::scene::ground::BLOOM_SPECIES;
use wgpu::{BufferUsages, Face};

const SQUARE_INDICES: u32 = (SQUARE_SIDE_VERTICES - 1).pow(2) * 6;

bindings! {
    struct DetailBindings in FRAGMENT {
        0 => rock_detail: Texture,
        1 => ground_detail: Texture,
        2 => stones: Texture,
        3 => litter_detail: Texture,
    }
}

type Pipeline = RenderPipeline<(FrameBindings, TerrainBindings, DetailBindings)>;

pub struct GroundPass {
    ground: Pipeline,
    scatters: [(Scatter, Pipeline); Scatter::KINDS],
    details: BindGroup<DetailBindings>,
    /// One square of ground, then one of each scatter.
    indices: wgpu::Buffer,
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
        let ground = pipeline(
            Shader::new(gpu, &TERRAIN),
            "ground_vertex",
            "ground_fragment",
            Some(Face::Back),
        );
        let scatters = in_parallel(Scatter::all(preset), |scatter| {
            let shader = Shader::new(gpu, scatter.shader)
                .with_override("COUNT", scatter.count)
                .with_override("REACH_M", scatter.reach_m as u32);
            let unseen = scatter.is_solid.then_some(Face::Back);
            let pipeline = pipeline(shader, scatter.vertex, scatter.fragment, unseen);
            (scatter, pipeline)
        });
        let painted = textures::painted();
        let details = DetailBindings {
            rock_detail: gpu.tiling_texture("rock detail", &painted.rock_detail),
            ground_detail: gpu.tiling_texture("ground detail", &painted.ground_detail),
            litter_detail: gpu.tiling_texture("litter detail", &painted.litter_detail),
            stones: gpu.tiling_texture("stones", &painted.stones),
        };
        let scattered = scatters.iter().flat_map(|(scatter, _)| scatter.indices());
        let indices: Vec<_> = square_indices().chain(scattered).collect();
        Self {
            ground,
            scatters,
            details: BindGroup::new(gpu, details),
            indices: gpu.buffer_of("ground indices", &indices, BufferUsages::INDEX),
        }
    }

    pub fn prepare(&self, frame: &Frame, terrain: Option<&mut Terrain>) {
        let Some((terrain, outdoors)) = terrain.zip(frame.scene.outdoors()) else {
            return;
        };
        canopy_cover::upload(frame.gpu, &terrain.canopy_cover_map, frame.scene);
        let blooms = &outdoors.blooms;
        frame.gpu.write(
            &terrain.blooms,
            0,
            &blooms[..blooms.len().min(BLOOM_SPECIES)],
        );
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

        let mut first = SQUARE_INDICES;
        for (scatter, pipeline) in &self.scatters {
            pipeline.set(&mut pass, groups);
            let indices_of = |count| count * scatter.pattern.len() as u32;
            let steps = match scatter.needs_steep_ground {
                true => &selection.steep,
                false => &selection.grass,
            };
            for (step, squares) in steps.iter().enumerate() {
                if step == 0 || GRASS_STEPS_M[step] < scatter.reach_m {
                    let each = indices_of(scatter.count_at(GRASS_STEPS_M[step]));
                    pass.draw_indexed(first..first + each, 0, squares.clone());
                    indices += each * squares.len() as u32;
                }
            }
            first += indices_of(scatter.count);
        }
        self.ground.set(&mut pass, groups);
        pass.draw_indexed(0..SQUARE_INDICES, 0, selection.ground.clone());
        drop(pass);
        recorder.count_triangles(indices / 3);
    }
}

fn square_indices() -> impl Iterator<Item = u32> {
    const ROW: u32 = SQUARE_SIDE_VERTICES;
    const QUAD: [u32; 6] = [0, ROW, ROW + 1, 0, ROW + 1, 1];

    let quads = (0..ROW - 1).flat_map(|z| (0..ROW - 1).map(move |x| z * ROW + x));
    quads.flat_map(|first| QUAD.map(|step| first + step))
}
