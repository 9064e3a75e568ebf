//! Temporal anti-aliasing, which also smooths every dither. `post/anti_aliasing.wgsl` gives the
//! source, cost and gaps.

use super::motion::{MotionBindings, MotionVectors};
use crate::render::frame::{COMMON, Frame, FrameBindings, Targets, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};

pub static ANTI_ALIASING: ShaderFile = shader_file!("post/anti_aliasing.wgsl", imports: [COMMON]);

bindings! {
    struct ResolveBindings in COMPUTE {
        0 => lit: Texture,
        1 => depths: DepthTexture,
        2 => history: Texture,
        3 => new_history: WritableRgba16Float,
    }
}

/// For even and odd frames.
pub struct AntiAliasingInputs([BindGroup<ResolveBindings>; 2]);

impl AntiAliasingInputs {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let bindings = |index| ResolveBindings {
            lit: targets.lit.clone(),
            depths: targets.depths.clone(),
            history: targets.last_history(index).clone(),
            new_history: targets.new_history(index).clone(),
        };
        Self([0, 1].map(|index| BindGroup::new(gpu, bindings(index))))
    }
}

pub struct AntiAliasingPass {
    resolve: ComputePipeline<(FrameBindings, ResolveBindings)>,
    resolve_with_motion: ComputePipeline<(FrameBindings, ResolveBindings, MotionBindings)>,
}

impl AntiAliasingPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &ANTI_ALIASING);
        Self {
            resolve: ComputePipeline::new(&shader, "resolve"),
            resolve_with_motion: ComputePipeline::new(&shader, "resolve_with_motion"),
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        inputs: &AntiAliasingInputs,
        motion: &MotionVectors,
    ) {
        let pass = &mut recorder.compute_pass("anti-aliasing");
        let workgroups = workgroups_over(frame.targets.size);
        let inputs = &inputs.0[frame.index as usize % 2];
        match motion.group() {
            None => self
                .resolve
                .dispatch(pass, (frame.group(), inputs), workgroups),
            Some(motion) => {
                let groups = (frame.group(), inputs, motion);
                self.resolve_with_motion.dispatch(pass, groups, workgroups);
            }
        }
    }
}
