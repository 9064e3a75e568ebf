//! Deferred lighting in compute. Leaves overdraw heavily, so each pixel is lit once, here, with its
//! snow, water, reflection, clouds and mist. `lighting/lighting.wgsl` gives the source, cost and
//! gaps.

mod inputs;
mod tiles;

use super::frame::{Frame, FrameBindings, workgroups_over};
use super::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, in_parallel, shader_file,
};
use super::preset::Preset;
use super::shadows::SAMPLING;
use super::sky::{BACKGROUND, CIRRUS, CLOUDS, FOG};
use super::vicinity;
use super::water::WATER;
use crate::scene::Studio;
pub use inputs::LightingInputs;
use inputs::{INPUTS, LightBindings, PatternBindings, SortBindings};
use tiles::{Dispatch, TILES, TileKind, screen_tiles};

static OCCLUSION: ShaderFile = shader_file!("lighting/occlusion.wgsl");
static SKYLIGHT: ShaderFile = shader_file!("lighting/skylight.wgsl", imports: [vicinity::LAYOUT]);
static SHAFTS: ShaderFile = shader_file!("lighting/shafts.wgsl");
static WEATHERING: ShaderFile = shader_file!("lighting/weathering.wgsl");
static SHADING: ShaderFile = shader_file!("lighting/shading.wgsl");

pub static LIGHTING: ShaderFile = shader_file!(
    "lighting/lighting.wgsl",
    imports: [
        CLOUDS, BACKGROUND, FOG, SAMPLING, WATER, INPUTS, TILES, OCCLUSION, WEATHERING, SHADING,
        SKYLIGHT, SHAFTS, CIRRUS,
    ],
    constants: { PAPER: Studio::PAPER },
);

type LightPipeline = ComputePipeline<(FrameBindings, LightBindings, PatternBindings)>;

pub struct LightingPass {
    sort: ComputePipeline<(FrameBindings, SortBindings)>,
    /// For each kind of tile.
    light: [LightPipeline; TileKind::ALL.len()],
    patterns: BindGroup<PatternBindings>,
}

impl LightingPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let shader = Shader::new(gpu, &LIGHTING)
            .with_override("SHADOW_TAPS", preset.shadow_taps)
            .with_override("STEPS", preset.marching_steps)
            .with_override("FINE_TAPS", preset.fine_taps);
        let variants = TileKind::ALL.map(|kind| shader.clone().with_override("KIND", kind as u32));
        Self {
            sort: ComputePipeline::new(&shader, "sort_tiles"),
            light: in_parallel(variants, |shader| {
                LightPipeline::new(&shader, "light_pixels")
            }),
            patterns: PatternBindings::group(gpu),
        }
    }

    pub fn prepare(&self, frame: &Frame, inputs: &LightingInputs) {
        let empty_lists = [Dispatch::EMPTY; TileKind::ALL.len()];
        frame.gpu.write(inputs.dispatches(), 0, &empty_lists);
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, inputs: &LightingInputs) {
        let pass = &mut recorder.compute_pass("lighting");
        let over_tiles = workgroups_over(screen_tiles(frame.targets.size));
        self.sort
            .dispatch(pass, (frame.group(), inputs.sort_group()), over_tiles);
        let groups = (
            frame.group(),
            inputs.light_group(frame.index),
            &self.patterns,
        );
        for &kind in TileKind::possible_in(frame.scene) {
            let offset = kind as usize * size_of::<Dispatch>();
            self.light[kind as usize].set(pass, groups);
            pass.dispatch_workgroups_indirect(inputs.dispatches(), offset as u64);
        }
    }
}
