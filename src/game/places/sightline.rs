//! Samples the land along one bearing from an eye. A rise is a height over a distance.

use super::score::Ramp;
use crate::ecology::{Canopy, Wilds};
use glam::DVec2;

/// Farther ground is read from the atlas, which is coarse but quick.
const DETAILED_M: f64 = 250.0;
const OLD_GROWTH_YEARS: Ramp = Ramp(20.0, 110.0);

const PEAKS_M: &[f64] = &[3500.0, 5000.0, 7000.0, 9000.0, 12_000.0, 16_000.0];
const PEAKS_RISE: Ramp = Ramp(-0.03, 0.16);

/// A view is blocked by ground at these distances that rises this much past a limit.
const BLOCKING_M: &[f64] = &[40.0, 100.0, 300.0, 600.0, 1000.0, 1500.0];
const BLOCKING_RISE: f32 = 0.12;
const UNBLOCKED_FLOOR: f32 = 0.01;

/// Ridges are looked for from this distance, each sample farther than the last by this factor.
const NEAREST_RIDGE_M: f64 = 600.0;
const RIDGE_STEP: f64 = 1.07;
const RIDGE_SAMPLES: usize = 54;
/// Ground must be this much above or below the skyline to count as either.
const SKYLINE_MARGIN: f32 = 0.004;

/// From the middle of the picture to its left or its right part.
pub const SIDE_RAD: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Sightline<'a> {
    wilds: &'a Wilds,
    at: DVec2,
    heading: DVec2,
    /// Above the sea.
    eye_m: f32,
}

impl<'a> Sightline<'a> {
    /// From an eye that is `height_m` above the ground or the water.
    pub fn new(wilds: &'a Wilds, at: DVec2, heading: DVec2, height_m: f32) -> Self {
        let eye_m = wilds.land.spot(at).surface() + height_m;
        Self {
            wilds,
            at,
            heading,
            eye_m,
        }
    }

    pub fn turned(&self, angle: f64) -> Self {
        Self {
            heading: DVec2::from_angle(angle).rotate(self.heading),
            ..*self
        }
    }

    /// The mean over the left, the middle and the right of the picture.
    pub fn across(&self, value: impl Fn(&Self) -> f32) -> f32 {
        let values = [-SIDE_RAD, 0.0, SIDE_RAD].map(|angle| value(&self.turned(angle)));
        values.iter().sum::<f32>() / values.len() as f32
    }

    /// The height of the ground at a distance.
    pub fn ground(&self, metres: f64) -> f32 {
        let land = &self.wilds.land;
        let at = self.at + self.heading * metres;
        if metres < DETAILED_M {
            land.height(at)
        } else {
            land.atlas.height.linear(at)
        }
    }

    fn mean(&self, distances: &[f64], value: impl Fn(DVec2) -> f32) -> f32 {
        let values = distances
            .iter()
            .map(|&metres| value(self.at + self.heading * metres));
        values.sum::<f32>() / distances.len() as f32
    }

    fn canopy(&self, at: DVec2) -> Canopy {
        let land = &self.wilds.land;
        let slope = land.atlas.height.gradient(at).length();
        self.wilds
            .canopy(at, &land.site_with(at, &land.spot(at), slope), 0)
    }

    /// The mean cover of the canopy.
    pub fn wood(&self, distances: &[f64]) -> f32 {
        self.mean(distances, |at| self.canopy(at).cover)
    }

    pub fn old_growth(&self, distances: &[f64]) -> f32 {
        self.mean(distances, |at| {
            let canopy = self.canopy(at);
            canopy.cover * OLD_GROWTH_YEARS.score(canopy.age)
        })
    }

    /// The share of the samples that are under water.
    pub fn water(&self, distances: &[f64]) -> f32 {
        self.mean(distances, |at| {
            f32::from(self.wilds.land.spot(at).depth > 0.0)
        })
    }

    /// The steepest rise from the eye to the ground.
    pub fn rise(&self, distances: &[f64]) -> f32 {
        distances
            .iter()
            .map(|&metres| (self.ground(metres) - self.eye_m) / metres as f32)
            .fold(f32::MIN, f32::max)
    }

    /// A score for having no crag near enough to fill the picture.
    pub fn clear_of_crags(&self) -> f32 {
        const SQUARE_M: f64 = 96.0;
        const AHEAD_M: f64 = 32.0;
        const BLOCKED: f32 = 0.01;

        let corner = self.at + self.heading * AHEAD_M - SQUARE_M / 2.0;
        match self.wilds.land.crags(corner, SQUARE_M).is_empty() {
            true => 1.0,
            false => BLOCKED,
        }
    }

    /// A score for mountains on the horizon.
    pub fn peaks(&self) -> f32 {
        PEAKS_RISE.score(self.rise(PEAKS_M))
    }

    /// A score for near ground that rises no more than `limit`.
    pub fn unblocked(&self, limit: f32) -> f32 {
        UNBLOCKED_FLOOR + Ramp(limit + BLOCKING_RISE, limit).score(self.rise(BLOCKING_M))
    }

    /// How many ridges show, one behind another.
    pub fn ridges(&self) -> f32 {
        let mut skyline = -1.0;
        let mut is_past_valley = false;
        let mut count = 0.0;
        let mut metres = NEAREST_RIDGE_M;
        for _ in 0..RIDGE_SAMPLES {
            let rise = self.rise(&[metres]);
            if rise > skyline + SKYLINE_MARGIN {
                count += f32::from(is_past_valley && self.ground(metres) > 0.0);
                skyline = rise;
                is_past_valley = false;
            } else {
                is_past_valley |= rise < skyline - SKYLINE_MARGIN;
            }
            metres *= RIDGE_STEP;
        }
        count
    }
}
