//! A pyramid of depths, by which culling tells what is hidden. `occlusion/pyramid.wgsl` gives the
//! source, cost and gaps.

use super::frame::{COMMON, Frame, FrameBindings, Targets, workgroups_over};
use super::gpu::{
    BindGroup, ComputePipeline, Gpu, Recorder, Shader, ShaderFile, bindings, shader_file,
};
use wgpu::TextureFormat;

/// A texel of each level is for a square of this side in the level before.
const STEP: u32 = 4;

pub static PYRAMID: ShaderFile =
    shader_file!("occlusion/pyramid.wgsl", imports: [COMMON], constants: { PYRAMID_STEP: STEP });
pub static HIDDEN: ShaderFile =
    shader_file!("occlusion/hidden.wgsl", imports: [COMMON], constants: { PYRAMID_STEP: STEP });

bindings! {
    struct FineBindings in COMPUTE {
        0 => depths: DepthTexture,
        1 => new_level: WritableR32Float,
    }
}

bindings! {
    struct CoarseBindings in COMPUTE {
        1 => new_level: WritableR32Float,
        2 => finer: UnfilteredTexture,
    }
}

bindings! {
    pub struct PyramidBindings in COMPUTE {
        0 => fine_farthest: UnfilteredTexture,
        1 => coarse_farthest: UnfilteredTexture,
    }
}

pub struct Pyramid {
    pub group: BindGroup<PyramidBindings>,
    fine: BindGroup<FineBindings>,
    coarse: BindGroup<CoarseBindings>,
}

impl Pyramid {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let [fine_farthest, coarse_farthest] = level_sizes(targets)
            .map(|size| gpu.storage_texture("farthest depths", size, TextureFormat::R32Float));
        let fine = FineBindings {
            depths: targets.depths.clone(),
            new_level: fine_farthest.clone(),
        };
        let coarse = CoarseBindings {
            new_level: coarse_farthest.clone(),
            finer: fine_farthest.clone(),
        };
        let levels = PyramidBindings {
            fine_farthest,
            coarse_farthest,
        };
        Self {
            group: BindGroup::new(gpu, levels),
            fine: BindGroup::new(gpu, fine),
            coarse: BindGroup::new(gpu, coarse),
        }
    }
}

pub struct PyramidPass {
    from_pixels: ComputePipeline<(FrameBindings, FineBindings)>,
    from_finer: ComputePipeline<(FrameBindings, CoarseBindings)>,
}

impl PyramidPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &PYRAMID);
        Self {
            from_pixels: ComputePipeline::new(&shader, "from_pixels"),
            from_finer: ComputePipeline::new(&shader, "from_finer"),
        }
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, pyramid: &Pyramid) {
        let [fine, coarse] = level_sizes(frame.targets).map(workgroups_over);
        let pass = &mut recorder.compute_pass("cull");
        self.from_pixels
            .dispatch(pass, (frame.group(), &pyramid.fine), fine);
        self.from_finer
            .dispatch(pass, (frame.group(), &pyramid.coarse), coarse);
    }
}

fn level_sizes(targets: &Targets) -> [[u32; 2]; 2] {
    [STEP, STEP * STEP].map(|pixels| targets.size.map(|side| side.div_ceil(pixels)))
}
