//! The blending curves, with their two ends as one value, so that a tuned range has one name.

use crate::curve::{mix, smoothstep};

/// 0 at `from`, 1 at `to`, and level at both. `to` may be the smaller.
#[inline]
pub(super) fn ramp([from, to]: [f32; 2], x: f32) -> f32 {
    smoothstep(from, to, x)
}

/// `from` at 0 and `to` at 1.
#[inline]
pub(super) fn between([from, to]: [f32; 2], share: f32) -> f32 {
    mix(from, to, share)
}
