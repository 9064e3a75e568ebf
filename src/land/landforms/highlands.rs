//! Blocks of old tableland, parted by straight glens. Ice has dug the greater valleys into troughs,
//! which the sea has entered as fjords, and left the lesser ones hanging above them.

use super::form::{INLAND_M, Landform, Oval, from_middle, inland_from, smooth_max, way_of};
use super::fractal::{Fractal, Noise};
use crate::curve::{between, ramp};
use crate::dice::Dice;
use crate::land::erosion::Drainage;
use crate::land::grid::Grid;
use glam::{DVec2, Vec2};
use rayon::prelude::*;

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 11_000.0,
    octaves: 6,
};
const FELLS: Fractal = Fractal {
    layer: 1.0,
    scale_m: 12_000.0,
    octaves: 5,
};
const STRANDS: Fractal = Fractal {
    layer: 2.0,
    scale_m: 20_000.0,
    octaves: 1,
};

const GLENS: usize = 2;

/// A fault right across the land.
struct Glen {
    through: Vec2,
    across: Vec2,
}

pub(super) struct Highlands {
    noise: Noise,
    blocks: Vec<Oval>,
    glens: [Glen; GLENS],
}

impl Highlands {
    pub fn new(dice: Dice) -> Self {
        const BLOCKS: [f32; 2] = [3.0, 7.0];
        /// Each block lies toward its own sector of the world, give or take.
        const FROM_MIDDLE_M: [f32; 2] = [8000.0, 19_000.0];
        const SECTOR_WANDER: f32 = 0.7;
        const LENGTH_M: [f32; 2] = [14_000.0, 23_000.0];
        const WIDTH_M: [f32; 2] = [10_000.0, 14_000.0];
        /// The blocks and the first glen follow the grain of the rock to within this, in turns.
        const GRAIN_WANDER: f32 = 0.07;
        const GLEN_OFFSET_M: f32 = 11_000.0;
        const CROSS_GLEN_TURNS: f32 = 0.19;
        /// The first block lies in the mild south.
        const SOUTH_TURNS: f32 = 0.5;

        let grain = dice.unit(0);
        let blocks = between(BLOCKS, dice.unit(1)) as usize;
        let block = |number: usize| {
            let dice = dice.cell(0, number as i32);
            let sector = (number as f32 + dice.signed(0) * SECTOR_WANDER) / blocks as f32;
            Oval {
                middle: way_of(SOUTH_TURNS + sector) * between(FROM_MIDDLE_M, dice.unit(1)),
                along: way_of(grain + dice.signed(2) * GRAIN_WANDER),
                radii_m: Vec2::new(
                    between(LENGTH_M, dice.unit(3)),
                    between(WIDTH_M, dice.unit(4)),
                ),
            }
        };
        let glen = |number: usize| {
            let dice = dice.cell(1, number as i32);
            let turns = grain + number as f32 * CROSS_GLEN_TURNS + dice.signed(0) * GRAIN_WANDER;
            Glen {
                through: dice.offset(1).truncate() * GLEN_OFFSET_M,
                across: way_of(turns).perp(),
            }
        };
        Self {
            noise: Noise::new(dice),
            blocks: (0..blocks).map(block).collect(),
            glens: std::array::from_fn(glen),
        }
    }
}

impl Landform for Highlands {
    fn inland(&self, at: DVec2) -> f32 {
        const JOINING_M: f32 = 3000.0;
        const RAGGED_M: f32 = 4200.0;

        let inside = self
            .blocks
            .iter()
            .map(|block| block.inside_m(from_middle(at)));
        let inside_m = inside.reduce(|one, other| smooth_max(one, other, JOINING_M));
        let wander_m = self.noise.sample(COASTLINE, at) * RAGGED_M;
        inland_from(inside_m.unwrap_or_default() + wander_m, at)
    }

    fn uplift(&self, _: DVec2) -> f32 {
        const UPLIFT: f32 = 1.35;
        UPLIFT
    }

