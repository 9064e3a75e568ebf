//! Value noise and cellular (Worley) noise that tile over the unit square.

use crate::dice::Dice;
use glam::{IVec2, Vec2};

/// Value noise from 0 to its weight.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    dice: Dice,
    bumps: [i32; 2],
    weight: f32,
}

impl Noise {
    /// `key` tells it from other noise. It has so many `bumps` around the stem and along it.
    pub(super) const fn new(key: u64, bumps: [i32; 2]) -> Self {
        /// Sets the dice far apart from those of [`Cells`] with the same key.
        const KEY_SHIFT: u32 = 40;

        Self {
            dice: Dice(key << KEY_SHIFT),
            bumps,
            weight: 1.0,
        }
    }

    pub(super) const fn weighted(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    #[inline]
    pub(super) fn at(self, at: Vec2) -> f32 {
        let [around, along] = self.bumps;
        let value = self
            .dice
            .tiling(at.x * around as f32, at.y * along as f32, self.bumps);
        value * self.weight
    }
}

/// The sum of several noises.
#[inline]
pub(super) fn octaves<const N: usize>(noises: &[Noise; N], at: Vec2) -> f32 {
    noises.iter().map(|noise| noise.at(at)).sum()
}

/// Voronoi cells around the points of a jittered grid.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    dice: Dice,
    counts: [i32; 2],
}

/// The cell that a point is in.
pub(super) struct Cell {
    /// How much farther the second nearest centre is than its own, in cells: 0 on the border.
    pub border_distance: f32,
    /// From its own centre, in cells.
    pub centre_distance: f32,
    /// From 0 to 1, and the same all over the cell.
    pub roll: f32,
}

impl Cells {
    /// `key` tells them from other cells. There are `counts` around the stem and along it.
    pub(super) const fn new(key: u64, counts: [i32; 2]) -> Self {
        Self {
            dice: Dice(key),
            counts,
        }
    }

    #[inline]
    pub(super) fn at(self, at: Vec2) -> Cell {
        /// How far a centre may be from the middle of its square of the grid.
        const JITTER: f32 = 0.45;
        /// More than any count, so that each cell has a roll of its own.
        const ROLLS_PER_COLUMN: i32 = 64;
        /// Farther than any centre that is looked at.
        const FAR_SQUARED: f32 = 9.0;

        let [around, along] = self.counts;
        // One whole tile on, so that no neighbour has a negative index.
        let at = (at + 1.0) * Vec2::new(around as f32, along as f32);
        let home = at.as_ivec2();
        let mut nearest_squared = FAR_SQUARED;
        let mut second_squared = FAR_SQUARED;
        let mut roll = 0.0;
        for dx in -1..=1 {
            for dy in -1..=1 {
                let square = home + IVec2::new(dx, dy);
                let index = (square.x % around) * ROLLS_PER_COLUMN + square.y % along;
                let offset = self.dice.offset(index as u64);
                let centre = square.as_vec2() + 0.5 + offset.truncate() * JITTER;
                let distance_squared = centre.distance_squared(at);
                second_squared = second_squared.min(distance_squared.max(nearest_squared));
                if distance_squared < nearest_squared {
                    nearest_squared = distance_squared;
                    roll = offset.z * 0.5 + 0.5;
                }
            }
        }
        Cell {
            border_distance: second_squared.sqrt() - nearest_squared.sqrt(),
            centre_distance: nearest_squared.sqrt(),
            roll,
        }
    }
}
