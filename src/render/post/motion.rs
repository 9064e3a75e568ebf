//! Motion vectors: for each pixel, the way back to where its surface was in the last frame.
//!
//! Source: our own. The vectors are in world space, so anti-aliasing adds the camera's motion to
//! them as it does for all that stands still.
//! Cost: what moves is drawn a second time, over the G-buffer's normals, which lighting has done
//! with by then. A frame in which nothing has moved has no such pass.
//! Gaps: plants in the wind, water and shadows have none, and rely on anti-aliasing's clamp.

use crate::render::frame::{Frame, Targets};
use crate::render::gpu::{Attachments, BindGroup, Gpu, Load, Recorder, bindings};

bindings! {
    pub struct MotionBindings in COMPUTE {
        0 => motion: Texture,
    }
}

/// The motion pass has no pipeline of its own: each feature draws what moves.
pub struct MotionVectors {
    group: BindGroup<MotionBindings>,
    is_anything_moving: bool,
}

impl MotionVectors {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let motion = targets.motion().clone();
        Self {
            group: BindGroup::new(gpu, MotionBindings { motion }),
            is_anything_moving: false,
        }
    }

    pub fn prepare(&mut self, is_anything_moving: bool) {
        self.is_anything_moving = is_anything_moving;
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        draw_moving: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        if self.is_anything_moving {
            let attachments = Attachments {
                depth: Some((&frame.targets.depths, Load::Keep)),
                ..Attachments::colour(frame.targets.motion(), Load::Clear)
            };
            draw_moving(&mut recorder.raster_pass("motion", attachments));
        }
    }

    /// If this frame has any.
    pub(super) fn group(&self) -> Option<&BindGroup<MotionBindings>> {
        self.is_anything_moving.then_some(&self.group)
    }
}
