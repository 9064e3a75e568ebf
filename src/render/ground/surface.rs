//! Draws the ground and what is scattered on it into the G-buffer. `ground/scatter.wgsl` and
//! `ground/terrain.wgsl` give their sources, costs and gaps.

use super::canopy_cover;
use super::scatter::Scatter;
use super::scatter_lists::{ChoosingBindings, ChosenBindings};
use super::selection::{Selection, Square};
use super::shaders::{CHOICE_GROUP_SIZE, SQUARE_SIDE_VERTICES, TERRAIN};
use super::terrain::{Terrain, TerrainBindings};
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS};
use crate::render::gpu::{
    BindGroup, ComputePipeline, DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader,
    bindings, in_parallel,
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

pub struct GroundPass {
    ground: RenderPipeline<(FrameBindings, TerrainBindings, DetailBindings)>,
    scatters: [ScatterPipelines; Scatter::KINDS],
    details: BindGroup<DetailBindings>,
    square_indices: wgpu::Buffer,
    /// One instance of each scatter.
    scatter_indices: wgpu::Buffer,
}

struct ScatterPipelines {
    scatter: Scatter,
    choose: ComputePipeline<(
        FrameBindings,
        TerrainBindings,
        DetailBindings,
        ChoosingBindings,
    )>,
    draw: RenderPipeline<(
        FrameBindings,
        TerrainBindings,
        DetailBindings,
        ChosenBindings,
    )>,
}

impl ScatterPipelines {
    fn new(gpu: &Gpu, scatter: Scatter) -> Self {
        let shader = Shader::new(gpu, scatter.shader)
            .with_override("KIND", scatter.kind as u32)
            .with_override("COUNT", scatter.count)
            .with_override("REACH_M", scatter.reach_m as u32)
            .with_override("VERTICES", scatter.vertices())
            .with_override("BATCH", scatter.batch())
            .with_override("SIZE_CM", (scatter.size_m * 100.0) as u32);
        let raster = Raster {
            cull_mode: scatter.is_solid().then_some(Face::Back),
            ..surfaces("piece_vertex", scatter.fragment)
        };
        Self {
            choose: ComputePipeline::new(&shader, "choose"),
            draw: RenderPipeline::new(&shader, raster),
            scatter,
        }
    }
}

fn surfaces<'a>(vertex: &'a str, fragment: &'a str) -> Raster<'a> {
    Raster {
        vertex,
        fragment: Some(fragment),
        targets: &GBUFFER_FORMATS,
        depth: DepthTest::Nearer,
        ..Raster::default()
    }
}

impl GroundPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let raster = Raster {
            vertex_layout: Some(&Square::LAYOUT),
            cull_mode: Some(Face::Back),
            ..surfaces("ground_vertex", "ground_fragment")
        };
        let ground = RenderPipeline::new(&Shader::new(gpu, &TERRAIN), raster);
        let scatters = in_parallel(Scatter::all(preset), |scatter| {
            ScatterPipelines::new(gpu, scatter)
        });
        let painted = textures::painted();
        let details = DetailBindings {
            rock_detail: gpu.tiling_texture("rock detail", &painted.rock_detail),
            ground_detail: gpu.tiling_texture("ground detail", &painted.ground_detail),
            litter_detail: gpu.tiling_texture("litter detail", &painted.litter_detail),
            stones: gpu.tiling_texture("stones", &painted.stones),
        };
        let scattered: Vec<_> = scatters
            .iter()
            .flat_map(|kind| kind.scatter.indices())
            .collect();
        let square: Vec<_> = square_indices().collect();
        Self {
            ground,
            scatters,
            details: BindGroup::new(gpu, details),
            square_indices: gpu.buffer_of("ground indices", &square, BufferUsages::INDEX),
            scatter_indices: gpu.buffer_of("scatter indices", &scattered, BufferUsages::INDEX),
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
        let scatters = self.scatters.iter().map(|kind| &kind.scatter);
        terrain
            .scatter
            .begin(frame.gpu, scatters, &terrain.selection);
    }

    /// Grass goes first, since it hides much of the ground.
    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, terrain: Option<&Terrain>) {
        let Some((terrain, _)) = terrain.zip(frame.scene.outdoors()) else {
            return;
        };
        let selection = &terrain.selection;
        let lists = &terrain.scatter;
        let mut pass = recorder.compute_pass("cull");
        for ScatterPipelines {
            scatter, choose, ..
        } in &self.scatters
        {
            let groups = (
                frame.group(),
                &terrain.group,
                &self.details,
                &lists.choosing,
            );
            let squares = scatter.squares(selection).len() as u32;
            choose.dispatch(
                &mut pass,
                groups,
                [scatter.count.div_ceil(CHOICE_GROUP_SIZE), squares, 1],
            );
        }
        drop(pass);

        let mut pass = recorder.raster_pass("ground and grass", frame.targets.surfaces(Load::Keep));
        pass.set_index_buffer(self.scatter_indices.slice(..), wgpu::IndexFormat::Uint32);
        for (kind, pipelines) in self.scatters.iter().enumerate() {
            let groups = (frame.group(), &terrain.group, &self.details, &lists.chosen);
            pipelines.draw.set(&mut pass, groups);
            lists.draw(&mut pass, kind);
        }
        self.ground
            .set(&mut pass, (frame.group(), &terrain.group, &self.details));
        pass.set_index_buffer(self.square_indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, terrain.squares.slice(..));
        pass.draw_indexed(0..SQUARE_INDICES, 0, selection.ground.clone());
        drop(pass);
        recorder.count_triangles(SQUARE_INDICES / 3 * selection.ground.len() as u32);
    }
}

fn square_indices() -> impl Iterator<Item = u32> {
    const ROW: u32 = SQUARE_SIDE_VERTICES;
    const QUAD: [u32; 6] = [0, ROW, ROW + 1, 0, ROW + 1, 1];

    let quads = (0..ROW - 1).flat_map(|z| (0..ROW - 1).map(move |x| z * ROW + x));
    quads.flat_map(|first| QUAD.map(|step| first + step))
}
