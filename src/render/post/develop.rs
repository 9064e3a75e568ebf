//! Sharpens the anti-aliased light and applies the tone curve. `post/develop.wgsl` gives the
//! source, cost and gaps.

use crate::render::frame::{COMMON, Frame, FrameBindings, Targets, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};

pub static DEVELOP: ShaderFile = shader_file!("post/develop.wgsl", imports: [COMMON]);

bindings! {
    struct DevelopBindings in COMPUTE {
        0 => resolved: Texture,
        1 => new_picture: WritableRgba8,
    }
}

/// For even and odd frames.
pub struct DevelopInputs([BindGroup<DevelopBindings>; 2]);

impl DevelopInputs {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let bindings = |index| DevelopBindings {
            resolved: targets.new_history(index).clone(),
            new_picture: targets.picture.clone(),
        };
        Self([0, 1].map(|index| BindGroup::new(gpu, bindings(index))))
    }
}

pub struct DevelopPass {
    pipeline: ComputePipeline<(FrameBindings, DevelopBindings)>,
}

impl DevelopPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipeline: ComputePipeline::new(&Shader::new(gpu, &DEVELOP), "develop"),
        }
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, inputs: &DevelopInputs) {
        // Benchmark reports count it as part of anti-aliasing.
        let pass = &mut recorder.compute_pass("anti-aliasing");
        let groups = (frame.group(), &inputs.0[frame.index as usize % 2]);
        self.pipeline
            .dispatch(pass, groups, workgroups_over(frame.targets.size));
    }
}
