//! Paints the shaders' general noise: two fractals, and rounded cells for distant tree crowns.

use super::fractal::Fractal;
use super::texels::{Mips, texels, with_mips};
use super::voronoi::{FAR, squares_around};
use crate::dice::Dice;
use glam::Vec2;

const COARSE: Fractal = Fractal {
    key: 10,
    cells: 7,
    gain: 0.53,
};
const FINE: Fractal = Fractal {
    key: 20,
    cells: 9,
    gain: 0.6,
};

const CROWN_DICE: Dice = Dice(1);
const CROWNS_ACROSS: i32 = 48;
/// How far a crown may stand from the middle of its square, in squares.
const CROWN_JITTER: f32 = 0.45;
/// A crown is a paraboloid of height 1 that drops by this times the squared distance.
const CROWN_CURVATURE: f32 = 1.7;

pub fn paint() -> Mips {
    with_mips(texels(|at| {
        let (height, roll) = nearest_crown(at);
        [COARSE.at(at), FINE.at(at), height, roll]
    }))
}

/// The crown's height here and its random value, both from 0 to 1.
fn nearest_crown(at: Vec2) -> (f32, f32) {
    let point = at * CROWNS_ACROSS as f32;
    let mut least_squared = FAR;
    let mut roll = 0.0;
    for square in squares_around(point) {
        let offset = CROWN_DICE
            .cell(
                square.x.rem_euclid(CROWNS_ACROSS),
                square.y.rem_euclid(CROWNS_ACROSS),
            )
            .offset(0);
        let middle = square.as_vec2() + 0.5 + offset.truncate() * CROWN_JITTER;
        let distance_squared = middle.distance_squared(point);
        if distance_squared < least_squared {
            least_squared = distance_squared;
            roll = offset.z * 0.5 + 0.5;
        }
    }
    ((1.0 - least_squared * CROWN_CURVATURE).max(0.0), roll)
}
