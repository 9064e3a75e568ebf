//! The blending curves, for a pair of ends that is named as one constant.

use crate::curve::{mix, smoothstep};

/// Rises smoothly from 0 where `x` is at the first end to 1 at the second, which may be smaller.
#[inline]
pub(super) fn ramp([from, to]: [f32; 2], x: f32) -> f32 {
    smoothstep(from, to, x)
}

/// The first end where `share` is 0, and the second where it is 1.
#[inline]
pub(super) fn between([from, to]: [f32; 2], share: f32) -> f32 {
    mix(from, to, share)
}
