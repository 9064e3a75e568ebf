//! Stream-power erosion, solved implicitly from the sea upward (Braun and Willett 2013). Hollows
//! are drained by a priority flood (Barnes, Lehman and Mulla 2014).

use super::grid::Grid;
use crate::dice::Dice;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

/// A stream's slope falls with its basin's area to this power.
const CONCAVITY: f32 = 0.45;
/// The slope of a stream that drains one square kilometre of the fastest-rising land.
const STEEPNESS: f32 = 0.25;
/// No slope is steeper: the rock slides.
const TALUS: f32 = 0.8;

/// Where every land cell's water goes.
pub struct Drainage {
    /// Land cells, each after the one that it drains into.
    pub order: Vec<u32>,
    pub receiver: Vec<u32>,
    side: usize,
}

/// The four cells beside one, and then the four at its corners.
pub fn neighbours(cell: usize, side: usize) -> [usize; 8] {
    let side = side as isize;
    [-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1]
        .map(|step| cell.wrapping_add_signed(step))
}

/// The neighbour that water at `level` runs to, of those that are `open`.
fn steepest(
    height: &Grid,
    dice: Dice,
    cell: usize,
    level: f32,
    open: impl Fn(usize) -> bool,
) -> u32 {
    // A fixed bias per cell and direction keeps streams from running straight.
    let bias = dice.key(cell as u64).0.to_le_bytes();
    let (mut most, mut receiver) = (f32::MIN, cell);
    for (direction, next) in neighbours(cell, height.side).into_iter().enumerate() {
        let run = if direction < 4 { 1.0 } else { SQRT_2 };
        let fall =
            (level - height.values[next].max(0.0)) / run * (160.0 + f32::from(bias[direction]));
        if fall > most && open(next) {
            (most, receiver) = (fall, next);
        }
    }
    receiver as u32
}

impl Drainage {
    /// For any land with sea all round. Also gives the level to which each cell would fill.
    pub fn flooded(height: &Grid, dice: Dice) -> (Self, Vec<f32>) {
        let (side, heights) = (height.side, &height.values);
        let mut receiver: Vec<u32> = (0..heights.len() as u32).collect();
        let mut queued: Vec<bool> = heights.iter().map(|&height| height <= 0.0).collect();
        let (mut drained, mut filled) = (queued.clone(), heights.clone());
        // Positive floats sort as their bits do.
        let entry =
            |level: f32, cell: usize| Reverse(u64::from(level.to_bits()) << 32 | cell as u64);
        let mut flood = BinaryHeap::new();
        for cell in 0..heights.len() {
            if !drained[cell] && neighbours(cell, side).iter().any(|&next| drained[next]) {
                queued[cell] = true;
                flood.push(entry(heights[cell], cell));
            }
        }
        let mut order = Vec::new();
        while let Some(Reverse(packed)) = flood.pop() {
            let (level, cell) = (
                f32::from_bits((packed >> 32) as u32),
                packed as u32 as usize,
            );
            receiver[cell] = steepest(height, dice, cell, level + 1e-3, |next| drained[next]);
            for next in neighbours(cell, side) {
                if !std::mem::replace(&mut queued[next], true) {
                    filled[next] = heights[next].max(filled[cell]);
                    flood.push(entry(heights[next].max(level + 1e-3), next));
                }
            }
            drained[cell] = true;
            order.push(cell as u32);
        }
        (
            Self {
                order,
                receiver,
                side,
            },
            filled,
        )
    }

    /// Faster, for land that has no hollows, as after [`Self::erode`].
    pub fn downhill(height: &Grid, dice: Dice) -> Self {
        let cells = height.values.par_iter().enumerate().with_min_len(4096);
        let receiver: Vec<u32> = cells
            .map(|(cell, &level)| {
                if level > 0.0 {
                    steepest(height, dice, cell, level, |_| true)
                } else {
                    cell as u32
                }
            })
            .collect();
        let mut placed: Vec<bool> = height.values.iter().map(|&height| height <= 0.0).collect();
        let mut order = Vec::with_capacity(placed.len());
        for start in 0..placed.len() {
            let (first, mut cell) = (order.len(), start);
            while !std::mem::replace(&mut placed[cell], true) {
                order.push(cell as u32);
                cell = receiver[cell] as usize;
            }
            order[first..].reverse();
        }
        Self {
            order,
            receiver,
            side: height.side,
        }
    }

    /// For each cell, the sum of `amount` per square kilometre over all that drains through it.
    pub fn gathered(&self, amount: impl Fn(usize) -> f32) -> Grid {
        let mut sum = Grid {
            side: self.side,
            values: Vec::new(),
        };
        let cell_km2 = sum.cell_m() * sum.cell_m() / 1e6;
        sum.values = (0..self.receiver.len())
            .map(|cell| amount(cell) * cell_km2)
            .collect();
        for &cell in self.order.iter().rev() {
            sum.values[self.receiver[cell as usize] as usize] += sum.values[cell as usize];
        }
        sum
    }

    /// How far a cell's water runs to the next, in cells.
    pub fn run(&self, cell: usize) -> f32 {
        if [1, self.side].contains(&cell.abs_diff(self.receiver[cell] as usize)) {
            1.0
        } else {
            SQRT_2
        }
    }

    /// Moves the land `rate` of the way toward the balance of uplift and erosion.
    pub fn erode(&self, height: &mut Grid, uplift: &Grid, rate: f32) {
        let (cell_m, mut slopes) = (height.cell_m(), self.gathered(|_| 1.0).values);
        slopes
            .par_iter_mut()
            .zip(&uplift.values)
            .zip(&height.values)
            .with_min_len(4096)
            .for_each(|((area, uplift), &height)| {
                if height > 0.0 {
                    *area = STEEPNESS * uplift * libm::powf(*area, -CONCAVITY);
                }
            });
        for &cell in &self.order {
            let (cell, below) = (cell as usize, self.receiver[cell as usize] as usize);
            let (run, floor) = (cell_m * self.run(cell), height.values[below].max(0.0));
            let balanced = floor + run * slopes[cell].min(TALUS);
            height.values[cell] = crate::curve::mix(height.values[cell], balanced, rate)
                .clamp(floor + 0.02, floor + run * TALUS * 1.4);
        }
    }
}
