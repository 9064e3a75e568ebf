//! Stream-power erosion, solved implicitly from the sea upward (Braun and Willett 2013). Hollows
//! are drained by a priority flood (Barnes, Lehman and Mulla 2014).

use super::grid::{CHEAP_CELLS_PER_JOB, Grid};
use crate::curve::mix;
use crate::dice::Dice;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

/// A stream's slope falls with its basin's area to this power.
const CONCAVITY: f32 = 0.45;
/// The slope of a stream that drains one square kilometre of the fastest-rising land.
const STEEPNESS: f32 = 0.25;
/// No slope in balance is steeper: the rock slides.
const TALUS_SLOPE: f32 = 0.8;
/// How many times as steep as that a slope may be on its way to the balance.
const MOST_OVERSTEEPENING: f32 = 1.4;
/// Erosion leaves each cell at least this far above its receiver, so that it makes no hollows.
const LEAST_FALL_M: f32 = 0.02;
/// The flood rises by this from cell to cell, so that water finds its way across a filled hollow.
const FLOOD_RISE_M: f32 = 1e-3;
/// A fall is weighted by this plus a random byte, which keeps streams from running straight.
const LEAST_FALL_WEIGHT: f32 = 160.0;
const M2_PER_KM2: f32 = 1e6;

/// Where every land cell's water goes.
pub(super) struct Drainage {
    /// Land cells, each after the one that it drains into.
    order: Vec<u32>,
    /// For each cell, the one that it drains into. A cell of the sea is its own.
    receivers: Vec<u32>,
    side: usize,
}

/// The four cells beside one, and then the four at its corners.
pub(super) fn neighbours(cell: usize, side: usize) -> [usize; 8] {
    let side = side as isize;
    [-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1]
        .map(|step| cell.wrapping_add_signed(step))
}

/// The neighbour that water at `level` runs to, of those that are open to it.
fn steepest_descent(
    height: &Grid,
    dice: Dice,
    cell: usize,
    level: f32,
    is_open: impl Fn(usize) -> bool,
) -> u32 {
    // The bias is fixed for each cell and direction.
    let bias = dice.key(cell as u64).0.to_le_bytes();
    let mut steepest = f32::MIN;
    let mut receiver = cell;
    for (direction, next) in neighbours(cell, height.side).into_iter().enumerate() {
        let is_diagonal = direction >= 4;
        let run = if is_diagonal { SQRT_2 } else { 1.0 };
        let weight = LEAST_FALL_WEIGHT + f32::from(bias[direction]);
        let fall = (level - height.values[next].max(0.0)) / run * weight;
        if fall > steepest && is_open(next) {
            steepest = fall;
            receiver = next;
        }
    }
    receiver as u32
}

/// The cells at the edge of the flood, lowest first. Each is one word, with the level above the
/// cell's number: positive floats sort as their bits do.
#[derive(Default)]
struct FloodQueue(BinaryHeap<Reverse<u64>>);

impl FloodQueue {
    fn push(&mut self, level: f32, cell: usize) {
        self.0
            .push(Reverse(u64::from(level.to_bits()) << 32 | cell as u64));
    }

    /// The lowest level, and its cell.
    fn pop(&mut self) -> Option<(f32, usize)> {
        let Reverse(packed) = self.0.pop()?;
        Some((
            f32::from_bits((packed >> 32) as u32),
            packed as u32 as usize,
        ))
    }
}

fn sea_cells(height: &Grid) -> Vec<bool> {
    height.values.iter().map(|&height| height <= 0.0).collect()
}

impl Drainage {
    /// For any land with sea all round. Also gives the level to which each cell would fill.
    pub fn flooded(height: &Grid, dice: Dice) -> (Self, Vec<f32>) {
        let side = height.side;
        let heights = &height.values;
        let mut queued = sea_cells(height);
        let mut drained = queued.clone();
        let mut flood = FloodQueue::default();
        for cell in 0..heights.len() {
            let is_shore =
                !drained[cell] && neighbours(cell, side).iter().any(|&next| drained[next]);
            if is_shore {
                queued[cell] = true;
                flood.push(heights[cell], cell);
            }
        }

        let mut receivers: Vec<u32> = (0..heights.len() as u32).collect();
        let mut filled = heights.clone();
        let mut order = Vec::new();
        while let Some((level, cell)) = flood.pop() {
            let risen = level + FLOOD_RISE_M;
            receivers[cell] = steepest_descent(height, dice, cell, risen, |next| drained[next]);
            for next in neighbours(cell, side) {
                if !queued[next] {
                    queued[next] = true;
                    filled[next] = heights[next].max(filled[cell]);
                    flood.push(heights[next].max(risen), next);
                }
            }
            drained[cell] = true;
            order.push(cell as u32);
        }
        let drainage = Self {
            order,
            receivers,
            side,
        };
        (drainage, filled)
    }

