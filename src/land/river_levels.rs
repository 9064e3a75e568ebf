//! Finds the level of the rivers' water: a little under the land, never higher than it was
//! upstream, and level in lakes.

use super::atlas::Atlas;
use super::relief::Relief;
use super::river_course::smooth;
use super::rivers::{Node, River};
use crate::curve::{mix, ramp};
use rayon::prelude::*;

/// How far the water lies under the land beside it.
const FREEBOARD_M: f32 = 0.7;
/// A lake counts for a river outside its rim, until its water table is this far underground.
const LAKE_INFLUENCE_M: f32 = 2.0;
const SMOOTHING_PASSES: usize = 5;
/// The nodes from the mouth over which a river goes from the level of what it joins to its own.
const BACKWATER_NODES: [f32; 2] = [1.0, 6.0];

/// `rivers` are numbered on from the atlas's own. Each must come after the one that it runs into.
pub(super) fn set_levels(atlas: &Atlas, relief: &Relief, rivers: &mut [River]) {
    rivers
        .par_iter_mut()
        .for_each(|river| follow_land(atlas, relief, &mut river.nodes));
    for index in 0..rivers.len() {
        let base_level = match rivers[index].into {
            Some((parent, node)) => match parent.checked_sub(atlas.rivers.len()) {
                Some(new) => rivers[new].nodes[node].level,
                None => atlas.rivers[parent].nodes[node].level,
            },
            None => 0.0,
        };
        back_up_from_mouth(&mut rivers[index].nodes, base_level);
    }
}

/// Going downstream, lays the water under the lowest land since the last lake.
fn follow_land(atlas: &Atlas, relief: &Relief, nodes: &mut [Node]) {
    let mut levels = Vec::with_capacity(nodes.len());
    // For each node, the level of the lake that it lies in, or 0.
    let mut lake_levels = Vec::with_capacity(nodes.len());
    let mut level = f32::MAX;
    for node in nodes.iter() {
        let uncut = relief.at(atlas, node.at.as_dvec2());
        let still_level = if uncut.deepest > -LAKE_INFLUENCE_M {
            uncut.level
        } else {
            0.0
        };
        let under_land = uncut.ground - FREEBOARD_M;
        if under_land < still_level {
            level = still_level;
            lake_levels.push(still_level);
        } else {
            level = level.min(under_land);
            lake_levels.push(0.0);
        }
        levels.push(level);
    }
    smooth(&mut levels, SMOOTHING_PASSES);
    for ((node, level), lake_level) in nodes.iter_mut().zip(levels).zip(lake_levels) {
        node.level = if lake_level > 0.0 { lake_level } else { level };
    }
}

/// Going upstream, starts the water at `base_level` and lets it only rise.
fn back_up_from_mouth(nodes: &mut [Node], base_level: f32) {
    let mut below = base_level;
    for (from_mouth, node) in nodes.iter_mut().rev().enumerate() {
        let own_share = ramp(BACKWATER_NODES, from_mouth as f32);
        node.level = mix(base_level, node.level, own_share).max(below);
        below = node.level;
    }
}
