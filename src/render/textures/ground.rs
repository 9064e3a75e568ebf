//! Paints open ground as seen from close by: turf and soil, and the slopes of the soil's crumbs.

use super::fractal::Fractal;
use super::texels::{Mips, Relief, bump_map};

const TURF: Fractal = Fractal {
    key: 60,
    cells: 16,
    gain: 0.85,
};
const SOIL: Fractal = Fractal {
    key: 66,
    cells: 8,
    gain: 0.9,
};
const CLODS: Fractal = Fractal { gain: 0.6, ..SOIL };
const STEEPNESS: f32 = 6.0;

pub fn paint() -> Mips {
    bump_map(STEEPNESS, |at| Relief {
        brightness: TURF.at(at),
        height: CLODS.at(at),
        alpha: SOIL.at(at),
    })
}
