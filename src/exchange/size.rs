//! The height and width that a plant grows to, here or in another tool.

use glam::{Vec3, Vec3Swizzles};

/// Keeps a plant that grows only downward, or not at all, from dividing by zero.
const SMALLEST_M: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Size {
    pub height_m: f32,
    /// The mean of the two sides of the bounding box.
    pub width_m: f32,
}

impl Size {
    /// The middle height and the middle width of some plants.
    pub fn median(sizes: &[Self]) -> Self {
        Self {
            height_m: median(sizes.iter().map(|size| size.height_m)),
            width_m: median(sizes.iter().map(|size| size.width_m)),
        }
    }

    /// Width against height.
    pub fn aspect(self) -> f32 {
        self.width_m / self.height_m
    }
}

/// There must be at least one value.
pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// A box around a plant that stands at the origin.
#[derive(Default)]
pub struct Bounds {
    low: Vec3,
    high: Vec3,
}

impl Bounds {
    /// Widens the box to hold all that is within `reach` of `point` along each axis.
    pub fn include(&mut self, point: Vec3, reach: Vec3) {
        self.low = self.low.min(point - reach);
        self.high = self.high.max(point + reach);
    }

    pub fn size(&self, unit_m: f32) -> Size {
        let width = (self.high - self.low).xz().element_sum() / 2.0;
        Size {
            height_m: (self.high.y * unit_m).max(SMALLEST_M),
            width_m: (width * unit_m).max(SMALLEST_M),
        }
    }
}
