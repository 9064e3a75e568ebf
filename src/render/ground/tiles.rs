//! The compute pass that turns new heights into normals and ground materials.
//! `ground/tiles.wgsl` gives its source, cost and gaps.

use super::shaders::TILES;
use super::terrain::{HeightBindings, SoilBindings, Terrain};
use crate::render::frame::{FrameBindings, workgroups_over};
use crate::render::gpu::{BindGroup, ComputePipeline, Gpu, Recorder, Shader, UploadBudget};
use crate::scene::Outdoors;
use crate::scene::ground::SPANS;

pub struct TilePass {
    soil: ComputePipeline<(FrameBindings, SoilBindings)>,
    heights: ComputePipeline<(FrameBindings, HeightBindings)>,
}

impl TilePass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &TILES);
        Self {
            soil: ComputePipeline::new(&shader, "build_soil"),
            heights: ComputePipeline::new(&shader, "build_heights"),
        }
    }

    pub fn prepare(
        &self,
        gpu: &Gpu,
        outdoors: &Outdoors,
        terrain: &mut Terrain,
        budget: &mut UploadBudget,
    ) {
        terrain.arrivals = terrain.cache.follow(gpu, outdoors, budget);
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &BindGroup<FrameBindings>,
        terrain: &Terrain,
    ) {
        if terrain.arrivals == 0 {
            return;
        }
        let [across, down, _] = workgroups_over([SPANS as u32 + 1; 2]);
        let workgroups = [across, down, terrain.arrivals];
        let pass = &mut recorder.compute_pass("tiles");
        self.soil
            .dispatch(pass, (frame, &terrain.soil_group), workgroups);
        self.heights
            .dispatch(pass, (frame, &terrain.height_group), workgroups);
    }
}
