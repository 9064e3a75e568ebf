//! Paints water: a sum of wave trains, foam, and Voronoi borders that pass for caustics.

use super::fractal::Fractal;
use super::texels::{Mips, Relief, bump_map};
use super::voronoi::Voronoi;
use crate::curve::smoothstep;
use crate::dice::Dice;
use glam::Vec2;

const STEEPNESS: f32 = 3.2;
const WAVE_HEIGHT: f32 = 1.5;

const FROTH: Fractal = Fractal {
    key: 81,
    cells: 6,
    gain: 0.7,
};
const FOAM_FROM_FROTH: f32 = 0.8;
const FOAM_FROM_CAUSTICS: f32 = 0.25;

const CAUSTICS: Voronoi = Voronoi {
    key: 6,
    cells: [11, 11],
};
/// How far the froth bends the caustics, as a share of the texture.
const CAUSTIC_WARP: f32 = 0.06;
const CAUSTIC_WIDTH_CELLS: f32 = 0.3;

pub fn paint() -> Mips {
    let trains: Vec<_> = (0..TRAINS).map(WaveTrain::new).collect();
    bump_map(STEEPNESS, |at| {
        let froth = FROTH.at(at);
        let cell = CAUSTICS.cell_at(at + (froth - 0.5) * CAUSTIC_WARP);
        let caustics = smoothstep(CAUSTIC_WIDTH_CELLS, 0.0, cell.to_border).powi(2);
        let waves: f32 = trains.iter().map(|train| train.height(at)).sum();
        Relief {
            brightness: caustics,
            height: waves * WAVE_HEIGHT,
            alpha: froth * FOAM_FROM_FROTH + caustics * FOAM_FROM_CAUSTICS,
        }
    })
}

const TRAINS: u64 = 28;
const TRAIN_DICE: Dice = Dice(80);
const MEAN_HEADING_RAD: f32 = 1.2;
const HEADING_SPREAD_RAD: f32 = 1.3;
/// The first train's crests across the texture. Each later one has `FREQUENCY_STEP` times more.
const LOWEST_FREQUENCY: f32 = 2.5;
const FREQUENCY_STEP: f32 = 1.11;
/// Amplitude goes with this power of frequency.
const SPECTRUM_EXPONENT: f32 = -1.25;
/// Whole cycles that keep a phase above zero, where `fract` wraps it.
const SPARE_CYCLES: f32 = 64.0;

/// Straight, evenly spaced waves.
struct WaveTrain {
    /// Crests along U and V: whole numbers, so that they tile.
    frequency: Vec2,
    phase: f32,
    amplitude: f32,
}

impl WaveTrain {
    fn new(index: u64) -> Self {
        let dice = TRAIN_DICE.key(index);
        let heading = Vec2::from_angle(MEAN_HEADING_RAD + dice.signed(0) * HEADING_SPREAD_RAD);
        let frequency = (heading * LOWEST_FREQUENCY * FREQUENCY_STEP.powi(index as i32)).round();
        Self {
            frequency,
            phase: dice.unit(1),
            amplitude: frequency.length().powf(SPECTRUM_EXPONENT),
        }
    }

    /// A smoothed triangle wave stands in for a sine.
    fn height(&self, at: Vec2) -> f32 {
        let phase = (at.dot(self.frequency) + self.phase + SPARE_CYCLES).fract();
        smoothstep(0.0, 1.0, (phase - 0.5).abs() * 2.0) * self.amplitude
    }
}
