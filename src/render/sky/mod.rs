//! The compute pass that works out the daylight: the atmosphere's tables, the land's shadow and the
//! exposure. Lighting then draws the sky, clouds and fog from those. Each shader's header gives its
//! source, cost and gaps.

mod land_shadow;
mod shaders;
mod tables;

use super::frame::{Frame, FrameBindings, Targets, workgroups_over};
use super::gpu::{BindGroup, ComputePipeline, Gpu, Recorder, Shader, bindings};
pub use land_shadow::LandShadow;
use land_shadow::LandShadowBindings;
pub use shaders::*;
#[cfg(test)]
pub use tables::DAYLIGHT_BYTES;
pub use tables::SkyTables;
use tables::{AerialBindings, RESCATTERED_SIZE, RescatterBindings, SKY_SIZE, ScatterBindings};

bindings! {
    pub struct MeterBindings in COMPUTE {
        0 => sky: Texture,
        1 => daylight: WritableStorage,
        2 => lit: Texture,
    }
}

impl MeterBindings {
    pub fn group(gpu: &Gpu, tables: &SkyTables, targets: &Targets) -> BindGroup<Self> {
        let bindings = Self {
            sky: tables.sky.clone(),
            daylight: tables.daylight.clone(),
            lit: targets.lit.clone(),
        };
        BindGroup::new(gpu, bindings)
    }
}

pub struct SkyPass {
    land_shadow: ComputePipeline<(FrameBindings, LandShadowBindings)>,
    rescatter: ComputePipeline<(FrameBindings, RescatterBindings)>,
    scatter: ComputePipeline<(FrameBindings, ScatterBindings)>,
    aerial: ComputePipeline<(FrameBindings, AerialBindings)>,
    meter: ComputePipeline<(FrameBindings, MeterBindings)>,
}

impl SkyPass {
    pub fn new(gpu: &Gpu) -> Self {
        let tables = Shader::new(gpu, &TABLES);
        Self {
            land_shadow: ComputePipeline::new(&Shader::new(gpu, &LAND_SHADOW), "mountain_shadows"),
            rescatter: ComputePipeline::new(&tables, "rescatter_light"),
            scatter: ComputePipeline::new(&tables, "scatter_light"),
            aerial: ComputePipeline::new(&tables, "aerial_light"),
            meter: ComputePipeline::new(&Shader::new(gpu, &METER), "meter"),
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        tables: &SkyTables,
        land: &LandShadow,
        meter: &BindGroup<MeterBindings>,
    ) {
        let pass = &mut recorder.compute_pass("sky");
        if frame.scene.outdoors().is_some() {
            let band = workgroups_over(LandShadow::renewed_in(frame.index));
            self.land_shadow
                .dispatch(pass, (frame.group(), &land.group), band);
            if frame.index == 0 {
                let groups = (frame.group(), &tables.rescatter_group);
                self.rescatter
                    .dispatch(pass, groups, workgroups_over(RESCATTERED_SIZE));
            }
            let groups = (frame.group(), &tables.scatter_group);
            self.scatter
                .dispatch(pass, groups, workgroups_over(SKY_SIZE));
            let groups = (frame.group(), &tables.aerial_group);
            self.aerial
                .dispatch(pass, groups, workgroups_over(AERIAL_CELLS));
        }
        self.meter.dispatch(pass, (frame.group(), meter), [1; 3]);
    }
}
