//! The piece of land that is exported.

use crate::land::WORLD_M;
use anyhow::{Result, ensure};
use glam::{DVec2, IVec2, Vec2};
use std::ops::RangeInclusive;

pub const SIDES_M: RangeInclusive<f64> = 10.0..=2000.0;

/// It lies wholly in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    middle: DVec2,
    side_m: f64,
}

impl Square {
    pub fn new(middle: DVec2, side_m: f64) -> Result<Self> {
        ensure!(
            SIDES_M.contains(&side_m),
            "a square's side must be from {} to {} m",
            SIDES_M.start(),
            SIDES_M.end()
        );
        let square = Self::nearest(middle, side_m);
        ensure!(
            square.middle == middle,
            "a square of {side_m} m at {},{} reaches off the world, which spans 0 to {WORLD_M}; \
             the nearest that fits is at {},{}",
            middle.x,
            middle.y,
            square.middle.x,
            square.middle.y
        );
        Ok(square)
    }

    /// The nearest that is allowed.
    pub fn nearest(middle: DVec2, side_m: f64) -> Self {
        let side_m = side_m.clamp(*SIDES_M.start(), *SIDES_M.end());
        let half = DVec2::splat(side_m / 2.0);
        Self {
            middle: middle.clamp(half, WORLD_M - half),
            side_m,
        }
    }

    pub fn middle(self) -> DVec2 {
        self.middle
    }

    pub fn side_m(self) -> f64 {
        self.side_m
    }

    /// With the least X and Z.
    pub fn corner(self) -> DVec2 {
        self.middle - self.side_m / 2.0
    }

    pub fn holds(self, at: DVec2) -> bool {
        self.distance(at) <= 0.0
    }

    /// Along X or Z, from its edge. It is negative inside.
    pub(super) fn distance(self, at: DVec2) -> f64 {
        (at - self.middle).abs().max_element() - self.side_m / 2.0
    }

    /// The place at these shares of its sides.
    pub(super) fn place(self, share: Vec2) -> DVec2 {
        self.corner() + share.as_dvec2() * self.side_m
    }

    /// The cells of a grid that come within `margin_m` of it, row by row along Z.
    pub(super) fn cells(self, cell_m: f64, margin_m: f64) -> Vec<IVec2> {
        let cell_at =
            |at: DVec2| (at.clamp(DVec2::ZERO, DVec2::splat(WORLD_M - 1.0)) / cell_m).as_ivec2();
        let first = cell_at(self.corner() - margin_m);
        let last = cell_at(self.corner() + self.side_m + margin_m);
        let row = |z| (first.x..=last.x).map(move |x| IVec2::new(x, z));
        (first.y..=last.y).flat_map(row).collect()
    }
}
