//! A photograph of the open world while it is being taken, at a size of its own.

use crate::loader::OpenWorld;
use crate::render::Renderer;
use anyhow::Result;
use image::RgbaImage;

pub struct Exposure {
    canvas: wgpu::TextureView,
}

impl Exposure {
    pub fn begin(renderer: &Renderer, size: [u32; 2]) -> Self {
        Self {
            canvas: renderer.canvas(size),
        }
    }

    /// Draws one more frame. Once the picture has settled, returns what fetches it.
    pub fn develop(
        &self,
        open: &mut OpenWorld,
        renderer: &mut Renderer,
    ) -> Option<impl FnOnce() -> Result<RgbaImage> + Send + use<>> {
        open.draw(renderer, &self.canvas, 1.0);
        let has_settled = open.viewport.still_frames() >= renderer.settling_frames();
        has_settled.then(|| renderer.gpu.start_fetching(&self.canvas))
    }
}
