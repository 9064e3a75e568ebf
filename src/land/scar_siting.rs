//! Chooses where a new world's scars lie: one of each kind, on ground of the right shape, in a mild
//! climate, and if it can be near a village.

use super::grid::middle;
use super::scar::{Scar, ScarKind};
use super::site::Site;
use super::terrain::Land;
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use rayon::prelude::*;
use std::f32::consts::TAU;
use std::ops::Range;

const RADIUS_M: f32 = 115.0;
const LEAST_SPACING_M: f64 = 3000.0;
/// Places are tried on a grid of this many cells a side.
const SEARCH_SIDE: usize = 160;

/// A place that has room for a scar.
struct Candidate {
    at: DVec2,
    site: Site,
    level_m: f32,
    /// From its lowest ground to its highest.
    relief_m: f32,
    /// How far its middle stands above its mean.
    dome_m: f32,
    /// For any kind. The lowest is taken first.
    rank: f32,
}

pub(super) fn place_scars(land: &Land, dice: Dice) -> Vec<Scar> {
    let candidates: Vec<_> = (0..SEARCH_SIDE * SEARCH_SIDE)
        .into_par_iter()
        .filter_map(|cell| survey(land, cell, dice))
        .collect();
    let mut scars: Vec<Scar> = Vec::new();
    for kind in ScarKind::ALL {
        let is_apart = |candidate: &&Candidate| {
            scars
                .iter()
                .all(|scar| scar.middle.distance(candidate.at) > LEAST_SPACING_M)
        };
        let rank = |candidate: &Candidate| candidate.rank + candidate.misfit(kind);
        let best = candidates.iter().filter(is_apart);
        let best = best.min_by(|one, other| rank(one).total_cmp(&rank(other)));
        scars.extend(best.map(|best| Scar {
            kind,
            middle: best.at,
            radius_m: RADIUS_M,
            along: match kind {
                ScarKind::Dunes => land.climate.wind.toward(),
                _ => dice.offset(kind as u64).truncate().normalize_or(Vec2::X),
            },
            level_m: best.level_m,
        }));
    }
    scars
}

impl Candidate {
    /// What the shape and the setting of its ground add to its rank, for one kind.
    fn misfit(&self, kind: ScarKind) -> f32 {
        /// Each of these adds 1.
        const UNEVEN_FLAT_M: f32 = 2.0;
        const UNEVEN_GROUND_M: f32 = 8.0;
        const ALTITUDE_M: f32 = 60.0;
        const WANTING_DOME_M: f32 = 3.0;
        const RAIN_MM: f32 = 400.0;
        /// A quarry's floor must stay well above the sea.
        const LOWEST_QUARRY_M: f32 = 35.0;
        const HILL_DOME_M: f32 = 16.0;
        const HILL_RELIEF_M: f32 = 45.0;

        let Self { site, relief_m, .. } = *self;
        let unevenness = relief_m / UNEVEN_GROUND_M;
        match kind {
            ScarKind::Burn => unevenness / 2.0 - site.moisture().min(2.0),
            ScarKind::Quarry => unevenness + (LOWEST_QUARRY_M - self.level_m).max(0.0),
            ScarKind::SaltFlat => relief_m / UNEVEN_FLAT_M + site.rain_mm / RAIN_MM,
            ScarKind::Dunes => unevenness + self.level_m / ALTITUDE_M,
            ScarKind::Hill => {
                (self.dome_m - HILL_DOME_M).abs() / WANTING_DOME_M
                    + (relief_m - HILL_RELIEF_M).max(0.0) / UNEVEN_GROUND_M
            }
            ScarKind::Marsh => relief_m / UNEVEN_FLAT_M - site.wetness,
        }
    }
}

/// Tests the middle of a cell of the search, with the cheapest tests first.
fn survey(land: &Land, cell: usize, dice: Dice) -> Option<Candidate> {
    const LEAST_HEIGHT_M: f32 = 8.0;
    const LEAST_ABOVE_WATER_M: f32 = 4.0;
    /// Here the usual pioneers, nitrogen fixers and trees all thrive. It bears some way outside.
    const MILD_C: Range<f32> = 7.5..12.0;
    const MILD_RAIN_MM: Range<f32> = 750.0..1400.0;
    const BEARABLE_C: Range<f32> = 3.0..17.0;
    const RANK_PER_C: f32 = 3.0;
    const RANK_PER_MM: f32 = 0.025;
    const FROM_VILLAGE_M: Range<f32> = 450.0..2500.0;
    const RANK_PER_M: f32 = 0.001;
    const RINGS: [f32; 4] = [0.4, 0.8, 1.3, 1.8];
    const BEARINGS: u32 = 14;

    let at = middle(cell, SEARCH_SIDE);
    if land.atlas.height.linear(at) < LEAST_HEIGHT_M {
        return None;
    }
    let site = land.site_with(at, &land.spot(at), 0.0);
    let villages = land.atlas.villages.iter();
    let village_m = villages
        .map(|village| village.middle.distance(at) as f32)
        .reduce(f32::min);
    let village_m = village_m.unwrap_or(FROM_VILLAGE_M.end);
    if !BEARABLE_C.contains(&site.temperature) || village_m < FROM_VILLAGE_M.start {
        return None;
    }
    let mut heights = vec![site.height_m];
    for (ring, bearing) in RINGS
        .into_iter()
        .flat_map(|ring| (0..BEARINGS).map(move |n| (ring, n)))
    {
        let way = Vec2::from_angle(TAU * bearing as f32 / BEARINGS as f32);
        let spot = land.spot(at + (way * ring * RADIUS_M).as_dvec2());
        if spot.river.is_some() || spot.depth > -LEAST_ABOVE_WATER_M {
            return None;
        }
        heights.push(spot.ground);
    }
    let level_m = heights.iter().sum::<f32>() / heights.len() as f32;
    heights.sort_by(f32::total_cmp);
    let outside =
        |range: Range<f32>, value: f32| (value - value.clamp(range.start, range.end)).abs();
    Some(Candidate {
        at,
        site,
        level_m,
        relief_m: heights[heights.len() - 1] - heights[0],
        dome_m: site.height_m - level_m,
        rank: outside(MILD_C, site.temperature) * RANK_PER_C
            + outside(MILD_RAIN_MM, site.rain_mm) * RANK_PER_MM
            + outside(FROM_VILLAGE_M, village_m) * RANK_PER_M
            + dice.unit(cell as u64),
    })
}
