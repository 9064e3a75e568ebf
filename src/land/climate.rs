//! Temperature from latitude and height; rain from latitude and a west wind over the relief.

use super::WORLD_M;
use super::grid::Grid;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::DVec2;

// `common.wgsl` has the same three numbers, and the same seasons.
const SOUTH_C: f32 = 32.0;
const NORTH_C: f32 = -7.0;
const LAPSE_C_PER_M: f32 = 0.0065;
const RAIN_SIDE: usize = 128;

/// The yearly mean in °C.
pub fn temperature(x: f64, height_m: f32) -> f32 {
    mix(SOUTH_C, NORTH_C, (x / WORLD_M).clamp(0.0, 1.0) as f32) - LAPSE_C_PER_M * height_m.max(0.0)
}

/// The mean in a month, in °C. The north has hard winters, and the south hardly any.
pub fn temperature_in(month: f32, x: f64, height_m: f32) -> f32 {
    temperature(x, height_m)
        + mix(12.5, 1.5, smoothstep(9.0, 27.0, temperature(x, 0.0))) * summer(month)
}

/// 1 at the warmest of the year, and -1 at the coldest.
pub fn summer(month: f32) -> f32 {
    libm::cosf(std::f32::consts::TAU * (month - 7.5) / 12.0)
}

/// Millimetres a year.
pub(super) fn rain(height: &Grid, dice: Dice) -> Grid {
    let ground = Grid::new(RAIN_SIDE, |at| height.linear(at).max(0.0)).blurred(3);
    // What the wind brings: more on rising ground, less behind the highest ground that it has crossed.
    let mut share = ground.clone();
    for x in 0..RAIN_SIDE {
        let (mut crest, mut before) = (0.0f32, 0.0);
        for z in 0..RAIN_SIDE {
            let here = ground.values[z * RAIN_SIDE + x];
            crest = (crest * 0.975).max(here);
            let lift = ((here - before) / ground.cell_m()).clamp(0.0, 0.15);
            share.values[z * RAIN_SIDE + x] =
                (1.0 + lift * 4.0) * mix(1.0, 0.45, smoothstep(100.0, 900.0, crest - here));
            before = here;
        }
    }
    let share = share.blurred(6);
    Grid::new(RAIN_SIDE, |at: DVec2| {
        let wander = |key, metres: f64| dice.key(key).smooth(at.x / metres, at.y / metres) - 0.5;
        let warmth = temperature(at.x, 0.0) + 4.0 * wander(0, 11_000.0);
        let east = smoothstep(0.25, 0.7, (at.y / WORLD_M) as f32);
        let temperate = mix(750.0, 1250.0, smoothstep(0.0, 9.0, warmth));
        let subtropical = mix(
            temperate,
            mix(620.0, 130.0, east),
            smoothstep(14.0, 19.0, warmth),
        );
        let belt = mix(
            subtropical,
            mix(3000.0, 1700.0, east),
            smoothstep(22.0, 27.0, warmth).powi(2),
        );
        belt * share.linear(at) * (1.0 + 0.4 * wander(1, 5000.0))
    })
}
