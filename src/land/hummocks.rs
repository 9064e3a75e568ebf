//! The humps and hollows that fallen trees, frost and burrows leave in soil. They are under foot
//! and on the screen, but too small to count for a site's slope or its climate.

use super::noise_field::{NoiseField, OctaveStep};
use crate::curve::{between, ramp};
use crate::dice::Dice;
use glam::DVec2;

const HUMP_NOISE: NoiseField = NoiseField {
    key: 60,
    scale_m: 4.6,
};
const SWELL_NOISE: NoiseField = NoiseField {
    key: 61,
    scale_m: 4.6,
};
/// Turns the humps off the axes, and the swells off the humps.
const TURN: OctaveStep = OctaveStep {
    turn: DVec2::new(0.88, 0.47),
    shift: 0.0,
};
const TO_SWELLS: OctaveStep = OctaveStep {
    turn: DVec2::new(0.25, 0.28),
    shift: 0.0,
};
/// From the deepest hollow to the highest top.
const HUMP_M: f32 = 0.62;
const SWELL_M: f32 = 0.7;
/// Dry land has less of them, and the waterside none.
const BY_RAIN: [f32; 2] = [0.3, 1.0];
const RAIN_MM: [f32; 2] = [400.0, 1000.0];
const WATER_DEPTH_M: [f32; 2] = [-0.7, -2.5];

/// How far they raise the ground. `depth` is as [`super::Spot::depth`].
#[inline]
pub(super) fn hump_m(dice: Dice, at: DVec2, depth: f32, rain_mm: f32) -> f32 {
    let at = TURN.next(at);
    let swell = SWELL_NOISE.at(dice, TO_SWELLS.next(at));
    // The swells are the lumpiest.
    let height_m = HUMP_NOISE.centred(dice, at) * HUMP_M * (0.5 + swell) + (swell - 0.5) * SWELL_M;
    height_m * between(BY_RAIN, ramp(RAIN_MM, rain_mm)) * ramp(WATER_DEPTH_M, depth)
}
