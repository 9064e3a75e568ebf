//! The two ends of a tuned range, as one constant.

use crate::curve::{mix, smoothstep};

/// Either end may be the greater.
#[derive(Clone, Copy)]
pub struct Ramp {
    from: f32,
    to: f32,
}

impl Ramp {
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to }
    }

    /// The value that is `share` of the way from the first end to the second.
    #[inline]
    pub fn mix(self, share: f32) -> f32 {
        mix(self.from, self.to, share)
    }

    /// 0 where `value` is at the first end, and 1 where it is at the second.
    #[inline]
    pub fn smoothstep(self, value: f32) -> f32 {
        smoothstep(self.from, self.to, value)
    }
}
