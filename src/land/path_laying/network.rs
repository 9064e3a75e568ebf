//! Joins every village and landmark of a landmass, the nearest first, each to the paths that are
//! there already. Where there is no village, the paths begin at a landing on the shore.

use super::routing::{Going, SIDE};
use super::treading::tread;
use crate::land::footpaths::{Crossing, Footpath};
use crate::land::grid::{Grid, middle};
use crate::land::landmark_siting::Sited;
use crate::land::landmarks::LandmarkKind;
use crate::land::terrain::Land;
use crate::land::village::Village;
use glam::{DVec2, Vec2};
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
    crossings: Vec<Crossing>,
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
        crossings: Vec::new(),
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
    (network.footpaths, network.crossings)
}

impl Network<'_> {
    /// Prim's algorithm, over the stops of one landmass.
    fn join_up(&mut self, first: Stop, mut waiting: Vec<Stop>) {
        if !first.is_village {
            let (way, cell) = &first.exits[0];
            let cells = self
                .going
                .route(*cell, None, |cell| self.going.is_by_the_sea(cell));
            let cells = cells.unwrap_or(vec![*cell]);
            self.add(way, &cells, &[self.landing(cells[cells.len() - 1])]);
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

    /// The last dry ground on the way from the middle of a cell to the sea.
    fn landing(&self, cell: usize) -> DVec2 {
        const STEP_M: f64 = 4.0;
        const MOST_STEPS: u32 = 60;
        const BEACH_DEPTH_M: f32 = -0.5;

        let from = middle(cell, SIDE);
        let seaward = (self.going.lowest_beside(cell) - from).normalize();
        let way = (0..MOST_STEPS).map(|step| from + seaward * STEP_M * f64::from(step));
        let is_dry = |at: &DVec2| self.land.smooth_spot(*at).depth < BEACH_DEPTH_M;
        let is_land = |at: &DVec2| is_dry(at) || !self.land.smooth_spot(*at).is_salt();
        way.take_while(is_land)
            .filter(is_dry)
            .last()
            .unwrap_or(from)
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
        /// No path joins another so near to a crossing.
        const BY_A_CROSSING_M: f64 = 8.0;

        let across = cells[..cells.len() - 1]
            .iter()
            .skip(1)
            .map(|&cell| middle(cell, SIDE));
        let course: Vec<_> = way
            .last()
            .copied()
            .into_iter()
            .chain(across)
            .chain(ending.first().copied())
            .collect();
        let trodden = tread(self.land, &course);
        let mut points: Vec<_> = way
            .iter()
            .chain(&trodden)
            .chain(ending)
            .map(|at| at.as_vec2())
            .collect();
        points.dedup();
        let crossings = Crossing::along(self.land, &mut points);

        let is_free = |at: &DVec2| {
            crossings
                .iter()
                .all(|crossing| crossing.distance_m(*at) > BY_A_CROSSING_M)
        };
        let on_path = trodden
            .iter()
            .rev()
            .copied()
            .filter(|at| is_free(at) && points.contains(&at.as_vec2()));
        let junctions = on_path.map(|at| (Grid::cell_of(at, SIDE), vec![at]));
        // Its first and last cells are exits or junctions already, and now lead onto it.
        let ends = [(cells.first(), way.last()), (cells.last(), ending.first())];
        let ends = ends
            .into_iter()
            .filter_map(|(cell, at)| Some((*cell?, vec![*at?])));
        self.junctions.extend(junctions.chain(ends));
        self.footpaths.push(Footpath { points });
        self.crossings.extend(crossings);
    }
}

/// The waiting stop that is nearest to a joined one, and where that one is.
fn nearest_pair(waiting: &[Stop], joined: &[DVec2]) -> Option<(usize, DVec2)> {
    let pairs = (0..waiting.len()).flat_map(|index| joined.iter().map(move |&at| (index, at)));
    pairs.min_by_key(|&(index, at)| waiting[index].at.distance(at) as u32)
}
