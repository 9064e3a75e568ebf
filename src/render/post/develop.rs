//! Sharpens the anti-aliased light, or blurs what is out of focus, and applies the tone curve.
//! `post/develop.wgsl` gives the source, cost and gaps.

use super::glare::Glare;
use crate::render::frame::{COMMON, Frame, FrameBindings, Targets, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};
use crate::scene::{Setting, Studio};

static FOCUS: ShaderFile = shader_file!("post/focus.wgsl", imports: [COMMON]);
pub static DEVELOP: ShaderFile =
    shader_file!("post/develop.wgsl", imports: [FOCUS], constants: { PAPER: Studio::PAPER });

bindings! {
    struct DevelopBindings in COMPUTE {
        0 => resolved: Texture,
        1 => new_picture: WritableRgba8,
        2 => glare: Texture,
        3 => depths: DepthTexture,
    }
}

/// For even and odd frames.
pub struct DevelopInputs([BindGroup<DevelopBindings>; 2]);

impl DevelopInputs {
    pub fn new(gpu: &Gpu, targets: &Targets, glare: &Glare) -> Self {
        let bindings = |index| DevelopBindings {
            resolved: targets.new_history(index).clone(),
            new_picture: targets.picture.clone(),
            glare: glare.blurred.clone(),
            depths: targets.depths.clone(),
        };
        Self([0, 1].map(|index| BindGroup::new(gpu, bindings(index))))
    }
}

pub struct DevelopPass {
    sharp: ComputePipeline<(FrameBindings, DevelopBindings)>,
    focused: ComputePipeline<(FrameBindings, DevelopBindings)>,
    paperless: ComputePipeline<(FrameBindings, DevelopBindings)>,
}

impl DevelopPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &DEVELOP);
        Self {
            sharp: ComputePipeline::new(&shader, "develop"),
            focused: ComputePipeline::new(&shader, "develop_with_focus"),
            paperless: ComputePipeline::new(&shader, "develop_without_paper"),
        }
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, inputs: &DevelopInputs) {
        // Benchmark reports count it as part of anti-aliasing.
        let pass = &mut recorder.compute_pass("anti-aliasing");
        let groups = (frame.group(), &inputs.0[frame.index as usize % 2]);
        let pipeline = match &frame.scene.setting {
            Setting::Studio(studio) if studio.has_backdrop => &self.paperless,
            _ if frame.scene.camera.optics.f_number.is_some() => &self.focused,
            _ => &self.sharp,
        };
        pipeline.dispatch(pass, groups, workgroups_over(frame.targets.shown_size));
    }
}
