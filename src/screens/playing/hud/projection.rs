//! Where a point of the world lies on the screen.

use crate::scene::Camera;
use egui::{Pos2, Rect, vec2};
use glam::{DVec3, Mat4};

const NEAR_PLANE_M: f32 = 0.1;
/// What is nearer than this, or behind the eye, is left out.
const LEAST_DEPTH_M: f32 = 0.5;

pub struct Projection {
    screen: Rect,
    eye: DVec3,
    clip_from_world: Mat4,
}

impl Projection {
    pub fn new(ui: &egui::Ui, camera: &Camera) -> Self {
        let screen = ui.max_rect();
        Self {
            screen,
            eye: camera.at,
            clip_from_world: camera.clip_from_world(screen.aspect_ratio(), NEAR_PLANE_M),
        }
    }

    /// With its depth in metres.
    pub fn on_screen(&self, at: DVec3) -> Option<(Pos2, f32)> {
        let clip = self.clip_from_world * (at - self.eye).as_vec3().extend(1.0);
        let point =
            self.screen.center() + vec2(clip.x, -clip.y) / clip.w * self.screen.size() / 2.0;
        (clip.w > LEAST_DEPTH_M).then_some((point, clip.w))
    }
}
