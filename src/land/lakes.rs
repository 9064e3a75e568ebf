//! Lakes. Basins are scooped out of valley floors, as ice would, and fill until they spill.

use super::erosion::{Drainage, neighbours};
use super::grid::{Grid, HEIGHT_STEP_M, SHARE_STEP, middle};
use crate::curve::{between, mix, smoothstep};
use crate::dice::Dice;
use glam::DVec2;
use std::cmp::Reverse;
use std::ops::Range;

/// How many cells out from a lake its nearness falls to 0.
const NEARNESS_CELLS: isize = 4;
/// How many cells out its level is kept. That is farther, since the nearness is blurred.
const LEVEL_CELLS: isize = NEARNESS_CELLS + 2;
/// A lake's water stays where its nearness is above this.
pub(super) const RIM_NEARNESS: f32 = 0.5;

#[derive(Default)]
pub struct Lakes {
    /// 1 in open water, and 0 a few cells from it.
    pub nearness: Grid,
    /// The height of the nearest lake's surface, wherever the nearness is above 0.
    pub level: Grid,
}

/// The lake that is near a place.
#[derive(Clone, Copy, Default)]
pub struct NearbyLake {
    /// The height of its surface.
    pub level: f32,
    /// As [`Lakes::nearness`].
    pub nearness: f32,
}

/// Scoops basins out of wet inland valleys that are picked at random.
pub(super) fn scoop_basins(
    height: &mut Grid,
    drainage: &Drainage,
    rain: &Grid,
    coast: &Grid,
    most_basins: usize,
    dice: Dice,
) {
    const LEAST_SPACING_M: f64 = 3600.0;
    /// The area that drains through a valley that may hold one.
    const CATCHMENT_KM2: Range<f32> = 2.5..160.0;
    const LEAST_HEIGHT_M: f32 = 9.0;
    const LEAST_RAIN_MM: f32 = 520.0;

    let side = height.side;
    let area_km2 = drainage.area_km2();
    let is_suitable = |&cell: &usize| {
        let at = middle(cell, side);
        CATCHMENT_KM2.contains(&area_km2.values[cell])
            && height.values[cell] > LEAST_HEIGHT_M
            && rain.linear(at) > LEAST_RAIN_MM
            && coast.linear(at) == 0.0
    };
    let mut cells: Vec<_> = drainage.upstream().filter(is_suitable).collect();
    cells.sort_by_cached_key(|&cell| dice.key(cell as u64).0);

    let mut basins: Vec<DVec2> = Vec::new();
    for cell in cells {
        if basins.len() == most_basins {
            break;
        }
        let at = middle(cell, side);
        if basins
            .iter()
            .any(|basin| basin.distance(at) < LEAST_SPACING_M)
        {
            continue;
        }
        basins.push(at);
        scoop_basin(height, drainage, cell, dice.key(cell as u64));
    }
}

/// Lowers a bowl of ground around the cell `centre`.
fn scoop_basin(height: &mut Grid, drainage: &Drainage, centre: usize, dice: Dice) {
    const RADIUS_M: [f32; 2] = [650.0, 1500.0];
    /// The share of the radius that is at the full depth.
    const FLAT_BOTTOM: f32 = 0.15;
    /// The bowl is this many times as deep as the valley falls across it, so that it holds water.
    const FALL_MARGIN: f32 = 1.3;
    // It is deeper again by a roll between these. The shallowest become marshes.
    const SHALLOWEST_M: f32 = 2.5;
    const DEEPEST_M: f32 = 14.0;
    /// What the deepest gain with each metre above the sea.
    const DEEPEST_PER_HEIGHT: f32 = 0.05;
    /// No ground is scooped lower, so that the sea stays out.
    const LOWEST_BED_M: f32 = 2.0;

    let side = height.side;
    let radius = between(RADIUS_M, dice.unit(0));
    let radius_cells = (radius / height.cell_m()) as isize;
    let outlet = (0..radius_cells).fold(centre, |cell, _| drainage.receiver(cell));
    let floor = height.values[centre];
    let fall = floor - height.values[outlet];
    let overdeepening = mix(
        SHALLOWEST_M,
        DEEPEST_M + floor * DEEPEST_PER_HEIGHT,
        dice.unit(1),
    );
    let depth = fall * FALL_MARGIN + overdeepening;

    for (cell, _) in square_around(centre, radius_cells, side) {
        let ground = height.values[cell];
        if ground > LOWEST_BED_M {
            let distance = middle(cell, side).distance(middle(centre, side)) as f32;
            let bowl = smoothstep(radius, radius * FLAT_BOTTOM, distance);
            height.values[cell] = (ground - depth * bowl).max(LOWEST_BED_M);
        }
    }
}

