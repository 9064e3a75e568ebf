//! Paints open ground as seen from close by: turf and soil, and the slopes of the soil's crumbs.

use super::fractal::Fractal;
use super::texels::{Mips, Relief, SIDE, bump_map, texel_index};
use crate::curve::mix;
use crate::dice::Dice;
use glam::Vec2;
use std::f32::consts::TAU;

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
    let turf = turf();
    bump_map(STEEPNESS, |at| Relief {
        brightness: turf[texel_index((at * SIDE as f32).as_ivec2())] * (0.5 + TURF.at(at)),
        height: CLODS.at(at),
        alpha: SOIL.at(at),
    })
}

/// A thatch of short blades, each brighter toward its tip. Its mean is about a half.
fn turf() -> Vec<f32> {
    const BLADES: u64 = 24_000;
    const LENGTH_TEXELS: [f32; 2] = [8.0, 26.0];
    const GAP_BRIGHTNESS: f32 = 0.2;
    const BRIGHTNESS: [f32; 2] = [0.3, 0.95];

    let mut turf = vec![GAP_BRIGHTNESS; SIDE * SIDE];
    for dice in (0..BLADES).map(|blade| Dice(blade).key(2)) {
        let foot = Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32;
        let way = Vec2::from_angle(dice.unit(2) * TAU);
        let length = mix(LENGTH_TEXELS[0], LENGTH_TEXELS[1], dice.unit(3));
        for along in (0..length as u32).map(|along| along as f32) {
            let lit = (along / length + dice.unit(4)) / 2.0;
            turf[texel_index((foot + way * along).as_ivec2())] =
                mix(BRIGHTNESS[0], BRIGHTNESS[1], lit);
        }
    }
    turf
}
