//! Fits a course to the ground. Each of its points may step aside, and the easiest line through all
//! those choices is found by dynamic programming (Viterbi 1967).

use crate::land::terrain::Land;
use glam::DVec2;
use rayon::prelude::*;

/// The choices at each point, the middle one being to stay, and how far apart they are.
const LANES: usize = 9;
const LANE_M: f64 = 8.0;

#[derive(Clone, Copy)]
struct Foothold {
    at: DVec2,
    height_m: f32,
    /// What water or the nearness of it adds, in metres of level walking.
    wetness_m: f32,
}

/// Cuts each corner, and keeps the ends (Chaikin 1974).
fn rounded(points: Vec<DVec2>) -> Vec<DVec2> {
    let cut = points
        .array_windows()
        .flat_map(|[from, to]| [from.lerp(*to, 0.25), from.lerp(*to, 0.75)]);
    let ends = [points.first(), points.last()].map(|end| end.copied().into_iter());
    let [first, last] = ends;
    first.chain(cut).chain(last).collect()
}

/// The same ends, with points about ten metres apart between them.
pub(super) fn tread(land: &Land, course: &[DVec2]) -> Vec<DVec2> {
    const SMOOTHING_PASSES: usize = 3;
    const LEAST_STEP_M: f64 = 13.0;

    let mut line = (0..SMOOTHING_PASSES).fold(course.to_vec(), |points, _| rounded(points));
    line.dedup_by(|next, kept| next.distance(*kept) < LEAST_STEP_M);
    line.pop();
    line.extend(course.last());
    if line.len() < 3 {
        return course.to_vec();
    }
    let last = line.len() - 1;
    let choices: Vec<[Foothold; LANES]> = (0..=last)
        .into_par_iter()
        .map(|index| {
            let aside = (line[(index + 1).min(last)] - line[index.saturating_sub(1)])
                .normalize_or_zero()
                .perp();
            let is_free = f64::from(index != 0 && index != last);
            std::array::from_fn(|lane| {
                foothold(
                    land,
                    line[index] + aside * is_free * LANE_M * (lane as f64 - (LANES / 2) as f64),
                )
            })
        })
        .collect();
    rounded(easiest(&choices))
}

fn foothold(land: &Land, at: DVec2) -> Foothold {
    const IN_WATER_M: f32 = 160.0;
    const ON_A_BANK_M: f32 = 25.0;
    const BANK_M: f32 = 5.0;
    const DAMP_DEPTH_M: f32 = -0.25;
    /// Tussocks and stones, which bend a path across even a plain.
    const ROUGHNESS_M: f32 = 5.0;
    const ROUGH_PATCH_M: f64 = 37.0;

    let spot = land.smooth_spot(at);
    let is_on_bank = spot.river.is_some_and(|(_, edge_m)| edge_m < BANK_M);
    Foothold {
        at,
        height_m: spot.ground,
        wetness_m: IN_WATER_M * f32::from(spot.depth > DAMP_DEPTH_M)
            + ON_A_BANK_M * f32::from(is_on_bank)
            + ROUGHNESS_M * land.dice.smooth(at.x / ROUGH_PATCH_M, at.y / ROUGH_PATCH_M),
    }
}

/// One of each point's choices.
fn easiest(choices: &[[Foothold; LANES]]) -> Vec<DVec2> {
    const TIRING_GRADIENT: f32 = 0.2;
    const MOST_SIDESTEPS: usize = 2;

    let mut costs = [0.0f32; LANES];
    let mut came_by = Vec::with_capacity(choices.len());
    for [before, here] in choices.array_windows() {
        let best: [(f32, usize); LANES] = std::array::from_fn(|lane| {
            let from = (0..LANES).filter(|from| from.abs_diff(lane) <= MOST_SIDESTEPS);
            let cost = |from: usize| {
                let run_m = before[from].at.distance(here[lane].at) as f32 + 1.0;
                let gradient = (here[lane].height_m - before[from].height_m) / run_m;
                costs[from]
                    + run_m * (1.0 + (gradient / TIRING_GRADIENT).powi(2))
                    + here[lane].wetness_m
            };
            let ways = from.map(|from| (cost(from), from));
            ways.min_by(|(one, _), (other, _)| one.total_cmp(other))
                .expect("a lane can be kept to")
        });
        costs = best.map(|(cost, _)| cost);
        came_by.push(best.map(|(_, from)| from));
    }
    let mut lane = (0..LANES)
        .min_by(|&one, &other| costs[one].total_cmp(&costs[other]))
        .unwrap_or_default();
    let mut line = Vec::with_capacity(choices.len());
    for (index, here) in choices.iter().enumerate().rev() {
        line.push(here[lane].at);
        lane = came_by[index.saturating_sub(1)][lane];
    }
    line.reverse();
    line
}
