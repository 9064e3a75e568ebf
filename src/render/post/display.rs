//! The finished picture at the rendered size, and the pass that scales it to the target.

use crate::render::frame::{COMMON, FrameBindings, SCREEN_TRIANGLE, Targets};
use crate::render::gpu::{
    BindGroup, Gpu, Raster, RenderPipeline, Shader, ShaderFile, bindings, shader_file,
};
use wgpu::TextureFormat;

pub static DEVELOP: ShaderFile = shader_file!("post/develop.wgsl", imports: [COMMON]);
pub static DISPLAY: ShaderFile = shader_file!("post/display.wgsl", imports: [COMMON]);

bindings! {
    pub struct DevelopBindings in COMPUTE {
        0 => resolved: Texture,
        1 => new_picture: WritableRgba8,
    }
}

bindings! {
    struct PictureBindings in FRAGMENT {
        0 => picture: Texture,
    }
}

pub struct Picture {
    /// For even and odd frames.
    develop_groups: [BindGroup<DevelopBindings>; 2],
    group: BindGroup<PictureBindings>,
}

impl Picture {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let picture = gpu.storage_texture("picture", targets.size, TextureFormat::Rgba8Unorm);
        let develop = |index| DevelopBindings {
            resolved: targets.new_history(index).clone(),
            new_picture: picture.clone(),
        };
        Self {
            develop_groups: [0, 1].map(|index| BindGroup::new(gpu, develop(index))),
            group: BindGroup::new(gpu, PictureBindings { picture }),
        }
    }

    pub(super) fn develop_group(&self, index: u32) -> &BindGroup<DevelopBindings> {
        &self.develop_groups[index as usize % 2]
    }
}

pub struct DisplayPass {
    pipeline: RenderPipeline<(FrameBindings, PictureBindings)>,
}

impl DisplayPass {
    pub fn new(gpu: &Gpu, target: TextureFormat) -> Self {
        let raster = Raster {
            vertex: "vertex",
            fragment: Some("fragment"),
            targets: &[target],
            ..Raster::default()
        };
        Self {
            pipeline: RenderPipeline::new(&Shader::new(gpu, &DISPLAY), raster),
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        frame: &BindGroup<FrameBindings>,
        picture: &Picture,
    ) {
        self.pipeline.set(pass, (frame, &picture.group));
        pass.draw(SCREEN_TRIANGLE, 0..1);
    }
}
