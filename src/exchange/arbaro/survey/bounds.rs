//! The box around a traced plant, and the size that it gives.

use glam::{Vec3, Vec3Swizzles};

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub height_m: f32,
    /// The mean of the two sides of the bounding box.
    pub width_m: f32,
    /// How far it reaches below the ground.
    pub depth_m: f32,
}

#[derive(Default)]
pub struct Bounds {
    low: Vec3,
    high: Vec3,
}

impl Bounds {
    pub fn include(&mut self, point: Vec3) {
        if point.is_finite() {
            self.low = self.low.min(point);
            self.high = self.high.max(point);
        }
    }

    pub fn size(&self) -> Size {
        Size {
            height_m: self.high.y,
            width_m: (self.high - self.low).xz().element_sum() / 2.0,
            depth_m: -self.low.y,
        }
    }
}
