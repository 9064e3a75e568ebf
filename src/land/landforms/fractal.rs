//! The broad noise from which every landform is drawn.

use crate::dice::Dice;
use crate::land::noise_field::OctaveStep;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Simplex};

/// A field of fractal noise.
#[derive(Clone, Copy)]
pub(super) struct Fractal {
    /// Each layer is a different field.
    pub layer: f64,
    /// The size of the coarsest octave's features.
    pub scale_m: f64,
    pub octaves: u32,
}

pub(super) struct Noise(Simplex);

impl Noise {
    pub fn new(dice: Dice) -> Self {
        Self(Simplex::new(dice.0 as u32))
    }

    /// About -1 to 1.
    pub fn sample(&self, fractal: Fractal, at: DVec2) -> f32 {
        /// How far apart the layers lie in the one noise.
        const LAYER_OFFSET: f64 = 37.7;
        const OCTAVE_STEP: OctaveStep = OctaveStep {
            turn: DVec2::new(1.7, 1.2),
            shift: 5.1,
        };
        /// The amplitude of each octave against the last.
        const PERSISTENCE: f64 = 0.55;

        let mut point = at / fractal.scale_m + fractal.layer * LAYER_OFFSET;
        let mut amplitude = 1.0;
        let mut sum = 0.0;
        for _ in 0..fractal.octaves {
            sum += self.0.get(point.to_array()) * amplitude;
            point = OCTAVE_STEP.next(point);
            amplitude *= PERSISTENCE;
        }
        sum as f32
    }

    /// A push of up to about 1 each way, from a layer and the next.
    pub fn push(&self, fractal: Fractal, at: DVec2) -> Vec2 {
        let next = Fractal {
            layer: fractal.layer + 1.0,
            ..fractal
        };
        Vec2::new(self.sample(fractal, at), self.sample(next, at))
    }
}
