//! The atlas in a save: its grids, rivers and villages, and the scars and small forms that follow them.

use crate::land::atlas::{Atlas, HEIGHT_STEP_M, SHARE_STEP};
use crate::land::grid::Grid;
use crate::land::lakes::Lakes;
use crate::land::rivers::{Node, River};
use crate::land::scar::{Scar, ScarKind};
use crate::land::village::{Footprint, Village};
use crate::land::{LandKind, WORLD_M};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Rain is kept to the millimetre.
const RAIN_STEP_MM: f32 = 1.0;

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
struct StoredRiver {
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
struct StoredFootprint {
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
            scars: Vec::new(),
            brooks: Vec::new(),
            has_small_forms: false,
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

impl StoredRiver {
    fn of(river: &River) -> Self {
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

    fn restore(&self) -> River {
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
    fn of(footprint: &Footprint) -> Self {
        Self {
            middle: footprint.middle.into(),
            facing: footprint.facing.into(),
            half_size: footprint.half.into(),
        }
    }

    fn restore(&self) -> Footprint {
        Footprint {
            middle: self.middle.into(),
            facing: self.facing.into(),
            half: self.half_size.into(),
        }
    }
}

/// These have a section of their own, which format 1 lacked.
#[derive(Serialize, Deserialize)]
pub struct StoredAdditions {
    kind: u8,
    scars: Vec<StoredScar>,
    brooks: Vec<StoredRiver>,
    has_small_forms: bool,
}

impl StoredAdditions {
    pub fn of(atlas: &Atlas) -> Self {
        Self {
            kind: atlas.kind as u8,
            scars: atlas.scars.iter().map(StoredScar::of).collect(),
            brooks: atlas.brooks.iter().map(StoredRiver::of).collect(),
            has_small_forms: atlas.has_small_forms,
        }
    }

    pub fn add_to(&self, atlas: &mut Atlas) -> Result<()> {
        let kind = LandKind::ALL.get(usize::from(self.kind));
        atlas.kind = *kind.context("its kind of land is unknown")?;
        atlas.scars = self
            .scars
            .iter()
            .map(StoredScar::restore)
            .collect::<Result<_>>()?;
        atlas.brooks = self.brooks.iter().map(StoredRiver::restore).collect();
        atlas.has_small_forms = self.has_small_forms;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredScar {
    kind: u8,
    middle: [f64; 2],
    radius_m: f32,
    along: [f32; 2],
    level_m: f32,
}

impl StoredScar {
    fn of(scar: &Scar) -> Self {
        Self {
            kind: scar.kind as u8,
            middle: scar.middle.into(),
            radius_m: scar.radius_m,
            along: scar.along.into(),
            level_m: scar.level_m,
        }
    }

    fn restore(&self) -> Result<Scar> {
        const RADII_M: RangeInclusive<f32> = 30.0..=1000.0;

        let is_in_range = self
            .middle
            .iter()
            .all(|along| (0.0..=WORLD_M).contains(along))
            && RADII_M.contains(&self.radius_m)
            && self
                .along
                .iter()
                .chain([&self.level_m])
                .all(|number| number.is_finite());
        let kind = ScarKind::ALL
            .get(usize::from(self.kind))
            .filter(|_| is_in_range);
        Ok(Scar {
            kind: *kind.context("one of its scars is out of range")?,
            middle: self.middle.into(),
            radius_m: self.radius_m,
            along: self.along.into(),
            level_m: self.level_m,
        })
    }
}
