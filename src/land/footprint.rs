//! The rectangle that a house, a garden or a field covers.

use glam::Vec2;

/// A rectangle, in metres from the middle of its village.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub middle: Vec2,
    /// The way that its front faces.
    pub facing: Vec2,
    /// Half its size: along its front, and from front to back.
    pub half: Vec2,
}

impl Footprint {
    /// `along` and `out` run from -1 to 1, with the front at 1.
    pub fn point(&self, along: f32, out: f32) -> Vec2 {
        self.middle + self.facing.perp() * along * self.half.x + self.facing * out * self.half.y
    }

    /// In order around it, starting with the two at the front.
    pub fn corners(&self) -> [Vec2; 4] {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(along, out)| self.point(along, out))
    }

    /// Negative inside.
    pub fn distance(&self, at: Vec2) -> f32 {
        let offset = at - self.middle;
        let local = Vec2::new(offset.dot(self.facing.perp()), offset.dot(self.facing));
        (local.abs() - self.half).max_element()
    }
}