    /// Faster, for land that has no hollows, as after [`Self::erode`].
    pub fn downhill(height: &Grid, dice: Dice) -> Self {
        let cells = height
            .values
            .par_iter()
            .enumerate()
            .with_min_len(CHEAP_CELLS_PER_JOB);
        let receivers: Vec<u32> = cells
            .map(|(cell, &level)| {
                if level > 0.0 {
                    steepest_descent(height, dice, cell, level, |_| true)
                } else {
                    cell as u32
                }
            })
            .collect();

        // Follows each cell's water down to a cell that has its place, and lists that run upward.
        let mut placed = sea_cells(height);
        let mut order = Vec::with_capacity(placed.len());
        for start in 0..placed.len() {
            let first = order.len();
            let mut cell = start;
            while !placed[cell] {
                placed[cell] = true;
                order.push(cell as u32);
                cell = receivers[cell] as usize;
            }
            order[first..].reverse();
        }
        Self {
            order,
            receivers,
            side: height.side,
        }
    }

    /// The land cells, each after the one that it drains into.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order.iter().map(|&cell| cell as usize)
    }

    /// The land cells, each before the one that it drains into.
    pub fn downstream(&self) -> impl Iterator<Item = usize> {
        self.upstream().rev()
    }

    /// The cell that one drains into.
    pub fn receiver(&self, cell: usize) -> usize {
        self.receivers[cell] as usize
    }

    pub fn is_sea(&self, cell: usize) -> bool {
        self.receiver(cell) == cell
    }

    /// How far a cell's water runs to the next, in cells.
    pub fn run(&self, cell: usize) -> f32 {
        let step = cell.abs_diff(self.receiver(cell));
        if step == 1 || step == self.side {
            1.0
        } else {
            SQRT_2
        }
    }

    /// For each cell, the sum of `amount` per square kilometre over all that drains through it.
    pub fn accumulated(&self, amount: impl Fn(usize) -> f32) -> Grid {
        let mut sum = Grid::zeros(self.side);
        let cell_km2 = sum.cell_m() * sum.cell_m() / M2_PER_KM2;
        for (cell, value) in sum.values.iter_mut().enumerate() {
            *value = amount(cell) * cell_km2;
        }
        for cell in self.downstream() {
            let passed_on = sum.values[cell];
            sum.values[self.receiver(cell)] += passed_on;
        }
        sum
    }

    /// For each cell, the area that drains through it.
    pub fn area_km2(&self) -> Grid {
        self.accumulated(|_| 1.0)
    }

    /// Moves the land `rate` of the way toward the balance of uplift and erosion. It passes a
    /// `ceiling` only where a hollow must fill.
    pub fn erode(&self, height: &mut Grid, uplift: &Grid, ceiling: Option<&Grid>, rate: f32) {
        let slopes = self.balanced_slopes(height, uplift);
        let cell_m = height.cell_m();
        for cell in self.upstream() {
            let run = cell_m * self.run(cell);
            let base_level = height.values[self.receiver(cell)].max(0.0);
            let balanced = base_level + run * slopes[cell].min(TALUS_SLOPE);
            let lowest = base_level + LEAST_FALL_M;
            let highest = base_level + run * TALUS_SLOPE * MOST_OVERSTEEPENING;
            let limit = ceiling.map_or(f32::MAX, |ceiling| ceiling.values[cell]);
            let moved = mix(height.values[cell], balanced, rate).min(limit);
            height.values[cell] = moved.clamp(lowest, highest);
        }
    }

    /// For each land cell, the slope at which its stream cuts as fast as the land rises.
    fn balanced_slopes(&self, height: &Grid, uplift: &Grid) -> Vec<f32> {
        // Each area is replaced by its slope, which saves a grid.
        let mut values = self.area_km2().values;
        values
            .par_iter_mut()
            .zip(&uplift.values)
            .zip(&height.values)
            .with_min_len(CHEAP_CELLS_PER_JOB)
            .for_each(|((value, uplift), &height)| {
                if height > 0.0 {
                    let area_km2 = *value;
                    *value = STEEPNESS * uplift * libm::powf(area_km2, -CONCAVITY);
                }
            });
        values
    }
}
