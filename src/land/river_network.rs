//! Traces rivers along the atlas's drainage: which cells each runs through, and what it joins.

use super::atlas::Atlas;
use super::erosion::{Drainage, neighbours};
use super::grid::{Grid, middle};
use super::relief::Relief;
use super::river_course::{join, meander};
use super::rivers::{M_PER_KM, River};
use crate::dice::Dice;
use std::iter::successors;

/// A stream has a bed from this discharge on: square kilometres times metres of run-off a year.
const LEAST_DISCHARGE: f32 = 0.55;
/// The rain that never reaches a stream.
const EVAPORATED_MM: f32 = 250.0;
/// Even a desert sheds this much.
const LEAST_RUNOFF_MM: f32 = 30.0;
const MM_PER_M: f32 = 1000.0;
/// A shorter stream is left out.
const LEAST_CELLS: usize = 5;
/// Stands for no cell or no river, in a list with an entry for every cell.
const NONE: usize = usize::MAX;

/// The streams of the drainage. Each list has an entry for every cell.
struct Streams {
    discharge: Vec<f32>,
    /// The cell that brings the most water. Going upstream, a river keeps to that branch.
    main_donor: Vec<usize>,
    /// The length of the main branch from the watershed, in cells.
    from_divide: Vec<f32>,
}

impl Streams {
    fn new(atlas: &Atlas, drainage: &Drainage) -> Self {
        let runoff_m = |cell: usize| {
            let rain_mm = atlas.rain.linear(middle(cell, atlas.height.side));
            (rain_mm - EVAPORATED_MM).max(LEAST_RUNOFF_MM) / MM_PER_M
        };
        let discharge = drainage.accumulated(runoff_m).values;
        let mut main_donor = vec![NONE; discharge.len()];
        let mut from_divide = vec![0.0f32; discharge.len()];
        for cell in drainage.downstream() {
            let below = drainage.receiver(cell);
            if main_donor[below] == NONE || discharge[cell] > discharge[main_donor[below]] {
                main_donor[below] = cell;
                from_divide[below] = from_divide[cell] + drainage.run(cell);
            }
        }
        Self {
            discharge,
            main_donor,
            from_divide,
        }
    }

    fn has_bed(&self, cell: usize) -> bool {
        cell != NONE && self.discharge[cell] > LEAST_DISCHARGE
    }

    /// The cells of the river that ends in `last`, from its source down.
    fn main_stem(&self, last: usize) -> Vec<usize> {
        let above =
            |&cell: &usize| Some(self.main_donor[cell]).filter(|&donor| self.has_bed(donor));
        let mut cells: Vec<_> = successors(Some(last), above).collect();
        cells.reverse();
        cells
    }
}

/// All rivers, each after the one that it runs into. Their water has no levels yet.
pub(super) fn trace(atlas: &Atlas, relief: &Relief, drainage: &Drainage, dice: Dice) -> Vec<River> {
    let area_km2 = drainage.area_km2().values;
    let streams = Streams::new(atlas, drainage);
    let course_point = |cell: usize, discharge: f32| {
        let at = relief.unwarped(middle(cell, atlas.height.side));
        at.as_vec2().extend(half_width_m(discharge))
    };

    let mut rivers: Vec<River> = Vec::new();
    let mut river_in_cell = vec![NONE; area_km2.len()];
    for last in drainage.upstream().filter(|&cell| streams.has_bed(cell)) {
        // A river ends at the sea, or where it meets a greater one.
        let mouth = drainage.receiver(last);
        let is_tributary = !drainage.is_sea(mouth);
        if is_tributary && streams.main_donor[mouth] == last {
            continue;
        }
        let parent = river_in_cell[mouth];
        let cells = streams.main_stem(last);
        if cells.len() < LEAST_CELLS || (is_tributary && parent == NONE) {
            continue;
        }

        let mut points: Vec<_> = cells
            .iter()
            .map(|&cell| course_point(cell, streams.discharge[cell]))
            .collect();
        let outflow = streams.discharge[last];
        points.push(course_point(mouth, outflow));
        if !is_tributary {
            points.extend(out_to_sea(&atlas.height, mouth).map(|cell| course_point(cell, outflow)));
        }
        let mut nodes = meander(&atlas.height, relief, points, dice.key(last as u64));
        let into = if is_tributary {
            Some((parent, join(&mut nodes, &rivers[parent].nodes)))
        } else {
            None
        };

        for &cell in &cells {
            river_in_cell[cell] = rivers.len();
        }
        rivers.push(River {
            nodes,
            into,
            head_km: streams.from_divide[cells[0]] * atlas.height.cell_m() / M_PER_KM,
            basin_km2: area_km2[last],
        });
    }
    rivers
}

/// A river widens with the square root of its discharge.
fn half_width_m(discharge: f32) -> f32 {
    const LEAST_M: f32 = 0.8;
    const WIDENING_M: f32 = 0.95;

    LEAST_M + WIDENING_M * discharge.sqrt()
}

/// A few more cells down the sea's floor, so that a mouth is open.
fn out_to_sea(height: &Grid, shore: usize) -> impl Iterator<Item = usize> {
    const MOST_CELLS: usize = 4;
    /// Where the floor is this low, the river has reached open water.
    const OPEN_WATER_M: f32 = -3.0;

    let heights = &height.values;
    let deeper = move |&cell: &usize| {
        neighbours(cell, height.side)
            .into_iter()
            .filter(|&next| heights[cell] > OPEN_WATER_M && heights[next] < heights[cell])
            .min_by(|&one, &other| heights[one].total_cmp(&heights[other]))
    };
    successors(Some(shore), deeper).skip(1).take(MOST_CELLS)
}
