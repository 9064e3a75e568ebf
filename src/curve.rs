//! The shading languages' blending curves, for the CPU.

/// `from` at 0 and `to` at 1.
#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 0 at `from`, 1 at `to`, and level at both. `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// [`mix`] with its two ends as one value, so that a tuned range has one name.
#[inline]
pub fn between([from, to]: [f32; 2], share: f32) -> f32 {
    mix(from, to, share)
}

/// The same for [`smoothstep`].
#[inline]
pub fn ramp([from, to]: [f32; 2], x: f32) -> f32 {
    smoothstep(from, to, x)
}

/// A share from 0 to 1 as a byte.
#[inline]
pub fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
