//! Temporal anti-aliasing, which also smooths every dither, and upscales a picture that is rendered
//! small. `post/anti_aliasing.wgsl` and `post/upscaling.wgsl` give the sources, costs and gaps.

use super::motion::{MotionBindings, MotionVectors};
use crate::render::frame::{COMMON, Frame, FrameBindings, Targets, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};

static ANTI_ALIASING: ShaderFile = shader_file!("post/anti_aliasing.wgsl", imports: [COMMON]);
pub static UPSCALING: ShaderFile = shader_file!("post/upscaling.wgsl", imports: [ANTI_ALIASING]);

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

/// Each at the rendered size, and upscaling.
pub struct AntiAliasingPass {
    resolve: [ComputePipeline<(FrameBindings, ResolveBindings)>; 2],
    resolve_with_motion: [ComputePipeline<(FrameBindings, ResolveBindings, MotionBindings)>; 2],
}

impl AntiAliasingPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &UPSCALING);
        Self {
            resolve: ["resolve", "upscale"].map(|entry| ComputePipeline::new(&shader, entry)),
            resolve_with_motion: ["resolve_with_motion", "upscale_with_motion"]
                .map(|entry| ComputePipeline::new(&shader, entry)),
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
        let workgroups = workgroups_over(frame.targets.shown_size);
        let kind = usize::from(frame.targets.is_upscaled());
        let inputs = &inputs.0[frame.index as usize % 2];
        match motion.group() {
            None => self.resolve[kind].dispatch(pass, (frame.group(), inputs), workgroups),
            Some(motion) => {
                let groups = (frame.group(), inputs, motion);
                self.resolve_with_motion[kind].dispatch(pass, groups, workgroups);
            }
        }
    }
}
