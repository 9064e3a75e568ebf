//! Stream-power erosion, solved implicitly from the sea upward (Braun and Willett 2013). Hollows
//! are drained by a priority flood (Barnes, Lehman and Mulla 2014).

use super::grid::Grid;
use crate::dice::Dice;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A stream's slope falls with its basin's area to this power.
const CONCAVITY: f32 = 0.42;
/// The slope of a stream that drains one square kilometre of the fastest-rising land.
const STEEPNESS: f32 = 0.3;
/// No slope is steeper: the rock slides.
const TALUS: f32 = 0.85;

/// Where every land cell's water goes.
pub struct Drainage {
    /// Land cells, each after the one that it drains into.
    order: Vec<u32>,
    receiver: Vec<u32>,
    /// The square kilometres that drain through each cell.
    pub area: Grid,
}

impl Drainage {
    /// The grid's border must be sea.
    pub fn of(height: &Grid, dice: Dice) -> Self {
        let (side, heights) = (height.side as isize, &height.values);
        let steps = [-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1];
        let neighbours = |cell: usize| steps.map(|step| cell.wrapping_add_signed(step));
        let mut receiver: Vec<u32> = (0..heights.len() as u32).collect();
        let mut queued: Vec<bool> = heights.iter().map(|&height| height <= 0.0).collect();
        let mut drained = queued.clone();
        // Positive floats sort as their bits do.
        let entry = |level: f32, cell: usize| Reverse(u64::from(level.to_bits()) << 32 | cell as u64);
        let mut flood = BinaryHeap::new();
        for cell in 0..heights.len() {
            if !drained[cell] && neighbours(cell).iter().any(|&next| drained[next]) {
                queued[cell] = true;
                flood.push(entry(heights[cell], cell));
            }
        }
        let mut order = Vec::new();
        while let Some(Reverse(packed)) = flood.pop() {
            let (level, cell) = (f32::from_bits((packed >> 32) as u32), packed as u32 as usize);
            // A fixed bias per cell and direction keeps streams from running straight.
            let bias = dice.key(cell as u64).0.to_le_bytes();
            let mut steepest = f32::MIN;
            for (direction, next) in neighbours(cell).into_iter().enumerate() {
                if drained[next] {
                    let run = if direction < 4 { 1.0 } else { std::f32::consts::SQRT_2 };
                    let fall = (level - heights[next].max(0.0) + 1e-3) / run * (160.0 + f32::from(bias[direction]));
                    if fall > steepest {
                        (steepest, receiver[cell]) = (fall, next as u32);
                    }
                } else if !queued[next] {
                    queued[next] = true;
                    flood.push(entry(heights[next].max(level + 1e-3), next));
                }
            }
            drained[cell] = true;
            order.push(cell as u32);
        }
        let cell_km = height.cell_m() / 1000.0;
        let mut area = vec![cell_km * cell_km; heights.len()];
        for &cell in order.iter().rev() {
            area[receiver[cell as usize] as usize] += area[cell as usize];
        }
        Self { order, receiver, area: Grid { side: height.side, values: area } }
    }

    /// Moves the land `rate` of the way toward the balance of uplift and erosion.
    pub fn erode(&self, height: &mut Grid, uplift: &Grid, rate: f32) {
        let cell_m = height.cell_m();
        for &cell in &self.order {
            let (cell, below) = (cell as usize, self.receiver[cell as usize] as usize);
            let straight = [1, height.side].contains(&cell.abs_diff(below));
            let run = if straight { cell_m } else { cell_m * std::f32::consts::SQRT_2 };
            let slope = STEEPNESS * uplift.values[cell] * libm::powf(self.area.values[cell], -CONCAVITY);
            let floor = height.values[below].max(0.0);
            let balanced = floor + run * slope.min(TALUS);
            height.values[cell] =
                crate::curve::mix(height.values[cell], balanced, rate).clamp(floor + 0.02, floor + run * TALUS * 1.3);
        }
    }
}
