//! Moves a camera a few steps, for the sake of the plants just in front of it.

use crate::ecology::{Plant, Tended, Wilds};
use glam::DVec2;

/// Where plants stand far apart, a spot that has the tallest one around in the foreground.
pub fn beside_plants(wilds: &Wilds, at: DVec2, heading: DVec2) -> DVec2 {
    const SEARCH_M: f64 = 70.0;
    const OFF_CENTRE_RAD: f64 = 0.45;
    const STAND_BACK_M: f64 = 4.0;
    const STAND_BACK_HEIGHTS: f64 = 2.0;
    let tallest = Tended::new(0)
        .census(wilds, at, SEARCH_M)
        .into_iter()
        .max_by(|one, other| one.height_m.total_cmp(&other.height_m));
    tallest.map_or(at, |plant| {
        let distance = STAND_BACK_M + STAND_BACK_HEIGHTS * f64::from(plant.height_m);
        plant.at - DVec2::from_angle(OFF_CENTRE_RAD).rotate(heading) * distance
    })
}

/// The spots that are tried lie on a square grid.
const GRID_SIDE: i32 = 15;
const GRID_STEP_M: f64 = 1.8;
/// Plants count as clutter this far from the middle of the grid.
const CLUTTER_M: f64 = 42.0;
const WOODED_COVER: f32 = 0.35;

/// The spot near `at`, on the same kind of ground, that has the fewest stems in its face.
pub fn clear_of_plants(wilds: &Wilds, at: DVec2, heading: DVec2) -> DVec2 {
    let plants = Tended::new(0).census(wilds, at, CLUTTER_M);
    let is_dry = |spot: DVec2| wilds.land.spot(spot).depth < 0.0;
    let is_wooded =
        |spot: DVec2| wilds.canopy(spot, &wilds.land.site(spot), 0).cover > WOODED_COVER;
    let clutter_at = |spot: DVec2| -> f64 {
        plants
            .iter()
            .map(|plant| clutter(plant, spot, heading))
            .sum()
    };
    let spots = (0..GRID_SIDE * GRID_SIDE).map(|index| {
        let x = index % GRID_SIDE - GRID_SIDE / 2;
        let y = index / GRID_SIDE - GRID_SIDE / 2;
        at + DVec2::new(f64::from(x), f64::from(y)) * GRID_STEP_M
    });
    spots
        .filter(|&spot| is_dry(spot) == is_dry(at) && is_wooded(spot) == is_wooded(at))
        .map(|spot| (clutter_at(spot), spot))
        .min_by(|(one, _), (other, _)| one.total_cmp(other))
        .map_or(at, |(_, spot)| spot)
}

/// Young trees and shrubs, between these heights, have their leaves at eye height.
const BELOW_EYE_M: f32 = 1.2;
const ABOVE_EYE_M: f32 = 11.0;
/// Against a tall tree's bare trunk, at 1.
const LOW_PLANT_BULK: f64 = 0.1;
const LEAFY_BULK: f64 = 6.0;
/// What a plant counts for on any side, and how much more straight ahead.
const ANY_SIDE_WEIGHT: f64 = 0.3;
const AHEAD_WEIGHT: f64 = 3.0;
/// Clutter falls off with this power of the squared distance, which is kept from reaching zero.
const FALLOFF_POWER: f64 = 1.25;
const FALLOFF_BIAS_M2: f64 = 0.1;

/// How much a plant is in the way of a camera.
fn clutter(plant: &Plant, spot: DVec2, heading: DVec2) -> f64 {
    let offset = plant.at - spot;
    let bulk = match plant.height_m {
        ..BELOW_EYE_M => LOW_PLANT_BULK,
        ..ABOVE_EYE_M => LEAFY_BULK,
        _ => 1.0,
    };
    let ahead = offset.normalize_or_zero().dot(heading).max(0.0);
    let falloff = (offset.length_squared() + FALLOFF_BIAS_M2).powf(FALLOFF_POWER);
    bulk * (ANY_SIDE_WEIGHT + AHEAD_WEIGHT * ahead * ahead) / falloff
}
