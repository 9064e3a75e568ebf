//! Chooses where villages stand: on level, dry ground beside water, in the kinder climates.

use super::grid::middle;
use super::kind::LandKind;
use super::site::Spot;
use super::terrain::Land;
use super::village::Village;
use super::village_layout::lay_out;
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use rayon::prelude::*;
use std::f32::consts::TAU;
use std::ops::Range;

const MOST_VILLAGES: usize = 16;
const LEAST_SPACING_M: f64 = 5000.0;
/// A place with room for fewer is given up.
const LEAST_HOUSES: usize = 5;
/// Places are tried on a grid of this many cells a side.
const SEARCH_SIDE: usize = 200;

/// A place where a village could stand.
struct Candidate {
    at: DVec2,
    to_water: Vec2,
    /// The lowest is settled first.
    rank: f32,
}

pub(super) fn found_villages(land: &Land, dice: Dice) -> Vec<Village> {
    let mut candidates: Vec<_> = (0..SEARCH_SIDE * SEARCH_SIDE)
        .into_par_iter()
        .filter_map(|cell| survey(land, cell, dice))
        .collect();
    candidates.sort_by(|one, other| one.rank.total_cmp(&other.rank));

    let mut villages: Vec<Village> = Vec::new();
    for Candidate { at, to_water, .. } in candidates {
        if villages.len() == MOST_VILLAGES {
            break;
        }
        if villages
            .iter()
            .all(|village| village.middle.distance(at) > LEAST_SPACING_M)
        {
            let village = lay_out(land, at, to_water, dice.cell(at.x as i32, at.y as i32));
            if village.houses.len() >= LEAST_HOUSES {
                villages.push(Village {
                    number: villages.len(),
                    ..village
                });
            }
        }
    }
    villages
}

/// Tests the middle of a cell of the search, with the cheapest tests first.
fn survey(land: &Land, cell: usize, dice: Dice) -> Option<Candidate> {
    const LEAST_HEIGHT_M: f32 = 3.0;
    const LEAST_ABOVE_WATER_M: f32 = 1.5;
    const STEEPEST_SLOPE: f32 = 0.1;
    // Yearly means.
    const HABITABLE_C: Range<f32> = 3.0..24.0;
    /// On other lands than the continent, people have less choice, and bear more heat.
    const BEARABLE_C: Range<f32> = 3.0..29.0;
    const BEST_C: f32 = 11.0;
    /// What each degree from the best adds to the rank, beside a roll from 0 to 1.
    const RANK_PER_C: f32 = 0.04;

    let at = middle(cell, SEARCH_SIDE);
    if land.atlas.height.linear(at) < LEAST_HEIGHT_M || land.atlas.ruggedness.linear(at) > 0.0 {
        return None;
    }
    let site = land.site(at);
    let is_continent = land.atlas.kind == LandKind::Continent;
    let climates = if is_continent {
        HABITABLE_C
    } else {
        BEARABLE_C
    };
    if site.depth > -LEAST_ABOVE_WATER_M
        || site.slope > STEEPEST_SLOPE
        || !climates.contains(&site.temperature)
    {
        return None;
    }
    let to_water = direction_to_water(land, at)?;
    if !is_dry_and_level_around(land, at, site.height_m) {
        return None;
    }
    let rank = (site.temperature - BEST_C).abs() * RANK_PER_C + dice.unit(cell as u64);
    Some(Candidate { at, to_water, rank })
}

/// The way to open water, if there is some within a short walk.
fn direction_to_water(land: &Land, at: DVec2) -> Option<Vec2> {
    const SEARCH_RADII_M: [f64; 3] = [70.0, 90.0, 115.0];
    const LEAST_DEPTH_M: f32 = 0.2;

    SEARCH_RADII_M
        .into_iter()
        .flat_map(|radius| ring(land, at, radius))
        .find(|(_, spot)| spot.depth > LEAST_DEPTH_M)
        .map(|(direction, _)| direction)
}

fn is_dry_and_level_around(land: &Land, at: DVec2, height_m: f32) -> bool {
    const RADIUS_M: f64 = 40.0;
    const LEAST_ABOVE_WATER_M: f32 = 1.0;
    const MOST_RISE_M: f32 = 4.5;

    ring(land, at, RADIUS_M).all(|(_, spot)| {
        spot.depth < -LEAST_ABOVE_WATER_M && (spot.ground - height_m).abs() < MOST_RISE_M
    })
}

/// Directions all round a place, each with the spot that lies `radius` away in it.
fn ring(land: &Land, at: DVec2, radius: f64) -> impl Iterator<Item = (Vec2, Spot)> {
    const DIRECTIONS: u32 = 12;

    (0..DIRECTIONS).map(move |step| {
        let direction = Vec2::from_angle(TAU * step as f32 / DIRECTIONS as f32);
        (direction, land.spot(at + direction.as_dvec2() * radius))
    })
}
