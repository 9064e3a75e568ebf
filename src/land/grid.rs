//! A square of values that covers the world.

use super::WORLD_M;
use glam::{DVec2, Vec4};
use rayon::prelude::*;

#[derive(Clone)]
pub struct Grid {
    pub side: usize,
    /// Row by row along Z, with X running fastest.
    pub values: Vec<f32>,
}

/// The middle of cell number `cell` in a grid of `side` cells a side.
pub fn middle(cell: usize, side: usize) -> DVec2 {
    (DVec2::new((cell % side) as f64, (cell / side) as f64) + 0.5) * WORLD_M / side as f64
}

impl Grid {
    /// Evaluates `value` at the middle of every cell.
    pub fn new(side: usize, value: impl Fn(DVec2) -> f32 + Sync) -> Self {
        let cells = (0..side * side).into_par_iter().with_min_len(1024);
        Self {
            side,
            values: cells.map(|cell| value(middle(cell, side))).collect(),
        }
    }

    /// The cell that holds a place, or the nearest.
    pub fn cell(&self, at: DVec2) -> usize {
        let cell = (at * (self.side as f64 / WORLD_M))
            .as_uvec2()
            .min(glam::UVec2::splat(self.side as u32 - 1));
        cell.y as usize * self.side + cell.x as usize
    }

    /// Each value as the nearest multiple of `step`.
    #[must_use]
    pub fn rounded(mut self, step: f32) -> Self {
        self.values
            .iter_mut()
            .for_each(|value| *value = (*value / step).round() as i32 as f32 * step);
        self
    }

    /// The rise per metre along X and Z, over about a cell.
    pub fn gradient(&self, at: DVec2) -> glam::Vec2 {
        let step = f64::from(self.cell_m()) * 0.75;
        let rise = |way: DVec2| {
            (self.linear(at + way * step) - self.linear(at - way * step)) / (2.0 * step) as f32
        };
        glam::Vec2::new(rise(DVec2::X), rise(DVec2::Y))
    }

    pub fn cell_m(&self) -> f32 {
        WORLD_M as f32 / self.side as f32
    }

    fn at(&self, x: isize, z: isize) -> f32 {
        let last = self.side as isize - 1;
        self.values[(z.clamp(0, last) * self.side as isize + x.clamp(0, last)) as usize]
    }

    fn locate(&self, at: DVec2) -> (isize, isize, f32, f32) {
        // Offset, so that truncation is a floor.
        let grid = (at * (self.side as f64 / WORLD_M) + 3.5)
            .clamp(DVec2::ZERO, DVec2::splat(self.side as f64 + 8.0));
        let (x, z) = (grid.x as isize, grid.y as isize);
        (
            x - 4,
            z - 4,
            (grid.x - x as f64) as f32,
            (grid.y - z as f64) as f32,
        )
    }

    pub fn linear(&self, at: DVec2) -> f32 {
        use crate::curve::mix;
        let (x, z, tx, tz) = self.locate(at);
        mix(
            mix(self.at(x, z), self.at(x + 1, z), tx),
            mix(self.at(x, z + 1), self.at(x + 1, z + 1), tx),
            tz,
        )
    }

    /// Mitchell and Netravali's cubic: smooth, yet it keeps ridges.
    pub fn cubic(&self, at: DVec2) -> f32 {
        let weights = |t: f32| {
            let near = |d: f32| ((7.0 * d - 12.0) * d * d + 16.0 / 3.0) / 6.0;
            let far = |d: f32| (((-7.0 / 3.0 * d + 12.0) * d - 20.0) * d + 32.0 / 3.0) / 6.0;
            Vec4::new(far(1.0 + t), near(t), near(1.0 - t), far(2.0 - t))
        };
        let (x, z, tx, tz) = self.locate(at);
        let along = weights(tz);
        let row = |dz: isize| Vec4::from([-1, 0, 1, 2].map(|dx| self.at(x + dx, z + dz)));
        let columns = row(-1) * along.x + row(0) * along.y + row(1) * along.z + row(2) * along.w;
        let [a, b, c, d] = (columns * weights(tx)).to_array();
        (a + b) + (c + d)
    }

    /// A grid of the same size, made from each value and its four neighbours (-X, +X, -Z, +Z).
    #[must_use]
    pub fn filtered(&self, filter: impl Fn(f32, [f32; 4]) -> f32 + Sync) -> Self {
        let values = (0..self.values.len())
            .into_par_iter()
            .with_min_len(4096)
            .map(|index| {
                let (x, z) = ((index % self.side) as isize, (index / self.side) as isize);
                filter(
                    self.values[index],
                    [
                        self.at(x - 1, z),
                        self.at(x + 1, z),
                        self.at(x, z - 1),
                        self.at(x, z + 1),
                    ],
                )
            });
        Self {
            side: self.side,
            values: values.collect(),
        }
    }

    #[must_use]
    pub fn blurred(self, passes: usize) -> Self {
        (0..passes).fold(self, |grid, _| {
            grid.filtered(|here, around| (here + around.iter().sum::<f32>()) / 5.0)
        })
    }
}
