//! Joins every village and landmark of a landmass, the nearest first, each to the paths that are
//! there already. Where there is no village, the paths begin at a landing on the shore.

use super::routing::{Going, SIDE};
use super::treading::tread;
use super::{Crossing, Footpath};
use crate::land::grid::{Grid, middle};
use crate::land::landmarks::{LandmarkKind, Sited};
use crate::land::terrain::Land;
use crate::land::village::Village;
use glam::{DVec2, Vec2};
use rayon::prelude::*;
use std::collections::HashMap;

/// A village or a landmark.
struct Stop {
    at: DVec2,
    /// Its ways out, each from within it to a place on the grid, whose cell is given.
    exits: Vec<(Vec<DVec2>, usize)>,
    is_village: bool,
}

impl Stop {
    /// Nothing, if it has no dry way out.
    fn new(going: &Going, at: DVec2, ways: Vec<Vec<DVec2>>, is_village: bool) -> Option<Self> {
        let exit = |way: Vec<DVec2>| going.foothold(*way.last()?).map(|cell| (way, cell));
        let exits: Vec<_> = ways.into_iter().filter_map(exit).collect();
        (!exits.is_empty()).then_some(Self {
            at,
            exits,
            is_village,
        })
    }

    /// Each lane that does not end at water goes on a little way.
    fn of_village(land: &Land, going: &Going, village: &Village) -> Option<Self> {
        const ONWARD_M: f32 = 55.0;

        let way = |end: Vec2| {
            [end, end + end.normalize() * ONWARD_M].map(|at| village.middle + at.as_dvec2())
        };
        let is_dry = |way: &[DVec2; 2]| {
            [way[0].midpoint(way[1]), way[1]]
                .iter()
                .all(|&at| land.smooth_spot(at).depth < 0.0)
        };
        let (dry, wet): (Vec<_>, Vec<_>) = village.lane_ends().map(way).partition(is_dry);
        let ways = if dry.is_empty() { wet } else { dry };
        Self::new(
            going,
            village.middle,
            ways.into_iter().map(Vec::from).collect(),
            true,
        )
    }
}

struct Network<'a> {
    land: &'a Land,
    going: Going,
    footpaths: Vec<Footpath>,
    /// The cells at which a new path can end, each with its last places.
    junctions: HashMap<usize, Vec<DVec2>>,
}

pub(in crate::land) fn lay_footpaths(
    land: &Land,
    landmarks: &[Sited],
) -> (Vec<Footpath>, Vec<Crossing>) {
    const ROUND_A_WORK_M: f64 = 95.0;
    const ROUND_A_CLIFF_M: f64 = 200.0;

    let atlas = &land.atlas;
    let villages = atlas
        .villages
        .iter()
        .map(|village| (village.middle, ROUND_A_WORK_M));
    let scars = atlas.scars.iter().map(|scar| (scar.middle, scar.reach_m()));
    let sights = atlas.landmarks.iter().map(|landmark| match landmark.kind {
        LandmarkKind::Gorge | LandmarkKind::CraterLake => (landmark.middle, ROUND_A_CLIFF_M),
        _ => (landmark.middle, ROUND_A_WORK_M),
    });
    let going = Going::new(land, villages.chain(scars).chain(sights));
    let of_landmark = |sited: &Sited| {
        Stop::new(
            &going,
            sited.landmark.viewpoint,
            vec![sited.way_out.clone()],
            false,
        )
    };
    let mut waiting: Vec<_> = (atlas.villages.iter())
        .filter_map(|village| Stop::of_village(land, &going, village))
        .chain(landmarks.iter().filter_map(of_landmark))
        .collect();

    let mut network = Network {
        land,
        going,
        footpaths: Vec::new(),
        junctions: HashMap::new(),
    };
    // Villages come first, so a landmass begins with one if it has any.
    while !waiting.is_empty() {
        let first = waiting.remove(0);
        let region = |stop: &Stop| network.going.region(stop.exits[0].1);
        let own = region(&first);
        let others = waiting.extract_if(.., |stop| region(stop) == own).collect();
        network.join_up(first, others);
    }
    let footpaths = network.footpaths;
    let crossings = footpaths
        .par_iter()
        .flat_map_iter(|path| Crossing::along(land, path))
        .collect();
    (footpaths, crossings)
}

impl Network<'_> {
    /// Prim's algorithm, over the stops of one landmass.
    fn join_up(&mut self, first: Stop, mut waiting: Vec<Stop>) {
        if !first.is_village {
            let (way, cell) = &first.exits[0];
            let cells = self
                .going
                .route(*cell, None, |cell| self.going.is_by_the_sea(cell));
            self.add(way, &cells.unwrap_or_default(), &[]);
        }
        self.open(&first);
        let mut joined = vec![first.at];
        while let Some((index, aim)) = nearest_pair(&waiting, &joined) {
            let stop = waiting.remove(index);
            let to_aim = |(_, cell): &&(_, usize)| middle(*cell, SIDE).distance(aim) as u32;
            let (way, cell) = stop
                .exits
                .iter()
                .min_by_key(to_aim)
                .expect("a stop has an exit");
            if let Some(cells) = self
                .going
                .route(*cell, Some(aim), |cell| self.junctions.contains_key(&cell))
            {
                let ending = self.junctions[&cells[cells.len() - 1]].clone();
                self.add(way, &cells, &ending);
            }
            self.open(&stop);
            joined.push(stop.at);
        }
    }

    /// Lets later paths end at the exits of a stop that no path uses yet.
    fn open(&mut self, stop: &Stop) {
        for (way, cell) in &stop.exits {
            let inward = || way.iter().rev().copied().collect();
            self.junctions.entry(*cell).or_insert_with(inward);
        }
    }

    /// A path that leaves by `way`, crosses some cells, and finishes along `ending`.
    fn add(&mut self, way: &[DVec2], cells: &[usize], ending: &[DVec2]) {
        let kept = cells.len().saturating_sub(usize::from(!ending.is_empty()));
        let across = cells[..kept].iter().skip(1).map(|&cell| middle(cell, SIDE));
        let course: Vec<_> = way
            .last()
            .copied()
            .into_iter()
            .chain(across)
            .chain(ending.first().copied())
            .collect();
        let trodden = tread(self.land, &course);
        let mut junctions = HashMap::new();
        for &at in &trodden {
            junctions.entry(Grid::cell_of(at, SIDE)).or_insert(at);
        }
        junctions.extend(cells.first().zip(way.last()).map(|(cell, at)| (*cell, *at)));
        self.junctions
            .extend(junctions.into_iter().map(|(cell, at)| (cell, vec![at])));
        let mut points: Vec<_> = way
            .iter()
            .chain(&trodden)
            .chain(ending)
            .map(|at| at.as_vec2())
            .collect();
        points.dedup();
        self.footpaths.push(Footpath { points });
    }
}

/// The waiting stop that is nearest to a joined one, and where that one is.
fn nearest_pair(waiting: &[Stop], joined: &[DVec2]) -> Option<(usize, DVec2)> {
    let pairs = (0..waiting.len()).flat_map(|index| joined.iter().map(move |&at| (index, at)));
    pairs.min_by_key(|&(index, at)| waiting[index].at.distance(at) as u32)
}
