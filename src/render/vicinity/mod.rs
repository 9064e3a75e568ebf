//! What is known of the land and the trees around the camera: the fine shape of the ground, what
//! has fallen on it, and the sky's light under the crowns. The ground and lighting read these maps.
//! `vicinity/build.wgsl` gives the source, cost and gaps.

mod maps;
mod trees;
mod window;

use super::frame::{Frame, FrameBindings, workgroups_over};
use super::gpu::{ComputePipeline, Gpu, Recorder, Shader, ShaderFile, shader_file};
use super::preset::Preset;
pub use maps::Vicinity;
use maps::{FLOOR_TEXELS_PER_COLUMN, LAYERS, LeafBindings, SkylightBindings};
#[cfg(test)]
pub use trees::Tree;

pub static LAYOUT: ShaderFile = shader_file!(
    "vicinity/layout.wgsl",
    imports: [super::frame::COMMON],
    constants: { VICINITY_LAYERS: LAYERS as f32 },
);

pub static BUILD: ShaderFile = shader_file!(
    "vicinity/build.wgsl",
    imports: [LAYOUT],
    constants: {
        COLUMN_M: window::COLUMN_M,
        COLUMNS_PER_BIN: trees::COLUMNS_PER_BIN,
        FLOOR_TEXELS_PER_COLUMN: FLOOR_TEXELS_PER_COLUMN,
        TRUNK_REACH_M: trees::TRUNK_REACH_M,
        LITTER_SPREAD_M: trees::LITTER_SPREAD_M,
    },
);

pub struct VicinityPass {
    leaves: ComputePipeline<(FrameBindings, LeafBindings)>,
    floor: ComputePipeline<(FrameBindings, LeafBindings)>,
    skylight: ComputePipeline<(FrameBindings, SkylightBindings)>,
}

impl VicinityPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let shader = Shader::new(gpu, &BUILD).with_override("SKY_RAYS", preset.sky_rays);
        Self {
            leaves: ComputePipeline::new(&shader, "gather_leaves"),
            floor: ComputePipeline::new(&shader, "shape_floor"),
            skylight: ComputePipeline::new(&shader, "trace_skylight"),
        }
    }

    /// Most frames have nothing to do here.
    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, vicinity: &Vicinity) {
        if !vicinity.is_stale {
            return;
        }
        let pass = &mut recorder.compute_pass("vicinity");
        let over_columns = workgroups_over([vicinity.columns; 2]);
        let over_floor = workgroups_over([vicinity.columns * FLOOR_TEXELS_PER_COLUMN; 2]);
        let groups = (frame.group(), &vicinity.leaf_group);
        self.leaves.dispatch(pass, groups, over_columns);
        self.floor.dispatch(pass, groups, over_floor);
        let [across, down, _] = over_columns;
        let groups = (frame.group(), &vicinity.skylight_group);
        self.skylight.dispatch(pass, groups, [across, down, LAYERS]);
    }
}
