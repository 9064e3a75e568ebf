//! Paints what lies under trees: fallen leaves, needles and moss.

use super::fractal::Fractal;
use super::texels::{Mips, SIDE, texel_index, texels, with_mips};
use super::voronoi::Voronoi;
use crate::curve::{between, byte, mix};
use crate::dice::Dice;
use glam::{IVec2, Vec2};
use std::f32::consts::{PI, TAU};

/// The channels.
const LEAF_BRIGHTNESS: usize = 0;
const LEAF_HUE: usize = 1;
const NEEDLE_BRIGHTNESS: usize = 2;

/// Humus shows between the leaves.
const HUMUS: Fractal = Fractal {
    key: 66,
    cells: 24,
    gain: 0.9,
};
const HUMUS_BRIGHTNESS: f32 = 0.3;
const LEAVES: u64 = 3400;
const NEEDLES: u64 = 26_000;

pub fn paint() -> Mips {
    let mut litter = texels(|at| {
        let humus = HUMUS.at(at) * HUMUS_BRIGHTNESS;
        [humus, 0.5, humus, moss(at)]
    });
    let lateness = |number: u64, all: u64| number as f32 / all as f32;
    for leaf in 0..LEAVES {
        drop_leaf(&mut litter, Dice(leaf), lateness(leaf, LEAVES));
    }
    for needle in 0..NEEDLES {
        drop_needle(&mut litter, Dice(needle).key(1), lateness(needle, NEEDLES));
    }
    with_mips(litter)
}

/// Cushions, each made of the tips of shoots.
fn moss(at: Vec2) -> f32 {
    const CUSHIONS: Voronoi = Voronoi {
        key: 6,
        cells: [17; 2],
    };
    const SHOOTS: Voronoi = Voronoi {
        key: 7,
        cells: [130; 2],
    };
    const RAGGEDNESS: f32 = 0.05;
    const DARKEST: f32 = 0.12;
    const CUSHION_BRIGHTNESS: f32 = 0.3;
    const SHOOT_BRIGHTNESS: f32 = 0.5;

    let cushion = CUSHIONS.cell_at(at + (HUMUS.at(at) - 0.5) * RAGGEDNESS);
    let shoot = SHOOTS.cell_at(at);
    let dome = |from_site: Vec2| (1.0 - from_site.length()).max(0.0);
    DARKEST
        + CUSHION_BRIGHTNESS * dome(cushion.from_site)
        + SHOOT_BRIGHTNESS * dome(shoot.from_site) * mix(0.5, 1.0, shoot.dice.unit(1))
}

/// Draws a leaf, and its shadow on those under it. The first to fall are dark and full of holes.
fn drop_leaf(litter: &mut [[u8; 4]], dice: Dice, lateness: f32) {
    const HALF_LENGTH_TEXELS: [f32; 2] = [6.0, 17.0];
    const WIDTH_PER_LENGTH: [f32; 2] = [0.35, 0.7];
    /// One in so many has lobes, this many to a side and this deep.
    const LOBED_SHARE: f32 = 0.4;
    const LOBES: f32 = 4.0;
    const LOBE_DEPTH: f32 = 0.3;
    const BRIGHTNESS_BY_LATENESS: [f32; 2] = [0.4, 1.0];
    const BRIGHTNESS_BY_LUCK: [f32; 2] = [0.4, 0.95];
    /// The share of its area that the oldest leaf has lost.
    const MOST_ROTTED: f32 = 0.55;
    /// How much brightness varies across the midrib, and from base to tip.
    const FOLD_CONTRAST: f32 = 0.16;
    const TIP_CONTRAST: f32 = 0.2;
    /// Where a leaf's shadow ends, if its own margin is at 1, and what it leaves of the light.
    const SHADOW_EDGE: f32 = 1.45;
    const SHADOW_BRIGHTNESS: f32 = 0.62;

    let middle = (Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32).as_ivec2();
    let midrib = Vec2::from_angle(dice.unit(2) * TAU);
    let half_length = between(HALF_LENGTH_TEXELS, dice.unit(3).powi(2));
    let half_width = between(WIDTH_PER_LENGTH, dice.unit(6));
    let lobing = LOBE_DEPTH * f32::from(dice.unit(7) < LOBED_SHARE);
    let brightness = between(BRIGHTNESS_BY_LATENESS, lateness)
        * between(BRIGHTNESS_BY_LUCK, dice.unit(4).powi(2));
    let reach = (half_length * SHADOW_EDGE.sqrt()) as i32;
    for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
        let along = step.as_vec2().dot(midrib) / half_length;
        let across = step.as_vec2().perp_dot(midrib) / half_length;
        let width = half_width * (1.0 - lobing * (along * LOBES * PI).sin().max(0.0));
        // The margin is two parabolas, on which this is 1.
        let outward = across.abs() / width + along * along;
        if outward >= SHADOW_EDGE {
            continue;
        }
        let soundness = dice.smooth(f64::from(along) * 2.0, f64::from(across) * 3.0);
        if soundness < MOST_ROTTED * (1.0 - lateness * lateness) {
            continue;
        }
        let texel = &mut litter[texel_index(middle + step)];
        if outward < 1.0 {
            let shading = 1.0 + FOLD_CONTRAST * across.signum() + TIP_CONTRAST * along;
            texel[LEAF_BRIGHTNESS] = byte(brightness * shading * (0.5 + soundness));
            texel[LEAF_HUE] = byte(dice.unit(5));
        } else {
            texel[LEAF_BRIGHTNESS] = (f32::from(texel[LEAF_BRIGHTNESS]) * SHADOW_BRIGHTNESS) as u8;
        }
    }
}

fn drop_needle(litter: &mut [[u8; 4]], dice: Dice, lateness: f32) {
    const LENGTH_TEXELS: [f32; 2] = [6.0, 16.0];
    const BRIGHTNESS: [f32; 2] = [0.2, 1.0];

    let start = Vec2::new(dice.unit(0), dice.unit(1)) * SIDE as f32;
    let way = Vec2::from_angle(dice.unit(2) * TAU);
    let brightness = byte(mix(BRIGHTNESS[0], BRIGHTNESS[1], lateness * dice.unit(4)));
    for along in 0..mix(LENGTH_TEXELS[0], LENGTH_TEXELS[1], dice.unit(3)) as u32 {
        litter[texel_index((start + way * along as f32).as_ivec2())][NEEDLE_BRIGHTNESS] =
            brightness;
    }
}
