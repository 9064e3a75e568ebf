//! Tells the landmasses of a world apart.

use super::erosion::neighbours;
use super::grid::{Grid, middle};
use glam::DVec2;

const SIDE: usize = 256;

/// Some cells that touch each other.
pub struct Region {
    /// The mean of those that count.
    pub middle: DVec2,
    pub area_km2: f32,
}

pub struct Islands {
    pub all: Vec<Region>,
    /// For each cell, the number of the island that it is on or beside.
    numbers: Vec<Option<u16>>,
}

/// Numbers the groups of cells that touch each other, from 0.
pub(super) fn label_regions(side: usize, is_in: impl Fn(usize) -> bool) -> Vec<Option<u16>> {
    let mut labels = vec![None; side * side];
    let mut count = 0;
    for start in 0..labels.len() {
        if labels[start].is_some() || !is_in(start) {
            continue;
        }
        labels[start] = Some(count);
        let mut edge = vec![start];
        while let Some(cell) = edge.pop() {
            for next in neighbours(cell, side) {
                if labels.get(next) == Some(&None) && is_in(next) {
                    labels[next] = Some(count);
                    edge.push(next);
                }
            }
        }
        count += 1;
    }
    labels
}

/// The same, with the middle and the area of those of each group's cells that `count`.
pub(super) fn regions(
    side: usize,
    is_in: impl Fn(usize) -> bool,
    counts: impl Fn(usize) -> bool,
) -> (Vec<Option<u16>>, Vec<Region>) {
    let labels = label_regions(side, is_in);
    let count = labels
        .iter()
        .flatten()
        .max()
        .map_or(0, |last| usize::from(*last) + 1);
    let mut sums = vec![(DVec2::ZERO, 0.0); count];
    for (cell, label) in labels.iter().enumerate() {
        if let Some(label) = label.filter(|_| counts(cell)) {
            let (sum, cells) = &mut sums[usize::from(label)];
            *sum += middle(cell, side);
            *cells += 1.0;
        }
    }
    let cell_km2 = (super::WORLD_M / side as f64 / 1000.0).powi(2);
    let region = |(sum, cells): (DVec2, f64)| Region {
        middle: sum / cells.max(1.0),
        area_km2: (cells * cell_km2) as f32,
    };
    (labels, sums.into_iter().map(region).collect())
}

impl Islands {
    /// Land that only a narrow shoal parts is one island.
    pub fn of(heights: &Grid) -> Self {
        const SHOAL_M: f32 = -5.0;

        let height_m = |cell| heights.linear(middle(cell, SIDE));
        let (numbers, all) = regions(
            SIDE,
            |cell| height_m(cell) > SHOAL_M,
            |cell| height_m(cell) > 0.0,
        );
        Self { all, numbers }
    }

    /// The number of the one that a place is on, or just off.
    pub fn at(&self, at: DVec2) -> Option<usize> {
        let cell = Grid::cell_of(at, SIDE);
        let mut around = [cell].into_iter().chain(neighbours(cell, SIDE));
        around
            .find_map(|cell| *self.numbers.get(cell)?)
            .map(usize::from)
    }
}
