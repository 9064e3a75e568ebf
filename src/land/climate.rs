//! Temperature from latitude and height; rain from latitude and a west wind over the relief.
//!
//! The public constants are the figures from which the shaders also work out temperature and
//! moisture.

use super::extent::WORLD_M;
use super::grid::Grid;
use super::noise_field::NoiseField;
use super::ramp::{between, ramp};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::DVec2;

/// The yearly mean at sea level, at the world's southern edge.
pub const SOUTH_C: f32 = 32.0;
/// The yearly mean at sea level, at the world's northern edge.
pub const NORTH_C: f32 = -7.0;
/// How much colder the air is with each metre of height.
pub const LAPSE_C_PER_M: f32 = 0.0065;
/// How far the warmest month is over the yearly mean, in a cold climate.
pub const COLD_SWING_C: f32 = 12.5;
/// How far the warmest month is over the yearly mean, in a warm climate.
pub const WARM_SWING_C: f32 = 1.5;
/// The yearly mean at sea level up to which the seasons swing by [`COLD_SWING_C`].
pub const COLD_CLIMATE_C: f32 = 9.0;
/// The yearly mean at sea level from which the seasons swing by [`WARM_SWING_C`].
pub const WARM_CLIMATE_C: f32 = 27.0;

/// The share of the rain that the soil of a ridge holds.
pub const RIDGE_RAIN_SHARE: f32 = 0.8;
/// What the wettest ground gains over that, by seepage from above.
pub const SEEPAGE_RAIN_SHARE: f32 = 0.6;
/// The yearly potential evaporation at a mean of 0 °C or less.
pub const COLD_EVAPORATION_MM: f32 = 300.0;
/// What each degree of the yearly mean over 0 °C adds to that.
pub const EVAPORATION_MM_PER_C: f32 = 28.0;

/// The middle of July.
const WARMEST_MONTH: f32 = 7.5;
/// The side of the grid of rain.
const RAIN_SIDE: usize = 128;

/// The yearly mean in °C.
pub fn temperature(x: f64, height_m: f32) -> f32 {
    let northness = (x / WORLD_M).clamp(0.0, 1.0) as f32;
    mix(SOUTH_C, NORTH_C, northness) - LAPSE_C_PER_M * height_m.max(0.0)
}

/// The mean in a month, in °C. The north has hard winters, and the south hardly any.
pub fn temperature_in(month: f32, x: f64, height_m: f32) -> f32 {
    let warmth = smoothstep(COLD_CLIMATE_C, WARM_CLIMATE_C, temperature(x, 0.0));
    let swing = mix(COLD_SWING_C, WARM_SWING_C, warmth);
    temperature(x, height_m) + swing * summer(month)
}

/// 1 at the warmest of the year, and -1 at the coldest.
pub fn summer(month: f32) -> f32 {
    libm::cosf(std::f32::consts::TAU * (month - WARMEST_MONTH) / 12.0)
}

/// Millimetres a year.
pub(super) fn rain(height: &Grid, dice: Dice) -> Grid {
    const LOCAL_NOISE: NoiseField = NoiseField {
        key: 1,
        scale_m: 5000.0,
    };
    /// From the driest district to the wettest, as a share of the rain.
    const LOCAL_RANGE: f32 = 0.4;

    let orographic = orographic_factor(height);
    Grid::new(RAIN_SIDE, |at| {
        let local = 1.0 + LOCAL_RANGE * LOCAL_NOISE.centred(dice, at);
        belt_rain_mm(at, dice) * orographic.linear(at) * local
    })
}

/// What the west wind makes of the rain: more on rising ground, and less behind the highest ground
/// that it has crossed.
fn orographic_factor(height: &Grid) -> Grid {
    const GROUND_BLUR_PASSES: usize = 3;
    const FACTOR_BLUR_PASSES: usize = 6;
    /// The share of a crest's height that still casts a rain shadow one cell farther east.
    const CREST_PERSISTENCE: f32 = 0.975;
    /// A steeper windward slope wrings no more rain out.
    const STEEPEST_LIFT: f32 = 0.15;
    /// The share of rain that is gained for each unit of windward slope.
    const LIFT_GAIN: f32 = 4.0;
    /// How far under the crest the rain shadow starts, and is at its deepest.
    const SHADOW_DROP_M: [f32; 2] = [100.0, 900.0];
    /// The share of the rain that falls in the deepest shadow.
    const SHADOW_RAIN: f32 = 0.45;

    let ground = Grid::new(RAIN_SIDE, |at| height.linear(at).max(0.0)).blurred(GROUND_BLUR_PASSES);
    let mut factor = ground.clone();
    for x in 0..RAIN_SIDE {
        let mut crest = 0.0f32;
        let mut upwind = 0.0;
        for z in 0..RAIN_SIDE {
            let cell = z * RAIN_SIDE + x;
            let here = ground.values[cell];
            crest = (crest * CREST_PERSISTENCE).max(here);
            let lift = ((here - upwind) / ground.cell_m()).clamp(0.0, STEEPEST_LIFT);
            let shadow = mix(1.0, SHADOW_RAIN, ramp(SHADOW_DROP_M, crest - here));
            factor.values[cell] = (1.0 + lift * LIFT_GAIN) * shadow;
            upwind = here;
        }
    }
    factor.blurred(FACTOR_BLUR_PASSES)
}

/// The rain on level ground: a temperate north, a dry subtropical belt, and wet tropics.
fn belt_rain_mm(at: DVec2, dice: Dice) -> f32 {
    /// Bends the borders between the belts, over this range of temperature.
    const BORDER_NOISE: NoiseField = NoiseField {
        key: 0,
        scale_m: 11_000.0,
    };
    const BORDER_RANGE_C: f32 = 4.0;
    /// The shares of the way across the world between which the west gives way to the east.
    const WEST_TO_EAST: [f32; 2] = [0.25, 0.7];
    // The yearly means at sea level over which each belt takes over from the colder one.
    const TEMPERATE_C: [f32; 2] = [0.0, 9.0];
    const SUBTROPICAL_C: [f32; 2] = [14.0, 19.0];
    const TROPICAL_C: [f32; 2] = [22.0, 27.0];
    const POLAR_MM: f32 = 750.0;
    const TEMPERATE_MM: f32 = 1250.0;
    // In the west, and in the east.
    const SUBTROPICAL_MM: [f32; 2] = [620.0, 130.0];
    const TROPICAL_MM: [f32; 2] = [3000.0, 1700.0];

    let warmth = temperature(at.x, 0.0) + BORDER_RANGE_C * BORDER_NOISE.centred(dice, at);
    let east = ramp(WEST_TO_EAST, (at.y / WORLD_M) as f32);
    let temperate = ramp(TEMPERATE_C, warmth);
    let subtropical = ramp(SUBTROPICAL_C, warmth);
    let tropical = ramp(TROPICAL_C, warmth).powi(2);

    let rain_mm = mix(POLAR_MM, TEMPERATE_MM, temperate);
    let rain_mm = mix(rain_mm, between(SUBTROPICAL_MM, east), subtropical);
    mix(rain_mm, between(TROPICAL_MM, east), tropical)
}

/// The way that the wind blows.
pub const DOWNWIND: glam::Vec2 = glam::Vec2::new(0.34, 0.94);
