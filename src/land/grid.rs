//! A square of values that covers the world.

use super::extent::WORLD_M;
use crate::curve::mix;
use glam::{DVec2, UVec2, Vec2, Vec4};
use rayon::prelude::*;

/// The atlas's heights are rounded to this before they are first used, so that they can be stored
/// exactly.
pub const HEIGHT_STEP_M: f32 = 1.0 / 16.0;
/// As [`HEIGHT_STEP_M`], for values from 0 to 1.
pub const SHARE_STEP: f32 = 1.0 / 128.0;

/// The fewest cells that are worth handing to another thread.
const CELLS_PER_JOB: usize = 1024;
/// The same, where each cell is only a few operations.
pub(super) const CHEAP_CELLS_PER_JOB: usize = 4096;

#[derive(Clone, Default)]
pub struct Grid {
    pub side: usize,
    /// Row by row along Z, with X running fastest.
    pub values: Vec<f32>,
}

/// A place among the middles of cells: the cell before it, and how far it is toward the next.
struct Location {
    x: isize,
    z: isize,
    fraction_x: f32,
    fraction_z: f32,
}

/// The middle of cell number `cell` in a grid of `side` cells a side.
pub fn middle(cell: usize, side: usize) -> DVec2 {
    (DVec2::new((cell % side) as f64, (cell / side) as f64) + 0.5) * WORLD_M / side as f64
}

impl Grid {
    /// Evaluates `value` at the middle of every cell.
    pub fn new(side: usize, value: impl Fn(DVec2) -> f32 + Sync) -> Self {
        let cells = (0..side * side).into_par_iter().with_min_len(CELLS_PER_JOB);
        Self {
            side,
            values: cells.map(|cell| value(middle(cell, side))).collect(),
        }
    }

    pub(super) fn zeros(side: usize) -> Self {
        Self {
            side,
            values: vec![0.0; side * side],
        }
    }

    /// The width of a cell.
    pub fn cell_m(&self) -> f32 {
        WORLD_M as f32 / self.side as f32
    }

    /// The cell that holds a place, or the nearest.
    pub fn cell(&self, at: DVec2) -> usize {
        Self::cell_of(at, self.side)
    }

    /// The same for any grid of `side` cells a side.
    #[inline]
    pub fn cell_of(at: DVec2, side: usize) -> usize {
        let cell = (at * (side as f64 / WORLD_M))
            .as_uvec2()
            .min(UVec2::splat(side as u32 - 1));
        cell.y as usize * side + cell.x as usize
    }

    /// The middle of the cell with the greatest value.
    pub fn highest(&self) -> DVec2 {
        let cells = self.values.iter().enumerate();
        let highest = cells.max_by(|(_, one), (_, other)| one.total_cmp(other));
        middle(highest.map_or(0, |(cell, _)| cell), self.side)
    }

    /// The value of a cell, or of the nearest.
    fn at(&self, x: isize, z: isize) -> f32 {
        let last = self.side as isize - 1;
        self.values[(z.clamp(0, last) * self.side as isize + x.clamp(0, last)) as usize]
    }

    fn locate(&self, at: DVec2) -> Location {
        /// Counting from this many cells outside keeps all positive, so that truncation is a floor.
        const BORDER: isize = 4;

        let offset = BORDER as f64 - 0.5;
        let limit = self.side as f64 + 2.0 * BORDER as f64;
        let in_cells =
            (at * (self.side as f64 / WORLD_M) + offset).clamp(DVec2::ZERO, DVec2::splat(limit));
        let x = in_cells.x as isize;
        let z = in_cells.y as isize;
        Location {
            x: x - BORDER,
            z: z - BORDER,
            fraction_x: (in_cells.x - x as f64) as f32,
            fraction_z: (in_cells.y - z as f64) as f32,
        }
    }

    /// Bilinear interpolation.
    pub fn linear(&self, at: DVec2) -> f32 {
        let Location {
            x,
            z,
            fraction_x,
            fraction_z,
        } = self.locate(at);
        mix(
            mix(self.at(x, z), self.at(x + 1, z), fraction_x),
            mix(self.at(x, z + 1), self.at(x + 1, z + 1), fraction_x),
            fraction_z,
        )
    }

    /// Mitchell and Netravali's cubic: smooth, yet it keeps ridges.
    pub(super) fn cubic(&self, at: DVec2) -> f32 {
        let Location {
            x,
            z,
            fraction_x,
            fraction_z,
        } = self.locate(at);
        let along = mitchell_weights(fraction_z);
        let row = |dz: isize| Vec4::from([-1, 0, 1, 2].map(|dx| self.at(x + dx, z + dz)));
        let columns = row(-1) * along.x + row(0) * along.y + row(1) * along.z + row(2) * along.w;
        // Summed by hand, so that the order is the same on every processor.
        let terms = (columns * mitchell_weights(fraction_x)).to_array();
        (terms[0] + terms[1]) + (terms[2] + terms[3])
    }

    /// The rise per metre along X and Z, over about a cell.
    pub fn gradient(&self, at: DVec2) -> Vec2 {
        /// How far to each side the values are sampled.
        const STEP_CELLS: f64 = 0.75;

        let step = f64::from(self.cell_m()) * STEP_CELLS;
        let slope = |axis: DVec2| {
            (self.linear(at + axis * step) - self.linear(at - axis * step)) / (2.0 * step) as f32
        };
        Vec2::new(slope(DVec2::X), slope(DVec2::Y))
    }

    /// Each value as the nearest multiple of `step`.
    #[must_use]
    pub(super) fn rounded(mut self, step: f32) -> Self {
        for value in &mut self.values {
            *value = (*value / step).round() as i32 as f32 * step;
        }
        self
    }

    /// A grid of the same size, made from each value and its four neighbours (-X, +X, -Z, +Z).
    #[must_use]
    pub fn filtered(&self, filter: impl Fn(f32, [f32; 4]) -> f32 + Sync) -> Self {
        let cells = (0..self.values.len())
            .into_par_iter()
            .with_min_len(CHEAP_CELLS_PER_JOB);
        let values = cells.map(|cell| {
            let x = (cell % self.side) as isize;
            let z = (cell / self.side) as isize;
            let around = [
                self.at(x - 1, z),
                self.at(x + 1, z),
                self.at(x, z - 1),
                self.at(x, z + 1),
            ];
            filter(self.values[cell], around)
        });
        Self {
            side: self.side,
            values: values.collect(),
        }
    }

    /// Each pass takes the mean of each value and its four neighbours.
    #[must_use]
    pub fn blurred(self, passes: usize) -> Self {
        (0..passes).fold(self, |grid, _| {
            grid.filtered(|here, around| (here + around.iter().sum::<f32>()) / 5.0)
        })
    }
}

/// The weights of four samples in a row, for a place `fraction` of the way from the second to the
/// third. The filter's B and C are both 1/3.
#[inline]
fn mitchell_weights(fraction: f32) -> Vec4 {
    let near = |x: f32| ((7.0 * x - 12.0) * x * x + 16.0 / 3.0) / 6.0;
    let far = |x: f32| (((-7.0 / 3.0 * x + 12.0) * x - 20.0) * x + 32.0 / 3.0) / 6.0;
    Vec4::new(
        far(1.0 + fraction),
        near(fraction),
        near(1.0 - fraction),
        far(2.0 - fraction),
    )
}
