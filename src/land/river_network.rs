//! Traces rivers and brooks along the atlas's drainage: which cells each runs through, and what it
//! joins.

use super::atlas::Atlas;
use super::erosion::{Drainage, neighbours};
use super::grid::{Grid, middle};
use super::relief::Relief;
use super::river_course::{join, meander};
use super::rivers::{M_PER_KM, Node, River};
use crate::dice::Dice;
use std::iter::successors;

/// A stream is a river from this discharge on: square kilometres times metres of run-off a year.
pub(super) const RIVER_DISCHARGE: f32 = 1.6;
/// From this one on, it has a bed.
pub(super) const BROOK_DISCHARGE: f32 = 0.4;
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

    fn has_bed(&self, cell: usize, least_discharge: f32) -> bool {
        cell != NONE && self.discharge[cell] > least_discharge
    }

    /// The cells of the river that ends in `last`, from its source down.
    fn main_stem(&self, last: usize, least_discharge: f32) -> Vec<usize> {
        let above = |&cell: &usize| {
            Some(self.main_donor[cell]).filter(|&donor| self.has_bed(donor, least_discharge))
        };
        let mut cells: Vec<_> = successors(Some(last), above).collect();
        cells.reverse();
        cells
    }
}

/// The streams, and which of them have been traced.
pub(super) struct Network<'a> {
    drainage: &'a Drainage,
    dice: Dice,
    streams: Streams,
    area_km2: Vec<f32>,
    river_in_cell: Vec<usize>,
}

impl<'a> Network<'a> {
    pub fn new(atlas: &Atlas, drainage: &'a Drainage, dice: Dice) -> Self {
        let area_km2 = drainage.area_km2().values;
        Self {
            drainage,
            dice,
            streams: Streams::new(atlas, drainage),
            river_in_cell: vec![NONE; area_km2.len()],
            area_km2,
        }
    }

    /// The streams of some discharge that are not yet among the atlas's rivers, each after the one
    /// that it runs into. They are numbered on from those, and their water has no levels yet.
    pub fn trace(
        &mut self,
        atlas: &Atlas,
        relief: &Relief,
        least_discharge: f32,
        is_allowed: impl Fn(&[Node]) -> bool,
    ) -> Vec<River> {
        let (drainage, streams) = (self.drainage, &self.streams);
        let known = atlas.rivers.len();
        let mut rivers: Vec<River> = Vec::new();
        let has_bed = |&cell: &usize| streams.has_bed(cell, least_discharge);
        for last in drainage.upstream().filter(has_bed) {
            // It ends at the sea, where it meets a greater one, or where a known river begins.
            let mouth = drainage.receiver(last);
            let is_tributary = !drainage.is_sea(mouth);
            let parent = self.river_in_cell[mouth];
            let runs_on = streams.main_donor[mouth] == last && parent >= known;
            if self.river_in_cell[last] != NONE || (is_tributary && (runs_on || parent == NONE)) {
                continue;
            }
            let cells = streams.main_stem(last, least_discharge);
            if cells.len() < LEAST_CELLS {
                continue;
            }
            let mut nodes = self.course(atlas, relief, &cells);
            let into = is_tributary.then(|| {
                let below = atlas
                    .rivers
                    .get(parent)
                    .unwrap_or_else(|| &rivers[parent - known]);
                (parent, join(&mut nodes, &below.nodes))
            });
            if !is_allowed(&nodes) {
                continue;
            }
            for &cell in &cells {
                self.river_in_cell[cell] = known + rivers.len();
            }
            rivers.push(River {
                nodes,
                into,
                head_km: streams.from_divide[cells[0]] * atlas.height.cell_m() / M_PER_KM,
                basin_km2: self.area_km2[last],
            });
        }
        rivers
    }

    /// Through some cells, and on into what the last of them drains to.
    fn course(&self, atlas: &Atlas, relief: &Relief, cells: &[usize]) -> Vec<Node> {
        let discharge = &self.streams.discharge;
        let point = |cell: usize, discharge: f32| {
            let at = relief.unwarped(middle(cell, atlas.height.side));
            at.as_vec2().extend(half_width_m(discharge))
        };
        let last = cells[cells.len() - 1];
        let mouth = self.drainage.receiver(last);
        let mut points: Vec<_> = cells
            .iter()
            .map(|&cell| point(cell, discharge[cell]))
            .collect();
        points.push(point(mouth, discharge[last]));
        if self.drainage.is_sea(mouth) {
            points
                .extend(out_to_sea(&atlas.height, mouth).map(|cell| point(cell, discharge[last])));
        }
        meander(&atlas.height, relief, points, self.dice.key(last as u64))
    }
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
