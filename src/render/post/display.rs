//! Scales the finished picture to the target.

use crate::render::frame::{COMMON, FrameBindings, SCREEN_TRIANGLE, Targets};
use crate::render::gpu::{
    BindGroup, Gpu, Raster, RenderPipeline, Shader, ShaderFile, bindings, shader_file,
};
use wgpu::TextureFormat;

pub static DISPLAY: ShaderFile = shader_file!("post/display.wgsl", imports: [COMMON]);

bindings! {
    pub struct PictureBindings in FRAGMENT {
        0 => picture: Texture,
    }
}

impl PictureBindings {
    pub fn group(gpu: &Gpu, targets: &Targets) -> BindGroup<Self> {
        let picture = targets.picture.clone();
        BindGroup::new(gpu, Self { picture })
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
        picture: &BindGroup<PictureBindings>,
    ) {
        self.pipeline.set(pass, (frame, picture));
        pass.draw(SCREEN_TRIANGLE, 0..1);
    }
}