    fn old_surface(&self, at: DVec2, inland: f32) -> Option<f32> {
        const TABLELAND_M: f32 = 680.0;
        const FELLS_M: f32 = 430.0;
        /// The tableland falls to the sea within the first of these, or over a low strand of up to
        /// the second.
        const SCARP_M: f32 = 2200.0;
        const WIDEST_STRAND_M: f32 = 6000.0;
        const STRAND_NOISE: [f32; 2] = [0.05, 0.5];
        const STRAND_SLOPE: f32 = 0.022;
        const STRAND_TOP_M: f32 = 110.0;
        const GLEN_HALF_WIDTH_M: [f32; 2] = [250.0, 2300.0];

        let to_shore_m = inland * INLAND_M;
        let fells = self.noise.sample(FELLS, at);
        let strand_m = WIDEST_STRAND_M * ramp(STRAND_NOISE, self.noise.sample(STRANDS, at));
        let outside_glen = |glen: &Glen| {
            let across_m = (from_middle(at) - glen.through).dot(glen.across);
            ramp(GLEN_HALF_WIDTH_M, across_m.abs())
        };
        let high = ramp([0.0, SCARP_M], to_shore_m - strand_m)
            * self.glens.iter().map(outside_glen).product::<f32>();
        let low_m = (to_shore_m * STRAND_SLOPE).min(STRAND_TOP_M) * (1.0 + fells).max(0.0);
        Some(low_m + (TABLELAND_M + FELLS_M * (fells + fells.max(0.0) * fells)) * high)
    }

    fn finish(&self, height: &mut Grid, drainage: &Drainage) {
        /// A valley had a glacier from the first of these areas, and the thickest from the second.
        const GATHERING_KM2: [f32; 2] = [2.2, 22.0];
        /// How far that has lowered its floor.
        const DEEPENING_M: [f32; 2] = [10.0, 190.0];
        /// The thickest has also taken this share of its height.
        const PLANING: f32 = 0.62;
        const FJORD_FLOOR_M: f32 = -90.0;
        /// On low ground the ice spread out, and dug less.
        const CONFINED_M: [f32; 2] = [30.0, 220.0];
        const SPREAD_PASSES: usize = 3;
        const SURROUNDINGS_SIDE: usize = 64;

        let area_km2 = drainage.area_km2();
        let surroundings =
            Grid::new(SURROUNDINGS_SIDE, |at| height.linear(at).max(0.0)).blurred(SPREAD_PASSES);
        let floors = Grid::new(height.side, |at| {
            let cell = height.cell(at);
            let (area_km2, height_m) = (area_km2.values[cell], height.values[cell]);
            if area_km2 < GATHERING_KM2[0] || height_m <= 0.0 {
                return f32::INFINITY;
            }
            let ice = ramp(GATHERING_KM2.map(f32::sqrt), area_km2.sqrt());
            let dug_m = (between(DEEPENING_M, ice) + height_m * PLANING * ice)
                * ramp(CONFINED_M, surroundings.linear(at));
            (height_m - dug_m).max(FJORD_FLOOR_M)
        });
        let troughs = widened(&widened(&floors, 1), floors.side);
        for (height, trough) in height.values.iter_mut().zip(troughs.values) {
            *height = height.min(trough);
        }
    }

    fn basins(&self) -> usize {
        40
    }

    fn rain_mm(&self, at: DVec2, height_m: f32, _: Dice) -> f32 {
        /// To windward, and in the lee.
        const LOWLAND_MM: [f32; 2] = [1250.0, 900.0];
        const MM_PER_M: f32 = 0.7;

        between(LOWLAND_MM, (at.x / crate::land::WORLD_M) as f32) + height_m * MM_PER_M
    }
}

/// Each floor widened into a parabola along one axis, whose cells are `stride` apart. Both axes
/// together give a trough in any direction.
fn widened(floors: &Grid, stride: usize) -> Grid {
    /// A trough's wall is this high at this distance from its middle.
    const WALL_M: f32 = 900.0;
    const HALF_WIDTH_M: f32 = 1100.0;

    let reach = (HALF_WIDTH_M / floors.cell_m()).ceil() as isize;
    let mut values = floors.values.clone();
    let rows = values.par_chunks_mut(floors.side).enumerate();
    rows.for_each(|(row, values)| {
        for step in -reach..=reach {
            let rise_m = WALL_M * (step as f32 * floors.cell_m() / HALF_WIDTH_M).powi(2);
            let first = (row * floors.side).checked_add_signed(step * stride as isize);
            let beside = first.and_then(|first| floors.values.get(first..));
            for (value, floor) in values.iter_mut().zip(beside.unwrap_or_default()) {
                *value = value.min(floor + rise_m);
            }
        }
    });
    Grid {
        side: floors.side,
        values,
    }
}
