//! Tiling value noise, as one octave or as a fractal sum.

use crate::dice::Dice;
use glam::Vec2;

/// How far each key shifts its lattice, in cells, so that the grids of octaves do not line up.
const SHIFT_PER_KEY: Vec2 = Vec2::new(0.37, 0.61);
const OCTAVES: i32 = 6;
/// Keeps most of a sum of octaves between 0 and 1.
const CONTRAST: f32 = 0.58;

/// One octave of value noise, from 0 to 1.
pub struct ValueNoise {
    pub key: u64,
    /// Lattice cells across the texture, along U and V.
    pub cells: [i32; 2],
}

impl ValueNoise {
    #[inline(always)]
    pub fn at(&self, at: Vec2) -> f32 {
        Dice(0).key(self.key).tiling(
            at.x * self.cells[0] as f32 + self.key as f32 * SHIFT_PER_KEY.x,
            at.y * self.cells[1] as f32 + self.key as f32 * SHIFT_PER_KEY.y,
            self.cells,
        )
    }
}

/// Fractional Brownian motion around 0.5: each octave has twice the cells of the last.
pub struct Fractal {
    /// The first octave's key. The others count up from it.
    pub key: u64,
    /// Lattice cells across the texture in the first octave.
    pub cells: i32,
    /// The amplitude of each octave as a share of the last.
    pub gain: f32,
}

impl Fractal {
    #[inline]
    pub fn at(&self, at: Vec2) -> f32 {
        let octave = |octave: i32| {
            let noise = ValueNoise {
                key: self.key + octave as u64,
                cells: [self.cells << octave; 2],
            };
            (noise.at(at) - 0.5) * self.gain.powi(octave)
        };
        0.5 + (0..OCTAVES).map(octave).sum::<f32>() * CONTRAST
    }
}
