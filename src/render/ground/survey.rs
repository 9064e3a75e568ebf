//! Asks the ground's own shaders what a tile is made of, for those who draw it elsewhere.

use super::shaders::SURVEY;
use super::tile_cache::arrival;
use crate::land::Bedrock;
use crate::render::frame::{FrameBindings, FrameBuffers, SharedTextures, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, TextureShape, bindings,
};
use crate::scene::ground::{SPANS, Soil, Tile};
use anyhow::Result;
use glam::{UVec2, Vec4};
use image::Rgba;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

const SIZE: [u32; 2] = [SPANS as u32 + 1; 2];

bindings! {
    struct SurveyBindings in COMPUTE {
        0 => arrivals: Storage,
        2 => tile_shapes: WritableRgba8,
        3 => tile_grounds: WritableRgba8,
    }
}

pub struct SoilSurvey {
    gpu: Gpu,
    pipeline: ComputePipeline<(FrameBindings, SurveyBindings)>,
    frame: FrameBuffers,
}

impl SoilSurvey {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pipeline: ComputePipeline::new(&Shader::new(gpu, &SURVEY), "survey_soil"),
            frame: FrameBuffers::new(gpu, &SharedTextures::new(gpu)),
        }
    }

    /// At each of its heights, row by row along Z.
    pub fn soil_of(&self, tile: &Tile, bedrock: &Bedrock) -> Result<Vec<Soil>> {
        let gpu = &self.gpu;
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        let texture = || {
            gpu.texture(
                "survey",
                TextureShape::flat(SIZE),
                TextureFormat::Rgba8Unorm,
                usage,
            )
        };
        let grounds = texture();
        let shapes = texture();
        let arrival = arrival(tile, bedrock, UVec2::ZERO);
        let bindings = SurveyBindings {
            arrivals: gpu.buffer_of("survey", &arrival, BufferUsages::STORAGE),
            tile_shapes: shapes.clone(),
            tile_grounds: grounds.clone(),
        };
        let groups = (self.frame.main_group(), &BindGroup::new(gpu, bindings));
        let mut recorder = Recorder::new(gpu, None);
        self.pipeline.dispatch(
            &mut recorder.compute_pass("survey"),
            groups,
            workgroups_over(SIZE),
        );
        recorder.submit();

        let grounds = gpu.start_fetching(&grounds)()?;
        let shapes = gpu.start_fetching(&shapes)()?;
        let shares = |texel: &Rgba<u8>| Vec4::from(texel.0.map(f32::from)) / 255.0;
        let soil = |(ground, shape): (Vec4, Vec4)| Soil {
            colour: ground.truncate() * ground.truncate(),
            grass: ground.w,
            bare_rock: shape.x,
            stones: shape.y,
            sand: shape.z,
        };
        let texels = grounds
            .pixels()
            .map(shares)
            .zip(shapes.pixels().map(shares));
        Ok(texels.map(soil).collect())
    }
}
