//! Motion vectors: for each pixel, the way back to where its surface was in the last frame.
//!
//! Source: our own. The vectors are in world space, so anti-aliasing adds the camera's motion to
//! them as it does for all that stands still.
//! Cost: what moves is drawn a second time, into 8 bytes a pixel. A viewport in which nothing has
//! moved has neither the pass nor the texture.
//! Gaps: plants in the wind, water and shadows have none, and rely on anti-aliasing's clamp.

use crate::render::frame::{Frame, MOTION_FORMAT};
use crate::render::gpu::{Attachments, BindGroup, Load, Recorder, bindings};

bindings! {
    pub struct MotionBindings in COMPUTE {
        0 => motion: Texture,
    }
}

/// The motion pass has no pipeline of its own: each feature draws what moves.
#[derive(Default)]
pub struct MotionVectors {
    target: Option<(wgpu::TextureView, BindGroup<MotionBindings>)>,
    is_anything_moving: bool,
}

impl MotionVectors {
    pub fn prepare(&mut self, frame: &Frame, is_anything_moving: bool) {
        self.is_anything_moving = is_anything_moving;
        if self.is_anything_moving && self.target.is_none() {
            let motion = frame
                .gpu
                .render_target("motion", frame.targets.size, MOTION_FORMAT);
            self.target = Some((
                motion.clone(),
                BindGroup::new(frame.gpu, MotionBindings { motion }),
            ));
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        draw_moving: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        if let Some((texture, _)) = self.in_use() {
            let attachments = Attachments {
                depth: Some((&frame.targets.depths, Load::Keep)),
                ..Attachments::colour(texture, Load::Clear)
            };
            draw_moving(&mut recorder.raster_pass("motion", attachments));
        }
    }

    /// If this frame has any.
    pub(super) fn group(&self) -> Option<&BindGroup<MotionBindings>> {
        self.in_use().map(|(_, group)| group)
    }

    fn in_use(&self) -> Option<&(wgpu::TextureView, BindGroup<MotionBindings>)> {
        self.target.as_ref().filter(|_| self.is_anything_moving)
    }
}
