//! The atlas in a save.

use crate::land::atlas::{Atlas, HEIGHT_STEP_M, SHARE_STEP};
use crate::land::grid::Grid;
use crate::land::lakes::Lakes;
use crate::land::rivers::{Node, River};
use crate::land::village::{Footprint, Village};
use anyhow::{Result, ensure};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Each value as its difference from the one before, in steps.
#[derive(Serialize, Deserialize)]
struct StoredGrid {
    step: f32,
    changes: Vec<i32>,
}

#[derive(Serialize, Deserialize)]
struct StoredRiver {
    /// X, Z, level and half width.
    nodes: Vec<[f32; 4]>,
    into: Option<(usize, usize)>,
    head_km: f32,
    basin_km2: f32,
}

#[derive(Serialize, Deserialize)]
struct StoredVillage {
    middle: [f64; 2],
    /// Houses and gardens, each as its middle, its facing and its half size.
    footprints: [Vec<[[f32; 2]; 3]>; 2],
    paths: Vec<([f32; 2], [f32; 2], f32)>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredAtlas {
    /// Height, ruggedness, rain, wetness, coast, and the nearness and level of lakes.
    grids: [StoredGrid; 7],
    rivers: Vec<StoredRiver>,
    villages: Vec<StoredVillage>,
}

impl StoredGrid {
    fn of((grid, step): (&Grid, f32)) -> Self {
        let steps = grid.values.iter().map(|value| (value / step) as i32);
        Self {
            step,
            changes: steps
                .scan(0, |last, now| Some(now - std::mem::replace(last, now)))
                .collect(),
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

impl StoredAtlas {
    pub fn of(atlas: &Atlas) -> Self {
        let grids = [
            (&atlas.height, HEIGHT_STEP_M),
            (&atlas.ruggedness, SHARE_STEP),
            (&atlas.rain, 1.0),
            (&atlas.wetness, SHARE_STEP),
            (&atlas.coast, SHARE_STEP),
            (&atlas.lakes.nearness, SHARE_STEP),
            (&atlas.lakes.level, HEIGHT_STEP_M),
        ];
        let river = |river: &River| StoredRiver {
            nodes: river
                .nodes
                .iter()
                .map(|node| [node.at.x, node.at.y, node.level, node.half_width])
                .collect(),
            into: river.into,
            head_km: river.head_km,
            basin_km2: river.basin_km2,
        };
        let village = |village: &Village| StoredVillage {
            middle: village.middle.into(),
            footprints: [&village.houses, &village.gardens].map(|footprints| {
                footprints
                    .iter()
                    .map(|footprint| {
                        [footprint.middle, footprint.facing, footprint.half].map(Into::into)
                    })
                    .collect()
            }),
            paths: village
                .paths
                .iter()
                .map(|&(from, to, half_width)| (from.into(), to.into(), half_width))
                .collect(),
        };
        Self {
            grids: grids.map(StoredGrid::of),
            rivers: atlas.rivers.iter().map(river).collect(),
            villages: atlas.villages.iter().map(village).collect(),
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
        let river = |river: StoredRiver| River {
            nodes: river
                .nodes
                .into_iter()
                .map(|[x, z, level, half_width]| Node {
                    at: Vec2::new(x, z),
                    level,
                    half_width,
                })
                .collect(),
            into: river.into,
            head_km: river.head_km,
            basin_km2: river.basin_km2,
        };
        let village = |village: StoredVillage| {
            let footprint = |[middle, facing, half]: [[f32; 2]; 3]| Footprint {
                middle: middle.into(),
                facing: facing.into(),
                half: half.into(),
            };
            let [houses, gardens] = village
                .footprints
                .map(|footprints| footprints.into_iter().map(footprint).collect());
            let paths = village
                .paths
                .into_iter()
                .map(|(from, to, half_width)| (from.into(), to.into(), half_width))
                .collect();
            Village {
                middle: village.middle.into(),
                houses,
                gardens,
                paths,
            }
        };
        Ok(Atlas {
            height,
            ruggedness,
            rain,
            wetness,
            coast,
            lakes: Lakes { nearness, level },
            rivers: self.rivers.into_iter().map(river).collect(),
            villages: self.villages.into_iter().map(village).collect(),
        })
    }
}
