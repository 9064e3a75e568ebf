//! A photograph of the open world while it is being taken, at a size of its own.

use crate::loader::OpenWorld;
use crate::render::Renderer;
use anyhow::Result;
use image::RgbaImage;

/// Far land may go on arriving for a long while. After this many times the frames that a still
/// picture needs, it is taken as it is.
const PATIENCE: u32 = 4;

pub struct Exposure {
    canvas: wgpu::TextureView,
    frames: u32,
}

impl Exposure {
    pub fn begin(renderer: &Renderer, size: [u32; 2]) -> Self {
        Self {
            canvas: renderer.canvas(size),
            frames: 0,
        }
    }

    /// Begins again, on a renderer that has been replaced.
    pub fn refit(&mut self, renderer: &Renderer) {
        let texture = self.canvas.texture();
        *self = Self::begin(renderer, [texture.width(), texture.height()]);
    }

    /// Does one more frame's work. Once the picture has settled, returns what fetches it.
    pub fn develop(
        &mut self,
        open: &mut OpenWorld,
        renderer: &mut Renderer,
    ) -> Option<impl FnOnce() -> Result<RgbaImage> + Send + use<>> {
        // The first frame is there to be seen while the rest is uploaded, which is quicker undrawn.
        let scene = open.game.scene();
        if self.frames > 0 && !renderer.supply_for(&mut open.viewport, &scene, &self.canvas) {
            return None;
        }
        open.draw(renderer, &self.canvas, 1.0);
        self.frames += 1;
        let needed = renderer.settling_frames();
        let is_done = open.viewport.still_frames() >= needed || self.frames >= needed * PATIENCE;
        is_done.then(|| renderer.gpu.start_fetching(&self.canvas))
    }
}
