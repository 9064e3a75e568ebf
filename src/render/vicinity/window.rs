//! The square of ground that the maps cover. It follows the camera in strides.

use crate::scene::Outdoors;
use crate::scene::ground::{CHUNK_M, SPANS, TileKey};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

/// The side of a column. Their corners are the heights of the finest tiles.
pub const COLUMN_M: f64 = CHUNK_M / SPANS as f64;
const STRIDE_M: f64 = 4.0 * COLUMN_M;

#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub(super) corner: DVec2,
    /// Heights in the maps are from this one, so that they fit 16 bits.
    pub(super) level_m: f32,
    pub(super) columns: u32,
}

impl Window {
    /// `None` until the ground under its middle has come.
    pub(super) fn around(at: DVec2, columns: u32, outdoors: &Outdoors) -> Option<Self> {
        let middle = (at / STRIDE_M).round() * STRIDE_M;
        Some(Self {
            corner: middle - f64::from(columns / 2) * COLUMN_M,
            level_m: height_at(outdoors, middle)?,
            columns,
        })
    }

    pub(super) fn width_m(&self) -> f64 {
        f64::from(self.columns) * COLUMN_M
    }

    /// How far from the camera the maps are sure to hold.
    pub fn reach_m(&self) -> f32 {
        ((self.width_m() - STRIDE_M) / 2.0) as f32
    }

    /// `Frame.vicinity` in `frame/uniforms.wgsl`.
    pub fn seen_from(&self, camera: DVec3) -> [f32; 4] {
        let corner = (self.corner - camera.xz()).as_vec2();
        let level_m = self.level_m - camera.y as f32;
        [corner.x, level_m, corner.y, self.width_m() as f32]
    }

    /// At the corner of each column, row by row along Z. `None` where the ground is late.
    pub(super) fn heights(&self, outdoors: &Outdoors) -> impl Iterator<Item = Option<f32>> {
        (0..self.columns * self.columns).map(move |index| {
            let column = UVec2::new(index % self.columns, index / self.columns);
            let at = self.corner + column.as_dvec2() * COLUMN_M;
            Some(height_at(outdoors, at)? - self.level_m)
        })
    }
}

/// At a corner of a column.
fn height_at(outdoors: &Outdoors, at: DVec2) -> Option<f32> {
    let key = TileKey::around(at, 0);
    let sample = ((at - key.corner()) / COLUMN_M).round().as_uvec2();
    let tile = outdoors.tiles.get(&key)?;
    Some(tile.height(sample.x as usize, sample.y as usize))
}
