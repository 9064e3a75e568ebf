//! The land as the ranges see it: what each cell spans, in height, warmth and water.

use super::grid::{
    CELL_M, CELLS_A_SIDE, Cells, DEME_CELLS, DEMES, cell_at, cell_of, deme_and_slot,
    within_the_world,
};
use crate::curve::ramp;
use crate::land::LandKind;
use crate::land::{COAST_HEIGHT_M, Land, MICROCLIMATE_RANGE_C};
use glam::{DVec2, IVec2};
use rayon::prelude::*;

/// A cell is sampled on a grid of this many places a side, which takes in its edges.
const SAMPLES_A_SIDE: usize = 4;
const SAMPLES: usize = SAMPLES_A_SIDE * SAMPLES_A_SIDE;
/// The share of a cell that is waterside, if a river or a lake is in it.
const BANK_SHARE: f32 = 0.04;
/// How far a river carries seed down, and how far the animals of its valley carry it up.
const DOWNSTREAM_M: f32 = 2500.0;
const UPSTREAM_M: f32 = 1300.0;

/// The cells of one deme. All but `land` is of their dry land alone.
#[derive(Clone, Default)]
pub struct District {
    /// The share of the cell that is not sea.
    pub land: Cells,
    pub lowest_m: Cells,
    pub highest_m: Cells,
    /// In the land's own climate.
    pub coldest_c: Cells,
    pub warmest_c: Cells,
    pub rain_mm: Cells,
    /// The least and the greatest wetness of the ground, away from water.
    pub ridge: Cells,
    pub valley: Cells,
    /// The share that lies by fresh water.
    pub bank: Cells,
    /// How coastal it is at the most, and on average.
    pub shore: Cells,
    pub coast: Cells,
}

impl District {
    pub fn height_m(&self, slot: usize) -> f32 {
        self.lowest_m[slot].midpoint(self.highest_m[slot])
    }

    fn survey(&mut self, land: &Land, cell: IVec2, slot: usize) {
        /// The sea's edge wanders, so ground this far under it in the atlas may be dry.
        const SHALLOWS_M: f32 = -2.0;
        /// Most of a cell's hollows and banks differ from the mean by less than this.
        const MICROCLIMATE_C: f32 = MICROCLIMATE_RANGE_C / 4.0;

        let atlas = &land.atlas;
        let place = |sample: usize| {
            let step = DVec2::new(
                (sample % SAMPLES_A_SIDE) as f64,
                (sample / SAMPLES_A_SIDE) as f64,
            );
            (cell.as_dvec2() + step / (SAMPLES_A_SIDE - 1) as f64) * CELL_M
        };
        let (mut lowest_m, mut highest_m) = (f32::MAX, 0.0f32);
        let (mut ridge, mut valley) = (1.0f32, 0.0f32);
        let mut dry_samples = 0.0;
        for at in (0..SAMPLES).map(place) {
            let index = atlas.height.cell(at);
            if atlas.height.values[index] < SHALLOWS_M {
                continue;
            }
            let height_m = atlas.height.values[index].max(0.0);
            let wetness = atlas.wetness.values[atlas.wetness.cell(at)];
            let coast = atlas.coast.values[atlas.coast.cell(at)] * ramp(COAST_HEIGHT_M, height_m);
            dry_samples += 1.0;
            (lowest_m, highest_m) = (lowest_m.min(height_m), highest_m.max(height_m));
            (ridge, valley) = (ridge.min(wetness), valley.max(wetness));
            self.shore[slot] = self.shore[slot].max(coast);
            self.coast[slot] += coast;
            if atlas.lakes.nearness.values[atlas.lakes.nearness.cell(at)] > 0.0 {
                self.bank[slot] = BANK_SHARE;
            }
        }
        if dry_samples == 0.0 {
            return;
        }
        let middle = (cell.as_dvec2() + 0.5) * CELL_M;
        self.land[slot] = dry_samples / SAMPLES as f32;
        self.coast[slot] /= dry_samples;
        self.lowest_m[slot] = lowest_m;
        self.highest_m[slot] = highest_m;
        self.coldest_c[slot] = land.climate.temperature(middle.x, highest_m) - MICROCLIMATE_C;
        self.warmest_c[slot] = land.climate.temperature(middle.x, lowest_m) + MICROCLIMATE_C;
        self.rain_mm[slot] = atlas.rain.linear(middle);
        self.ridge[slot] = ridge;
        self.valley[slot] = valley;
    }
}

pub struct Country {
    pub kind: LandKind,
    /// For each deme.
    pub districts: Vec<District>,
    /// Pairs of cells: one on a river, and one from which its valley brings it seed.
    pub valleys: Vec<[IVec2; 2]>,
}

impl Country {
    pub fn of(land: &Land) -> Self {
        let district = |deme| {
            let mut district = District::default();
            for slot in 0..DEME_CELLS {
                district.survey(land, cell_of(deme, slot), slot);
            }
            district
        };
        let mut country = Self {
            kind: land.atlas.kind,
            districts: (0..DEMES).into_par_iter().map(district).collect(),
            valleys: Vec::new(),
        };
        country.follow_rivers(land);
        country
    }

    fn follow_rivers(&mut self, land: &Land) {
        for river in &land.atlas.rivers {
            let mut cells: Vec<_> = (river.nodes.iter())
                .map(|node| cell_at(node.at.as_dvec2()))
                .collect();
            cells.dedup();
            let cells_in = |metres: f32| (metres / CELL_M as f32).round() as usize;
            for (place, &cell) in cells.iter().enumerate() {
                let (deme, slot) = deme_and_slot(cell);
                self.districts[deme].bank[slot] = BANK_SHARE;
                let above = place.saturating_sub(cells_in(DOWNSTREAM_M));
                let below = (place + cells_in(UPSTREAM_M)).min(cells.len() - 1);
                let sources = [cells[above], cells[below]].into_iter();
                let others = sources.filter(|&source| source != cell);
                self.valleys.extend(others.map(|source| [cell, source]));
            }
        }
        self.valleys
            .sort_by_key(|pair| pair.map(|cell| cell.to_array()));
        self.valleys.dedup();
    }

    #[inline]
    pub fn is_land(&self, cell: IVec2) -> bool {
        let (deme, slot) = deme_and_slot(cell);
        self.districts[deme].land[slot] > 0.0
    }

    /// The deme's district, and the cell's place in it.
    #[inline]
    pub fn at(&self, cell: IVec2) -> (&District, usize) {
        let (deme, slot) = deme_and_slot(cell);
        (&self.districts[deme], slot)
    }

    /// Tells whether a cell can be walked to from `start`.
    pub fn landmass(&self, start: IVec2) -> impl Fn(IVec2) -> bool + use<> {
        let index = |cell: IVec2| (cell.y * CELLS_A_SIDE + cell.x) as usize;
        let mut is_reached = vec![false; DEMES * DEME_CELLS];
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            for step in 0..9 {
                let next = within_the_world(cell + IVec2::new(step % 3, step / 3) - 1);
                if self.is_land(next) && !std::mem::replace(&mut is_reached[index(next)], true) {
                    frontier.push(next);
                }
            }
        }
        move |cell| is_reached[index(cell)]
    }
}
