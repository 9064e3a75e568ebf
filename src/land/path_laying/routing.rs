//! Finds the easiest way across a coarse grid, by A* (Hart, Nilsson and Raphael 1968).

use crate::land::erosion::neighbours;
use crate::land::grid::{Grid, middle};
use crate::land::islands::label_regions;
use crate::land::terrain::Land;
use glam::DVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) const SIDE: usize = 512;

/// The country as a walker finds it.
pub(super) struct Going {
    heights: Grid,
    /// What a cell costs to cross, where level turf costs 1. Water is infinite.
    costs: Grid,
    /// Cells with the same number can be walked between. Water has none.
    regions: Vec<Option<u16>>,
}

impl Going {
    /// Paths keep out of `obstacles`, which are circles, if they can.
    pub fn new(land: &Land, obstacles: impl Iterator<Item = (DVec2, f64)>) -> Self {
        const LOWEST_M: f32 = 0.5;
        const LAKESIDE: f32 = 0.45;
        const ON_CRAGS: f32 = 2.5;
        const BY_A_STREAM: f32 = 2.5;
        const IN_AN_OBSTACLE: f32 = 40.0;

        let atlas = &land.atlas;
        let heights = Grid::new(SIDE, |at| atlas.height.linear(at));
        let mut costs = Grid::new(SIDE, |at| {
            match heights.values[heights.cell(at)] < LOWEST_M
                || atlas.lakes.nearness.linear(at) > LAKESIDE
            {
                true => f32::INFINITY,
                false => 1.0 + ON_CRAGS * atlas.ruggedness.linear(at),
            }
        });
        let nodes = atlas
            .rivers
            .iter()
            .chain(&atlas.brooks)
            .flat_map(|stream| &stream.nodes);
        let mut by_streams: Vec<_> = nodes.map(|node| costs.cell(node.at.as_dvec2())).collect();
        by_streams.dedup();
        for cell in by_streams {
            costs.values[cell] += BY_A_STREAM;
        }
        let cell_m = f64::from(costs.cell_m());
        for (at, radius_m) in obstacles {
            let reach = (radius_m / cell_m).ceil() as i32;
            for (x, z) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| (x, z))) {
                let cell = costs.cell(at + DVec2::new(x.into(), z.into()) * cell_m);
                if middle(cell, SIDE).distance(at) < radius_m {
                    costs.values[cell] += IN_AN_OBSTACLE;
                }
            }
        }
        Self {
            regions: label_regions(SIDE, |cell| costs.values[cell].is_finite()),
            heights,
            costs,
        }
    }

    /// The dry cell that is nearest to a place, if one is next to it.
    pub fn foothold(&self, at: DVec2) -> Option<usize> {
        let own = self.costs.cell(at);
        let around = [own].into_iter().chain(neighbours(own, SIDE));
        let dry = around.filter(|&cell| self.region(cell).is_some());
        dry.min_by_key(|&cell| middle(cell, SIDE).distance(at) as u32)
    }

    pub fn region(&self, cell: usize) -> Option<u16> {
        *self.regions.get(cell)?
    }

    pub fn is_by_the_sea(&self, cell: usize) -> bool {
        neighbours(cell, SIDE)
            .into_iter()
            .any(|next| self.heights.values[next] < 0.0)
    }

    /// The middle of the lowest cell that is next to one.
    pub fn lowest_beside(&self, cell: usize) -> DVec2 {
        let height_m = |cell: &usize| self.heights.values[*cell];
        let lowest = neighbours(cell, SIDE)
            .into_iter()
            .min_by(|one, other| height_m(one).total_cmp(&height_m(other)));
        middle(lowest.unwrap_or(cell), SIDE)
    }

    /// The cells from `start` to the first that `is_goal`. The search is drawn toward `aim`.
    pub fn route(
        &self,
        start: usize,
        aim: Option<DVec2>,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        /// A gradient of this doubles the cost, and a steeper one adds as its square.
        const TIRING_GRADIENT: f32 = 0.11;
        /// Over 1, the search is quicker, and the way may be a little longer than need be.
        const HASTE: f32 = 1.8;

        let estimate =
            |cell| aim.map_or(0.0, |aim| middle(cell, SIDE).distance(aim) as f32 * HASTE);
        // For each cell: the least cost of getting there so far, and the cell before.
        let mut best = vec![(f32::INFINITY, 0u32); SIDE * SIDE];
        best[start].0 = 0.0;
        // Positive floats sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0u32, start))]);
        let mut is_closed = vec![false; SIDE * SIDE];
        while let Some(Reverse((_, cell))) = open.pop() {
            if is_goal(cell) {
                let before = |cell: &usize| (*cell != start).then(|| best[*cell].1 as usize);
                let mut cells: Vec<_> = std::iter::successors(Some(cell), before).collect();
                cells.reverse();
                return Some(cells);
            }
            if std::mem::replace(&mut is_closed[cell], true) {
                continue;
            }
            let (so_far, _) = best[cell];
            for next in neighbours(cell, SIDE) {
                if self.region(next).is_none() || is_closed[next] {
                    continue;
                }
                let run_m = middle(cell, SIDE).distance(middle(next, SIDE)) as f32;
                let gradient = (self.heights.values[next] - self.heights.values[cell]) / run_m;
                let cost = so_far
                    + run_m * (self.costs.values[next] + (gradient / TIRING_GRADIENT).powi(2));
                if cost < best[next].0 {
                    best[next] = (cost, cell as u32);
                    open.push(Reverse(((cost + estimate(next)).to_bits(), next)));
                }
            }
        }
        None
    }
}
