//! A small, blurred copy of the frame's light, for glare and for the eye's local adaptation.
//! `post/glare.wgsl` gives the source, cost and gaps.

use crate::render::frame::{COMMON, Frame, FrameBindings, LIGHT_FORMAT, Targets, workgroups_over};
use crate::render::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};
use wgpu::TextureView;

/// The copy has this many rows at any size of picture.
const ROWS: u32 = 64;
const MOST_COLUMNS: u32 = 256;

pub static GLARE: ShaderFile = shader_file!("post/glare.wgsl", imports: [COMMON]);

bindings! {
    struct GlareBindings in COMPUTE {
        0 => source: Texture,
        1 => new_glare: WritableRgba16Float,
    }
}

pub struct Glare {
    pub(super) blurred: TextureView,
    size: [u32; 2],
    /// For even and odd frames.
    shrink_groups: [BindGroup<GlareBindings>; 2],
    blur_group: BindGroup<GlareBindings>,
}

impl Glare {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let [width, height] = targets.size;
        let size = [(ROWS * width / height).clamp(1, MOST_COLUMNS), ROWS];
        let [shrunk, blurred] =
            ["shrunk light", "glare"].map(|label| gpu.storage_texture(label, size, LIGHT_FORMAT));
        let group = |source: &TextureView, target: &TextureView| {
            let bindings = GlareBindings {
                source: source.clone(),
                new_glare: target.clone(),
            };
            BindGroup::new(gpu, bindings)
        };
        Self {
            shrink_groups: [0, 1].map(|index| group(targets.new_history(index), &shrunk)),
            blur_group: group(&shrunk, &blurred),
            blurred,
            size,
        }
    }
}

pub struct GlarePass {
    shrink: ComputePipeline<(FrameBindings, GlareBindings)>,
    blur: ComputePipeline<(FrameBindings, GlareBindings)>,
}

impl GlarePass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &GLARE);
        Self {
            shrink: ComputePipeline::new(&shader, "shrink"),
            blur: ComputePipeline::new(&shader, "blur"),
        }
    }

    /// A studio has no glare.
    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, glare: &Glare) {
        if frame.scene.outdoors().is_none() {
            return;
        }
        // Benchmark reports count it as part of anti-aliasing.
        let pass = &mut recorder.compute_pass("anti-aliasing");
        let workgroups = workgroups_over(glare.size);
        let groups = (
            frame.group(),
            &glare.shrink_groups[frame.index as usize % 2],
        );
        self.shrink.dispatch(pass, groups, workgroups);
        self.blur
            .dispatch(pass, (frame.group(), &glare.blur_group), workgroups);
    }
}
