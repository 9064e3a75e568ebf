//! Finds the village and the landmark that may bear on a place.

use super::atlas::Atlas;
use super::extent::WORLD_M;
use super::field;
use super::grid::{Grid, middle};
use super::landmarks::Landmark;
use glam::DVec2;

/// For each cell of a coarse grid, the numbers of the village and of the landmark that may bear on
/// it. They stand too far apart for there to be two of either.
pub(super) struct Neighbours {
    villages: Vec<Option<u8>>,
    landmarks: Vec<Option<u8>>,
}

impl Neighbours {
    const SIDE: usize = 256;
    /// What is asked about may be this far from a place.
    pub const MARGIN_M: f64 = 32.0;

    pub fn new(atlas: &Atlas) -> Self {
        let villages = atlas.villages.iter().map(|village| village.middle);
        let landmarks = atlas.landmarks.iter().map(|landmark| landmark.middle);
        Self {
            villages: Self::claims(villages, field::REACH_M),
            landmarks: Self::claims(landmarks, Landmark::FARTHEST_M),
        }
    }

    #[inline]
    pub fn village(&self, at: DVec2) -> Option<usize> {
        self.villages[Grid::cell_of(at, Self::SIDE)].map(usize::from)
    }

    #[inline]
    pub fn landmark(&self, at: DVec2) -> Option<usize> {
        self.landmarks[Grid::cell_of(at, Self::SIDE)].map(usize::from)
    }

    fn claims(middles: impl Iterator<Item = DVec2>, reach_m: f64) -> Vec<Option<u8>> {
        let cell_m = WORLD_M / Self::SIDE as f64;
        let reach_m = reach_m + Self::MARGIN_M + cell_m * std::f64::consts::FRAC_1_SQRT_2;
        let steps = (reach_m / cell_m).ceil() as i32;
        let mut claims = vec![None; Self::SIDE * Self::SIDE];
        for (number, at) in (0..u8::MAX).zip(middles) {
            for step in (-steps..=steps)
                .flat_map(|x| (-steps..=steps).map(move |z| DVec2::new(x.into(), z.into())))
            {
                let cell = Grid::cell_of(at + step * cell_m, Self::SIDE);
                if middle(cell, Self::SIDE).distance(at) < reach_m {
                    claims[cell] = Some(number);
                }
            }
        }
        claims
    }
}
