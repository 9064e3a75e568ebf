//! The part of the map that the player has filled in.

use crate::land::WORLD_M;
use crate::land::grid::{Grid, middle};
use glam::DVec2;
use serde::{Deserialize, Serialize};

const SIDE: usize = 128;
const CELL_M: f64 = WORLD_M / SIDE as f64;
const WORD_BITS: usize = u32::BITS as usize;

/// A bit for each cell of a grid. Those past its end are not set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey(Vec<u32>);

impl Survey {
    /// Fills in a circle.
    pub fn add(&mut self, at: DVec2, radius_m: f64) {
        self.0.resize(SIDE * SIDE / WORD_BITS, 0);
        let reach = (radius_m / CELL_M).ceil() as i32;
        for (x, z) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| (x, z))) {
            let cell = Grid::cell_of(at + DVec2::new(x.into(), z.into()) * CELL_M, SIDE);
            if middle(cell, SIDE).distance(at) < radius_m {
                self.0[cell / WORD_BITS] |= 1 << (cell % WORD_BITS);
            }
        }
    }

    pub fn holds(&self, at: DVec2) -> bool {
        let cell = Grid::cell_of(at, SIDE);
        (self.0.get(cell / WORD_BITS)).is_some_and(|word| word >> (cell % WORD_BITS) & 1 == 1)
    }

    pub fn cells(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// 1 where it is filled in and 0 where it is not, with a soft edge between.
    pub fn shares(&self) -> Grid {
        Grid::new(SIDE, |at| f32::from(self.holds(at))).blurred(1)
    }
}
