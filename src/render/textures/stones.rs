//! Paints loose stones of three sizes on grit.

use super::fractal::Fractal;
use super::texels::{Mips, Relief, bump_map};
use super::voronoi::Voronoi;
use crate::curve::{mix, smoothstep};
use glam::Vec2;

const STEEPNESS: f32 = 1.6;

const GRAIN: Fractal = Fractal {
    key: 70,
    cells: 16,
    gain: 0.8,
};
const GRIT_GRAIN_HEIGHT: f32 = 0.3;
const GRIT_BRIGHTNESS: f32 = 0.2;
const GRIT_GRAIN_BRIGHTNESS: f32 = 0.36;

/// The stones of one size, at most one to a Voronoi cell.
struct Layer {
    key: u64,
    cells_across: i32,
    /// The share of cells that hold a stone.
    filled: f32,
}

/// Larger stones lie on smaller ones.
const LAYERS: [Layer; 3] = [
    Layer {
        key: 3,
        cells_across: 70,
        filled: 0.75,
    },
    Layer {
        key: 4,
        cells_across: 29,
        filled: 0.5,
    },
    Layer {
        key: 5,
        cells_across: 12,
        filled: 0.3,
    },
];
/// How far the grain bends outlines, as a share of the texture.
const WARP: f32 = 0.008;
const GAP_CELLS: f32 = 0.06;
const LEAST_RADIUS_CELLS: f32 = 0.3;
const MOST_RADIUS_CELLS: f32 = 0.6;
const STONE_TILT: f32 = 0.5;
/// The scale of height if one cell filled the texture. Smaller stones are lower in proportion.
const STONE_HEIGHT: f32 = 36.0;
const STONE_GRAIN_HEIGHT: f32 = 0.2;
const DARKEST_STONE: f32 = 0.36;
const PALEST_STONE: f32 = 0.78;
/// The grain scales a stone's brightness from `SPECKLE_LEAST` up by `SPECKLE_RANGE`.
const SPECKLE_LEAST: f32 = 0.8;
const SPECKLE_RANGE: f32 = 0.4;
/// The share of light that is left at a stone's foot.
const SHADOW_BRIGHTNESS: f32 = 0.55;
const SHADOW_WIDTH_CELLS: f32 = 0.1;

pub fn paint() -> Mips {
    bump_map(STEEPNESS, relief)
}

fn relief(at: Vec2) -> Relief {
    let grain = GRAIN.at(at);
    let warped = at + (grain - 0.5) * WARP;
    let mut height = grain * GRIT_GRAIN_HEIGHT;
    let mut brightness = GRIT_BRIGHTNESS + GRIT_GRAIN_BRIGHTNESS * grain;
    for layer in &LAYERS {
        let pattern = Voronoi {
            key: layer.key,
            cells: [layer.cells_across; 2],
        };
        let cell = pattern.cell_at(warped);
        if cell.dice.unit(2) >= layer.filled {
            continue;
        }
        let radius = mix(LEAST_RADIUS_CELLS, MOST_RADIUS_CELLS, cell.dice.unit(1));
        let inside = (cell.to_border - GAP_CELLS).min(radius - cell.from_site.length());
        if inside > 0.0 {
            let tilt = cell.from_site.dot(cell.dice.offset(4).truncate()) * STONE_TILT;
            let dome = (inside.sqrt() + tilt) * STONE_HEIGHT / layer.cells_across as f32;
            height = dome + grain * STONE_GRAIN_HEIGHT;
            brightness = mix(DARKEST_STONE, PALEST_STONE, cell.dice.unit(3))
                * (SPECKLE_LEAST + SPECKLE_RANGE * grain);
        } else {
            let unshaded = smoothstep(0.0, -SHADOW_WIDTH_CELLS, inside);
            brightness *= mix(SHADOW_BRIGHTNESS, 1.0, unshaded);
        }
    }
    Relief {
        brightness,
        height,
        alpha: 1.0,
    }
}
