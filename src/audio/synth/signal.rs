//! The sample rate, and the small pieces of signal processing that the synthesiser is built of.

use crate::dice::Dice;
use glam::Vec2;
use std::f32::consts::TAU;

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
pub const FRAME_S: f32 = 1.0 / SAMPLE_RATE as f32;
/// Levels and gusts are worked out once for this many frames.
pub const BLOCK_FRAMES: u32 = 240;
pub const BLOCK_S: f32 = BLOCK_FRAMES as f32 * FRAME_S;

/// Moves a level one block's way toward what is wanted, so that it never jumps.
pub fn glide(level: &mut f32, wanted: f32, rate_per_s: f32) {
    *level += (wanted - *level) * BLOCK_S * rate_per_s;
}

/// The gains of the left and right channels, at constant power, for a `pan` from -1 to 1.
pub fn panned(pan: f32) -> Vec2 {
    Vec2::new(1.0 - pan, 1.0 + pan).map(f32::sqrt)
}

/// Rounds loud moments off, so that they never clip.
pub fn soft_clip(sample: f32) -> f32 {
    /// What is quieter than this is left as it is.
    const KNEE: f32 = 0.6;
    const CEILING: f32 = 0.98;

    let over = (sample.abs() - KNEE).max(0.0);
    (sample.abs() - over + over / (1.0 + over / (CEILING - KNEE))).copysign(sample)
}

/// One frame of two independent stereo sources of white noise.
#[derive(Clone, Copy)]
pub struct Noise {
    pub first: Vec2,
    pub second: Vec2,
}

impl Noise {
    /// Reads the dice as four 16-bit samples.
    pub fn of(dice: Dice) -> Self {
        let sample = |index: u32| f32::from((dice.0 >> (16 * index)) as i16) / 32_768.0;
        Self {
            first: Vec2::new(sample(0), sample(1)),
            second: Vec2::new(sample(2), sample(3)),
        }
    }
}

/// Chamberlin's state-variable filter, in stereo.
#[derive(Default)]
pub struct Filter {
    low: Vec2,
    band: Vec2,
}

impl Filter {
    pub fn low_pass(&mut self, input: Vec2, hertz: f32, damping: f32) -> Vec2 {
        self.step(input, hertz, damping);
        self.low
    }

    pub fn band_pass(&mut self, input: Vec2, hertz: f32, damping: f32) -> Vec2 {
        self.step(input, hertz, damping);
        self.band
    }

    fn step(&mut self, input: Vec2, hertz: f32, damping: f32) {
        /// Keeps the filter stable at high pitches.
        const MAX_RADIANS_PER_FRAME: f32 = 0.9;

        let rate = (TAU * hertz * FRAME_S).min(MAX_RADIANS_PER_FRAME);
        self.low += self.band * rate;
        self.band += (input - self.low - self.band * damping) * rate;
    }
}

/// A delay line for each ear, which feeds the other. It gives calls their distance.
pub struct Echo {
    left: Vec<f32>,
    right: Vec<f32>,
}

impl Echo {
    const LEFT_FRAMES: usize = 5_471;
    const RIGHT_FRAMES: usize = 7_187;
    const SEND: f32 = 0.22;
    const FEEDBACK: f32 = 0.38;
    /// Keeps a dying echo from becoming subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;

    pub fn silent() -> Self {
        Self {
            left: vec![0.0; Self::LEFT_FRAMES],
            right: vec![0.0; Self::RIGHT_FRAMES],
        }
    }

    /// Takes in one frame, and returns the echo of earlier ones.
    pub fn pass(&mut self, input: Vec2, frame: u64) -> Vec2 {
        let left = &mut self.left[(frame % Self::LEFT_FRAMES as u64) as usize];
        let right = &mut self.right[(frame % Self::RIGHT_FRAMES as u64) as usize];
        let echo = Vec2::new(*left, *right);
        let sent = input * Self::SEND + echo * Self::FEEDBACK;
        *left = sent.y + Self::FLOOR;
        *right = sent.x + Self::FLOOR;
        echo
    }
}
