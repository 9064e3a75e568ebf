//! The atlas in a save: its grids, rivers and villages.

use crate::land::atlas::{Atlas, HEIGHT_STEP_M, SHARE_STEP};
use crate::land::footprint::Footprint;
use crate::land::grid::Grid;
use crate::land::lakes::Lakes;
use crate::land::rivers::{Node, River};
use crate::land::village::Village;
use crate::land::{LandKind, WORLD_M};
use anyhow::{Result, ensure};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Rain is kept to the millimetre.
const RAIN_STEP_MM: f32 = 1.0;
/// Each is several times what any land has. Past them, a world could take without end to open.
const MOST_HEIGHT_M: f32 = 10_000.0;
const MOST_RAIN_MM: f32 = 50_000.0;
const MOST_SHARE: f32 = 4.0;
const MOST_HALF_SIZE_M: f32 = 1000.0;
const MOST_VILLAGE_RADIUS_M: f32 = 4000.0;

#[derive(Serialize, Deserialize)]
pub struct StoredAtlas {
    /// Height, ruggedness, rain, wetness, coast, and the nearness and level of lakes.
    grids: [StoredGrid; 7],
    rivers: Vec<StoredRiver>,
    villages: Vec<StoredVillage>,
}

/// Each value as its difference from the one before, in steps.
#[derive(Serialize, Deserialize)]
struct StoredGrid {
    step: f32,
    changes: Vec<i32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRiver {
    nodes: Vec<StoredNode>,
    into: Option<(usize, usize)>,
    head_km: f32,
    basin_km2: f32,
}

#[derive(Serialize, Deserialize)]
struct StoredNode {
    at: [f32; 2],
    level: f32,
    half_width: f32,
}

#[derive(Serialize, Deserialize)]
struct StoredVillage {
    middle: [f64; 2],
    houses: Vec<StoredFootprint>,
    gardens: Vec<StoredFootprint>,
    /// Each as its two ends and its half width.
    paths: Vec<([f32; 2], [f32; 2], f32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFootprint {
    middle: [f32; 2],
    facing: [f32; 2],
    half_size: [f32; 2],
}

impl StoredAtlas {
    pub fn of(atlas: &Atlas) -> Self {
        let grids = [
            (&atlas.height, HEIGHT_STEP_M),
            (&atlas.ruggedness, SHARE_STEP),
            (&atlas.rain, RAIN_STEP_MM),
            (&atlas.wetness, SHARE_STEP),
            (&atlas.coast, SHARE_STEP),
            (&atlas.lakes.nearness, SHARE_STEP),
            (&atlas.lakes.level, HEIGHT_STEP_M),
        ];
        Self {
            grids: grids.map(|(grid, step)| StoredGrid::of(grid, step)),
            rivers: atlas.rivers.iter().map(StoredRiver::of).collect(),
            villages: atlas.villages.iter().map(StoredVillage::of).collect(),
        }
    }

    pub fn restore(self) -> Result<Atlas> {
        let grids = self.grids.each_ref().map(StoredGrid::restore);
        ensure!(
            grids
                .iter()
                .all(|grid| grid.side > 0 && grid.side * grid.side == grid.values.len()),
            "its atlas is not square"
        );
        let [height, ruggedness, rain, wetness, coast, nearness, level] = grids;
        let is_within =
            |grid: &Grid, most: f32| grid.values.iter().all(|value| value.abs() <= most);
        let shares = [&ruggedness, &wetness, &coast, &nearness];
        ensure!(
            is_within(&height, MOST_HEIGHT_M)
                && is_within(&level, MOST_HEIGHT_M)
                && is_within(&rain, MOST_RAIN_MM)
                && shares.iter().all(|grid| is_within(grid, MOST_SHARE)),
            "its atlas is out of range"
        );
        let has_its_mouth = |river: &StoredRiver| {
            let exists = |(into, node): (usize, usize)| {
                self.rivers
                    .get(into)
                    .is_some_and(|into| node < into.nodes.len())
            };
            river.into.is_none_or(exists)
        };
        ensure!(
            (self.rivers.iter()).all(|river| river.is_in_range() && has_its_mouth(river)),
            "one of its rivers is out of range"
        );
        ensure!(
            self.villages.iter().all(StoredVillage::is_in_range),
            "one of its villages is out of range"
        );
        Ok(Atlas {
            kind: LandKind::Continent,
            height,
            ruggedness,
            rain,
            wetness,
            coast,
            lakes: Lakes { nearness, level },
            rivers: self.rivers.iter().map(StoredRiver::restore).collect(),
            villages: self
                .villages
                .iter()
                .zip(0..)
                .map(|(village, number)| village.restore(number))
                .collect(),
            ..Atlas::default()
        })
    }
}

impl StoredGrid {
    fn of(grid: &Grid, step: f32) -> Self {
        let steps = grid.values.iter().map(|value| (value / step) as i32);
        let changes = steps.scan(0, |last, now| Some(now - std::mem::replace(last, now)));
        Self {
            step,
            changes: changes.collect(),
        }
    }

    fn restore(&self) -> Grid {
        let values = self.changes.iter().scan(0i32, |sum, &change| {
            *sum = sum.wrapping_add(change);
            Some(*sum as f32 * self.step)
        });
        Grid {
            side: self.changes.len().isqrt(),
            values: values.collect(),
        }
    }
}

/// A river's mouth may lie a little outside.
fn is_near_the_world(at: DVec2) -> bool {
    const MARGIN_M: f64 = 5000.0;

    at.to_array()
        .iter()
        .all(|metres| (-MARGIN_M..WORLD_M + MARGIN_M).contains(metres))
}

impl StoredRiver {
    pub fn is_in_range(&self) -> bool {
        let is_in_range = |node: &StoredNode| {
            is_near_the_world(Vec2::from(node.at).as_dvec2())
                && node.level.abs() <= MOST_HEIGHT_M
                && (0.0..=MOST_HALF_SIZE_M).contains(&node.half_width)
        };
        !self.nodes.is_empty() && self.nodes.iter().all(is_in_range)
    }

    pub fn of(river: &River) -> Self {
        let store_node = |node: &Node| StoredNode {
            at: node.at.into(),
            level: node.level,
            half_width: node.half_width,
        };
        Self {
            nodes: river.nodes.iter().map(store_node).collect(),
            into: river.into,
            head_km: river.head_km,
            basin_km2: river.basin_km2,
        }
    }

    pub fn restore(&self) -> River {
        let restore_node = |node: &StoredNode| Node {
            at: node.at.into(),
            level: node.level,
            half_width: node.half_width,
        };
        River {
            nodes: self.nodes.iter().map(restore_node).collect(),
            into: self.into,
            head_km: self.head_km,
            basin_km2: self.basin_km2,
        }
    }
}

impl StoredVillage {
    fn is_in_range(&self) -> bool {
        let middle = DVec2::from(self.middle);
        let is_in_it = |at: [f32; 2]| Vec2::from(at).length() <= MOST_VILLAGE_RADIUS_M;
        let is_modest = |half_m: f32| (0.0..=MOST_HALF_SIZE_M).contains(&half_m);
        let mut plots = self.houses.iter().chain(&self.gardens);
        is_near_the_world(middle)
            && plots.all(|plot| is_in_it(plot.middle) && plot.half_size.into_iter().all(is_modest))
            && (self.paths.iter()).all(|&(from, to, half_width)| {
                is_in_it(from) && is_in_it(to) && is_modest(half_width)
            })
    }

    fn of(village: &Village) -> Self {
        Self {
            middle: village.middle.into(),
            houses: village.houses.iter().map(StoredFootprint::of).collect(),
            gardens: village.gardens.iter().map(StoredFootprint::of).collect(),
            paths: village
                .paths
                .iter()
                .map(|&(from, to, half_width)| (from.into(), to.into(), half_width))
                .collect(),
        }
    }

    fn restore(&self, number: usize) -> Village {
        Village {
            number,
            fields: Vec::new(),
            middle: self.middle.into(),
            houses: self.houses.iter().map(StoredFootprint::restore).collect(),
            gardens: self.gardens.iter().map(StoredFootprint::restore).collect(),
            paths: self
                .paths
                .iter()
                .map(|&(from, to, half_width)| (from.into(), to.into(), half_width))
                .collect(),
        }
    }
}

impl StoredFootprint {
    pub fn of(footprint: &Footprint) -> Self {
        Self {
            middle: footprint.middle.into(),
            facing: footprint.facing.into(),
            half_size: footprint.half.into(),
        }
    }

    pub fn restore(&self) -> Footprint {
        Footprint {
            middle: self.middle.into(),
            facing: self.facing.into(),
            half: self.half_size.into(),
        }
    }
}
