//! The sites that are tried for each place.

use super::place::Place;
use super::sites::TEMPERATE_C;
use crate::land::grid::middle;
use crate::land::{Land, LandKind};
use glam::{DVec2, Vec2};
use std::ops::Range;

/// The cells along each side of the grid that is searched. Lakes are small, and need a finer one.
const SEARCH_SIDE: usize = 128;
const LAKE_SEARCH_SIDE: usize = 384;
const LOWEST_LAND_M: f32 = 1.0;
/// A lake is seen from its shallows, and the sea from just above its waterline.
const LAKE_DEPTH_M: f32 = 0.35;
const BEACH_DEPTH_M: f32 = -0.7;
/// The coast is searched for within this height of the sea's level.
const COASTAL_HEIGHT_M: f32 = 15.0;
const SHORE_BISECTIONS: u32 = 8;

/// One in so many of a river's nodes is tried.
const RIVER_NODE_STEP: usize = 6;
const LEAST_RIVER_HALF_WIDTH_M: f32 = 4.0;
/// A bank is looked for in these directions from a river, this far beyond its edge.
const BANK_DIRECTIONS: [Vec2; 2] = [Vec2::X, Vec2::new(-0.7, 0.7)];
const BANK_M: f32 = 15.0;

/// A village is seen from a lane, and not a footpath, this far from its middle.
const LANE_HALF_WIDTH_M: f32 = 0.5;
const VILLAGE_EDGE_M: Range<f32> = 45.0..85.0;

impl Place {
    pub(super) fn candidates(self, land: &Land) -> Vec<DVec2> {
        let atlas = &land.atlas;
        // On other lands than the continent, the mild country may have no river.
        let has_few_rivers = self == Self::Spawn && atlas.kind != LandKind::Continent;
        let river_nodes = (atlas.rivers.iter())
            .chain(atlas.brooks.iter().filter(|_| has_few_rivers))
            .flat_map(|river| river.nodes.iter().step_by(RIVER_NODE_STEP));
        match self {
            Self::River => river_nodes
                .filter(|node| node.half_width > LEAST_RIVER_HALF_WIDTH_M)
                .map(|node| node.at.as_dvec2())
                .collect(),
            Self::Spawn => river_nodes
                .flat_map(|node| {
                    BANK_DIRECTIONS.map(|aside| node.at + aside * (node.half_width + BANK_M))
                })
                .map(|at| at.as_dvec2())
                .chain(
                    has_few_rivers
                        .then(|| mild_country(land))
                        .into_iter()
                        .flatten(),
                )
                .collect(),
            Self::Lake => shores(land, LAKE_SEARCH_SIDE, LAKE_DEPTH_M, |at| {
                atlas.lakes.near(at).is_some()
            }),
            Self::Coast => shores(land, SEARCH_SIDE, BEACH_DEPTH_M, |at| {
                atlas.height.linear(at).abs() < COASTAL_HEIGHT_M
            }),
            Self::Village => village_edges(land),
            _ => (0..SEARCH_SIDE * SEARCH_SIDE)
                .map(|cell| middle(cell, SEARCH_SIDE))
                .filter(|&at| atlas.height.linear(at) > LOWEST_LAND_M)
                .collect(),
        }
    }
}

/// Places on a grid that are about as warm as a new world's start should be.
fn mild_country(land: &Land) -> impl Iterator<Item = DVec2> {
    const SIDE: usize = 320;
    const WITHIN_C: f32 = 2.0;

    let places = (0..SIDE * SIDE).map(|cell| middle(cell, SIDE));
    places.filter(|&at| {
        let height_m = land.atlas.height.linear(at);
        let temperature = land.climate.temperature(at.x, height_m);
        height_m > LOWEST_LAND_M && (temperature - TEMPERATE_C).abs() < WITHIN_C
    })
}

/// The points on a grid's lines at which the water has `depth`, wherever `worth_a_look`.
fn shores(
    land: &Land,
    side: usize,
    depth: f32,
    worth_a_look: impl Fn(DVec2) -> bool,
) -> Vec<DVec2> {
    let is_wet = |at: DVec2| land.spot(at).depth > depth;
    let cells = (0..side * side - side - 1).filter(|&cell| worth_a_look(middle(cell, side)));
    let lines = cells
        .flat_map(|cell| [1, side].map(|step| (middle(cell, side), middle(cell + step, side))));
    let crossing = |(mut from, mut to): (DVec2, DVec2)| {
        if is_wet(from) == is_wet(to) {
            return None;
        }
        for _ in 0..SHORE_BISECTIONS {
            let between = from.midpoint(to);
            if is_wet(between) == is_wet(from) {
                from = between;
            } else {
                to = between;
            }
        }
        Some(from)
    };
    lines.filter_map(crossing).collect()
}

fn village_edges(land: &Land) -> Vec<DVec2> {
    let mut edges = Vec::new();
    for village in land.atlas.villages.iter() {
        for &(_, end, half_width) in &village.paths {
            if half_width > LANE_HALF_WIDTH_M && VILLAGE_EDGE_M.contains(&end.length()) {
                edges.push(village.middle + end.as_dvec2());
            }
        }
    }
    edges
}
