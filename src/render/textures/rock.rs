//! Paints rock: tilted blocks in level beds, with joints between them, and patches for lichen.

use super::fractal::{Fractal, ValueNoise};
use super::texels::{Mips, Relief, bump_map};
use super::voronoi::Voronoi;
use crate::curve::smoothstep;
use glam::Vec2;

const STEEPNESS: f32 = 5.0;

const ROUGHNESS: Fractal = Fractal {
    key: 50,
    cells: 8,
    gain: 0.62,
};
const LICHEN: Fractal = Fractal {
    key: 30,
    cells: 5,
    gain: 0.6,
};
const BEDS: ValueNoise = ValueNoise {
    key: 40,
    cells: [2, 23],
};
/// How far the noise bends beds and joints, as a share of the texture.
const WARP: f32 = 0.05;
const ROUGHNESS_HEIGHT: f32 = 0.9;
const BASE_BRIGHTNESS: f32 = 0.22;
const ROUGHNESS_BRIGHTNESS: f32 = 0.42;
const BED_BRIGHTNESS: f32 = 0.2;

/// The blocks of one size.
struct Blocks {
    pattern: Voronoi,
    /// Where their joints are open.
    opening: ValueNoise,
    height: f32,
}

const BLOCKS: [Blocks; 2] = [
    Blocks {
        pattern: Voronoi {
            key: 1,
            cells: [5, 7],
        },
        opening: ValueNoise {
            key: 43,
            cells: [9, 9],
        },
        height: 1.0,
    },
    Blocks {
        pattern: Voronoi {
            key: 2,
            cells: [13, 24],
        },
        opening: ValueNoise {
            key: 44,
            cells: [9, 9],
        },
        height: 0.36,
    },
];
/// The most by which a block tilts, stands out, and differs in brightness.
const BLOCK_TILT: f32 = 1.1;
const BLOCK_RISE: f32 = 0.25;
const BLOCK_CONTRAST: f32 = 0.14;

/// As a share of a block's width.
const JOINT_WIDTH: f32 = 0.1;
/// The values of [`Blocks::opening`] between which a joint opens.
const JOINT_SHUT: f32 = 0.35;
const JOINT_OPEN: f32 = 0.7;
const JOINT_DEPTH: f32 = 0.12;
const JOINT_DARKENING: f32 = 0.5;

pub fn paint() -> Mips {
    bump_map(STEEPNESS, relief)
}

fn relief(at: Vec2) -> Relief {
    let roughness = ROUGHNESS.at(at);
    let lichen = LICHEN.at(at);
    let warped = at + Vec2::new(roughness - 0.5, lichen - 0.5) * WARP;
    let mut height = roughness * ROUGHNESS_HEIGHT;
    let mut brightness =
        BASE_BRIGHTNESS + ROUGHNESS_BRIGHTNESS * roughness + BED_BRIGHTNESS * BEDS.at(warped);
    for blocks in &BLOCKS {
        let block = blocks.pattern.cell_at(warped);
        let joint = smoothstep(JOINT_WIDTH, 0.0, block.to_border)
            * smoothstep(JOINT_SHUT, JOINT_OPEN, blocks.opening.at(at));
        let tilt = block.from_site.dot(block.dice.offset(1).truncate()) * BLOCK_TILT;
        let rise = block.dice.unit(2) * BLOCK_RISE;
        height += (tilt + rise - joint * JOINT_DEPTH) * blocks.height;
        brightness *=
            (1.0 - JOINT_DARKENING * joint) * (1.0 + BLOCK_CONTRAST * block.dice.signed(3));
    }
    Relief {
        brightness,
        height,
        alpha: lichen,
    }
}
