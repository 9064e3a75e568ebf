//! Where the world lies on the screen, for every map.

use crate::game::map::Area;
use egui::{Pos2, Rect, vec2};
use glam::DVec2;

/// A covering area is at least this much larger than what is seen.
const OVERSCAN: f64 = 1.2;
/// Its middle moves in steps, so many to its side.
const STEPS_PER_SIDE: f64 = 8.0;

/// North, the world's x, is up.
pub struct Projection {
    pub rect: Rect,
    pub middle: DVec2,
    pub metres_per_point: f64,
}

impl Projection {
    pub fn on_screen(&self, at: DVec2) -> Pos2 {
        let offset = ((at - self.middle) / self.metres_per_point).as_vec2();
        self.rect.center() + vec2(offset.y, -offset.x)
    }

    pub fn in_world(&self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        self.middle + DVec2::new((-offset.y).into(), offset.x.into()) * self.metres_per_point
    }

    /// A square that covers what is seen, and stays the same through small moves and zooms.
    pub fn covering_area(&self) -> Area {
        let needed_m = f64::from(self.rect.size().max_elem()) * self.metres_per_point * OVERSCAN;
        // Up to the next power of the square root of two.
        let size_m = (needed_m.log2() * 2.0).ceil().exp2().sqrt();
        Area {
            middle: (self.middle / size_m * STEPS_PER_SIDE).round() * size_m / STEPS_PER_SIDE,
            size_m,
        }
    }
}