impl Lakes {
    /// Turns the hollows that `filled` shows into lakes, the largest first, and silts up the rest.
    pub(super) fn fill(height: &mut Grid, filled: &[f32]) -> Self {
        const BLUR_PASSES: usize = 1;

        let mut hollows = find_hollows(height, filled);
        hollows.sort_by_key(|cells| Reverse(cells.len()));

        let mut lakes = Self {
            nearness: Grid::zeros(height.side),
            level: Grid::zeros(height.side),
        };
        for cells in hollows {
            let surface = (filled[cells[0]] / HEIGHT_STEP_M).floor() * HEIGHT_STEP_M;
            if can_hold_lake(height, &cells, surface) && lakes.are_clear_of(&cells) {
                lakes.add(&cells, surface);
            } else {
                for cell in cells {
                    height.values[cell] = filled[cell];
                }
            }
        }
        Self {
            nearness: lakes.nearness.blurred(BLUR_PASSES).rounded(SHARE_STEP),
            level: lakes.level,
        }
    }

    /// Whether a lake in `cells` would keep away from the others. A cell has only one level.
    fn are_clear_of(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| {
            square_around(cell, LEVEL_CELLS, self.level.side)
                .all(|(beside, _)| self.level.values[beside] == 0.0)
        })
    }

    fn add(&mut self, cells: &[usize], surface: f32) {
        let side = self.level.side;
        for &cell in cells {
            for (beside, distance) in square_around(cell, LEVEL_CELLS, side) {
                let nearness = 1.0 - distance / NEARNESS_CELLS as f32;
                self.nearness.values[beside] = self.nearness.values[beside].max(nearness);
                self.level.values[beside] = surface;
            }
        }
    }

    /// The lake that is near a place in the atlas.
    pub fn near(&self, at: DVec2) -> Option<NearbyLake> {
        let level = self.level.values[self.level.cell(at)];
        (level > 0.0).then(|| NearbyLake {
            level,
            nearness: self.nearness.linear(at),
        })
    }
}

/// The connected groups of cells that lie under the level to which they would fill.
fn find_hollows(height: &Grid, filled: &[f32]) -> Vec<Vec<usize>> {
    let mut unclaimed: Vec<bool> = filled
        .iter()
        .zip(&height.values)
        .map(|(filled, ground)| filled > ground)
        .collect();
    let mut hollows = Vec::new();
    for start in 0..unclaimed.len() {
        if !unclaimed[start] {
            continue;
        }
        unclaimed[start] = false;
        // A breadth-first search, with the hollow's own list as its queue.
        let mut cells = vec![start];
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            for beside in neighbours(cell, height.side) {
                if unclaimed[beside] {
                    unclaimed[beside] = false;
                    cells.push(beside);
                }
            }
            next += 1;
        }
        hollows.push(cells);
    }
    hollows
}

/// Whether a hollow is wide enough, deep enough and far enough above the sea not to silt up.
fn can_hold_lake(height: &Grid, cells: &[usize], surface: f32) -> bool {
    const LEAST_AREA_M2: f32 = 60_000.0;
    const LEAST_SURFACE_M: f32 = 4.0;
    const LEAST_DEPTH_M: f32 = 1.5;

    cells.len() as f32 * height.cell_m() * height.cell_m() > LEAST_AREA_M2
        && surface > LEAST_SURFACE_M
        && cells
            .iter()
            .any(|&cell| height.values[cell] < surface - LEAST_DEPTH_M)
}

/// The cells up to `reach` from `centre` along X and Z, each with its distance in cells.
fn square_around(centre: usize, reach: isize, side: usize) -> impl Iterator<Item = (usize, f32)> {
    (-reach..=reach)
        .flat_map(move |dz| (-reach..=reach).map(move |dx| (dx, dz)))
        .map(move |(dx, dz)| {
            let cell = centre.wrapping_add_signed(dz * side as isize + dx);
            let distance = ((dx * dx + dz * dz) as f32).sqrt();
            (cell, distance)
        })
        .filter(move |&(cell, _)| cell < side * side)
}
