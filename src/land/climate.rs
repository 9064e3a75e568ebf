//! Temperature from latitude and height; rain from the landform, and the wind over the relief.
//!
//! The public constants are the figures from which the shaders also work out temperature and
//! moisture.

use super::extent::WORLD_M;
use super::grid::Grid;
use super::noise_field::NoiseField;
use crate::curve::{mix, ramp, smoothstep};
use crate::dice::Dice;
use glam::{DVec2, Vec2};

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

/// The quarter that the wind comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wind {
    West,
    South,
    East,
    North,
}

/// A land's own, before its ages change it.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// The yearly means at sea level, at the world's southern edge and at its northern.
    pub south_c: f32,
    pub north_c: f32,
    pub wind: Wind,
    /// How hard that blows. The continent's is 1.
    pub windiness: f32,
}

impl Wind {
    /// The point of the compass that it blows toward.
    pub fn toward(self) -> Vec2 {
        match self {
            Self::West => Vec2::Y,
            Self::South => Vec2::X,
            Self::East => Vec2::NEG_Y,
            Self::North => Vec2::NEG_X,
        }
    }
}

impl Climate {
    /// The yearly mean in °C.
    #[inline]
    pub fn temperature(self, x: f64, height_m: f32) -> f32 {
        let northness = (x / WORLD_M).clamp(0.0, 1.0) as f32;
        mix(self.south_c, self.north_c, northness) - LAPSE_C_PER_M * height_m.max(0.0)
    }

    /// The mean in a month, in °C. Cool lands have hard winters, and warm ones hardly any.
    pub fn temperature_in(self, month: f32, x: f64, height_m: f32) -> f32 {
        let warmth = smoothstep(COLD_CLIMATE_C, WARM_CLIMATE_C, self.temperature(x, 0.0));
        let swing = mix(COLD_SWING_C, WARM_SWING_C, warmth);
        self.temperature(x, height_m) + swing * summer(month)
    }

    /// The way that the wind blows, which is a little to the left of its quarter.
    pub fn downwind(self) -> Vec2 {
        const VEER: Vec2 = Vec2::new(0.94, -0.34);

        VEER.rotate(self.wind.toward())
    }
}

/// 1 at the warmest of the year, and -1 at the coldest.
pub fn summer(month: f32) -> f32 {
    libm::cosf(std::f32::consts::TAU * (month - WARMEST_MONTH) / 12.0)
}

/// Millimetres a year. `plain_mm` gives it for a place and a height, before the hills change it.
pub(super) fn rain(
    plain_mm: impl Fn(DVec2, f32, Dice) -> f32 + Sync,
    wind: Wind,
    height: &Grid,
    dice: Dice,
) -> Grid {
    const LOCAL_NOISE: NoiseField = NoiseField {
        key: 1,
        scale_m: 5000.0,
    };
    /// From the driest district to the wettest, as a share of the rain.
    const LOCAL_RANGE: f32 = 0.4;

    let orographic = orographic_factor(height, wind);
    Grid::new(RAIN_SIDE, |at| {
        let local = 1.0 + LOCAL_RANGE * LOCAL_NOISE.centred(dice, at);
        plain_mm(at, height.linear(at).max(0.0), dice) * orographic.linear(at) * local
    })
}

/// What the wind makes of the rain: more on rising ground, and less behind the highest ground
/// that it has crossed.
fn orographic_factor(height: &Grid, wind: Wind) -> Grid {
    const GROUND_BLUR_PASSES: usize = 3;
    const FACTOR_BLUR_PASSES: usize = 6;
    /// The share of a crest's height that still casts a rain shadow one cell farther downwind.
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
    for line in 0..RAIN_SIDE {
        let mut crest = 0.0f32;
        let mut upwind = 0.0;
        for step in 0..RAIN_SIDE {
            let back = RAIN_SIDE - 1 - step;
            let cell = match wind {
                Wind::West => step * RAIN_SIDE + line,
                Wind::East => back * RAIN_SIDE + line,
                Wind::South => line * RAIN_SIDE + step,
                Wind::North => line * RAIN_SIDE + back,
            };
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
