//! Paints the ground as seen from close by: leaf litter, turf and soil.

use super::fractal::Fractal;
use super::texels::{Mips, SIDE, texels, with_mips};
use crate::curve::{byte, mix};
use crate::dice::Dice;
use glam::{IVec2, Vec2};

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
/// The litter where no leaf has fallen.
const GAP_BRIGHTNESS: f32 = 0.2;
const GAP_HUE: f32 = 0.5;

const LEAVES: u64 = 5200;
/// A little over a full turn.
const MOST_TURN_RAD: f32 = 6.3;
const LEAST_HALF_LENGTH_TEXELS: f32 = 6.0;
const MOST_HALF_LENGTH_TEXELS: f32 = 13.0;
const WIDTH_PER_LENGTH: f32 = 0.55;
/// How far from its middle a leaf and its shadow are drawn.
const REACH_TEXELS: i32 = 15;
const DARKEST_LEAF: f32 = 0.32;
const PALEST_LEAF: f32 = 0.95;
/// How much brightness varies across the midrib, and from base to tip.
const FOLD_CONTRAST: f32 = 0.12;
const TIP_CONTRAST: f32 = 0.1;
/// Where a leaf's shadow ends, if its own margin is at 1.
const SHADOW_EDGE: f32 = 1.4;
/// The share of light that a leaf's shadow leaves.
const SHADOW_BRIGHTNESS: f32 = 0.72;

pub fn paint() -> Mips {
    let mut ground = texels(|at| [GAP_BRIGHTNESS, GAP_HUE, TURF.at(at), SOIL.at(at)]);
    for leaf in 0..LEAVES {
        drop_leaf(&mut ground, Dice(leaf));
    }
    with_mips(ground)
}

/// Draws a fallen leaf, and its shadow on those under it.
fn drop_leaf(ground: &mut [[u8; 4]], dice: Dice) {
    let middle = (Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32).as_ivec2();
    let midrib = Vec2::from_angle(dice.unit(2) * MOST_TURN_RAD);
    let half_length = mix(
        LEAST_HALF_LENGTH_TEXELS,
        MOST_HALF_LENGTH_TEXELS,
        dice.unit(3),
    );
    // Squared, so that most leaves are dark.
    let leaf_brightness = mix(DARKEST_LEAF, PALEST_LEAF, dice.unit(4) * dice.unit(4));
    let leaf_hue = byte(dice.unit(5));
    for y in -REACH_TEXELS..=REACH_TEXELS {
        for x in -REACH_TEXELS..=REACH_TEXELS {
            let step = IVec2::new(x, y);
            let along = step.as_vec2().dot(midrib) / half_length;
            let across = step.as_vec2().perp_dot(midrib) / half_length;
            // The margin is two parabolas, on which this is 1.
            let outward = across.abs() / WIDTH_PER_LENGTH + along * along;
            let at = (middle + step).rem_euclid(IVec2::splat(SIDE as i32));
            let [brightness, hue, ..] = &mut ground[at.y as usize * SIDE + at.x as usize];
            if outward < 1.0 {
                let shading = 1.0 + FOLD_CONTRAST * across.signum() + TIP_CONTRAST * along;
                *brightness = byte(leaf_brightness * shading);
                *hue = leaf_hue;
            } else if outward < SHADOW_EDGE {
                *brightness = (f32::from(*brightness) * SHADOW_BRIGHTNESS) as u8;
            }
        }
    }
}
