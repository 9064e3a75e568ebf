//! The curves that turn a measure into a score from 0 to 1.
//!
//! Scores are multiplied, so any one of them can rule a view out. A `FLOOR` is added to a score
//! that should not: the higher the floor, the less that score matters.

use crate::curve::smoothstep;

/// The value that scores 1, and how far from it a value scores a half.
#[derive(Clone, Copy)]
pub struct Ideal(pub f32, pub f32);

impl Ideal {
    pub fn score(self, value: f32) -> f32 {
        let Self(ideal, tolerance) = self;
        1.0 / (1.0 + ((value - ideal) / tolerance).powi(2))
    }
}

/// The value that scores 0, and the value that scores 1. Either may be the greater.
#[derive(Clone, Copy)]
pub struct Ramp(pub f32, pub f32);

impl Ramp {
    pub fn score(self, value: f32) -> f32 {
        let Self(worst, best) = self;
        smoothstep(worst, best, value)
    }
}
