//! Which way to look from a site. A list of metres says where along the bearing a thing is sampled.

use super::place::Place;
use super::score::{Ideal, Ramp};
use super::sightline::{SIDE_RAD, Sightline};
use crate::ecology::Wilds;
use crate::land::village::Village;
use glam::{DVec2, Vec2};

/// How many are tried from each site.
pub const BEARINGS: u32 = 16;

/// The morning sun is in the south-east.
const TO_SUN: DVec2 = DVec2::new(-0.55, 0.83);
/// As cosines of the angle to the sun. Side light shows form best, and back light makes leaves
/// glow.
const SIDE_LIGHT: Ideal = Ideal(-0.15, 0.9);
const BACK_LIGHT: Ideal = Ideal(0.65, 0.9);
/// Lets the sites' own scores decide where no view is any good.
const VIEW_FLOOR: f32 = 1e-12;

pub struct View {
    pub score: f32,
    pub at: DVec2,
    pub yaw: f64,
}

impl Place {
    pub(super) fn view_score(self, wilds: &Wilds, at: DVec2, heading: DVec2) -> f32 {
        let sight = Sightline::new(wilds, at, heading, self.stance().height_m as f32);
        let is_wood = matches!(self, Self::Forest | Self::Conifers | Self::Rainforest);
        let light = if is_wood { BACK_LIGHT } else { SIDE_LIGHT };
        let view = match self {
            Self::Forest | Self::Conifers | Self::Rainforest => forest(&sight),
            Self::Spawn => spawn(&sight),
            Self::Meadow => meadow(&sight),
            Self::Desert | Self::Savanna => dry_plain(&sight),
            Self::River => river(&sight),
            Self::Lake => lake(&sight),
            Self::Coast => coast(&sight),
            Self::Village => {
                let near = wilds.land.village_near(at, 0.0);
                near.map_or(0.0, |near| village(&sight, near, at, heading))
            }
            Self::Mountain => mountain(&sight),
            Self::Vista => vista(&sight),
        };
        VIEW_FLOOR + light.score(heading.dot(TO_SUN) as f32) * view
    }
}

/// The benchmark flies on from here, and must stay over wooded land.
fn forest(sight: &Sightline) -> f32 {
    const OLD_GROWTH_M: &[f64] = &[15.0, 30.0, 45.0, 60.0, 100.0];
    const WOOD_M: &[f64] = &[200.0, 400.0, 700.0, 1200.0, 1900.0, 3000.0];
    const LAND_M: [f64; 2] = [2500.0, 5000.0];
    const LAND_HEIGHT_M: Ramp = Ramp(0.0, 10.0);
    let [near, far] = LAND_M.map(|metres| sight.ground(metres));
    sight.old_growth(OLD_GROWTH_M).powi(3)
        * sight.wood(WOOD_M).powi(2)
        * LAND_HEIGHT_M.score(near.min(far))
}

/// Open ground, and water just ahead.
fn spawn(sight: &Sightline) -> f32 {
    const OPEN_M: &[f64] = &[25.0, 50.0, 80.0];
    // Above 1, so that a closed wood is not ruled out.
    const ALL_OPEN: f32 = 1.01;
    const WATER_M: &[f64] = &[14.0, 18.0, 22.0, 27.0, 33.0, 40.0, 48.0];
    const WATER_FLOOR: f32 = 0.02;
    const PEAKS_FLOOR: f32 = 0.3;
    const RISE_LIMIT: f32 = 0.06;
    (ALL_OPEN - sight.wood(OPEN_M))
        * (WATER_FLOOR + sight.water(WATER_M))
        * (PEAKS_FLOOR + sight.peaks())
        * sight.unblocked(RISE_LIMIT)
}

/// Open ground, with a wood beyond it.
fn meadow(sight: &Sightline) -> f32 {
    const OPEN_M: &[f64] = &[15.0, 40.0, 80.0];
    const WOOD_M: &[f64] = &[160.0, 250.0];
    const WOOD_FLOOR: f32 = 0.05;
    const PEAKS_FLOOR: f32 = 0.4;
    const RISE_LIMIT: f32 = 0.04;
    (1.0 - sight.wood(OPEN_M))
        * (WOOD_FLOOR + sight.wood(WOOD_M))
        * (PEAKS_FLOOR + sight.peaks())
        * sight.unblocked(RISE_LIMIT)
}

/// A long view inland.
fn dry_plain(sight: &Sightline) -> f32 {
    const PEAKS_FLOOR: f32 = 0.3;
    const RISE_LIMIT: f32 = 0.03;
    const LAND_M: f64 = 1500.0;
    const LAND_HEIGHT_M: Ramp = Ramp(-5.0, 5.0);
    (PEAKS_FLOOR + sight.peaks())
        * sight.unblocked(RISE_LIMIT)
        * LAND_HEIGHT_M.score(sight.ground(LAND_M))
}

/// Along the water, between half-wooded banks.
fn river(sight: &Sightline) -> f32 {
    const WATER_M: &[f64] = &[10.0, 20.0, 32.0, 45.0, 60.0, 80.0];
    const BANKS_M: &[f64] = &[40.0, 110.0];
    const BANKS_COVER: Ideal = Ideal(0.45, 0.4);
    const PEAKS_FLOOR: f32 = 0.3;
    const RISE_LIMIT: f32 = 0.06;
    sight.water(WATER_M).powi(3)
        * BANKS_COVER.score(sight.across(|sight| sight.wood(BANKS_M)))
        * (PEAKS_FLOOR + sight.peaks())
        * sight.unblocked(RISE_LIMIT)
}

/// Over wide water, to a wooded shore.
fn lake(sight: &Sightline) -> f32 {
    const WATER_M: &[f64] = &[40.0, 120.0, 250.0];
    const WOOD_M: &[f64] = &[450.0, 700.0, 1000.0];
    const WOOD_FLOOR: f32 = 0.1;
    const PEAKS_FLOOR: f32 = 0.1;
    const RISE_LIMIT: f32 = 0.1;
    sight.across(|sight| sight.water(WATER_M)).powi(2)
        * (WOOD_FLOOR + sight.wood(WOOD_M))
        * (PEAKS_FLOOR + sight.peaks())
        * sight.unblocked(RISE_LIMIT)
}

/// Along the shore, with the sea at one hand and trees at the other.
fn coast(sight: &Sightline) -> f32 {
    const SEA_ASIDE_M: &[f64] = &[50.0, 150.0, 400.0];
    const SEA_AHEAD_M: &[f64] = &[100.0, 250.0];
    const SEA_AHEAD_FLOOR: f32 = 0.3;
    const WOOD_M: &[f64] = &[60.0, 150.0];
    const WOOD_FLOOR: f32 = 0.2;
    const PEAKS_FLOOR: f32 = 0.2;
    let right = sight.turned(SIDE_RAD);
    let left = sight.turned(-SIDE_RAD);
    let wood = right.wood(WOOD_M) + left.wood(WOOD_M);
    (right.water(SEA_ASIDE_M) - left.water(SEA_ASIDE_M)).abs()
        * (SEA_AHEAD_FLOOR + sight.water(SEA_AHEAD_M))
        * (PEAKS_FLOOR + sight.peaks())
        * (WOOD_FLOOR + wood)
}

/// Toward the green, with many houses in the picture and none in the way.
fn village(sight: &Sightline, village: &Village, at: DVec2, heading: DVec2) -> f32 {
    const HOUSE_COSINE: Ramp = Ramp(0.7, 0.85);
    const GREEN_COSINE: Ramp = Ramp(0.8, 1.0);
    const GREEN_DISTANCE_M: Ideal = Ideal(45.0, 45.0);
    const BLOCKING_M: f32 = 17.0;
    const BLOCKING_COSINE: f32 = 0.3;
    const BLOCKING_WEIGHT: f32 = 3.0;
    const PEAKS_FLOOR: f32 = 0.6;
    // Of the angle between the heading and a point, which is given from the village's middle.
    let cosine = |point: Vec2| {
        (village.middle + point.as_dvec2() - at)
            .normalize()
            .dot(heading) as f32
    };
    let viewpoint = (at - village.middle).as_vec2();
    let in_picture: f32 = village
        .houses
        .iter()
        .map(|house| HOUSE_COSINE.score(cosine(house.middle)))
        .sum();
    let blocking = village
        .houses
        .iter()
        .filter(|house| {
            house.distance(viewpoint) < BLOCKING_M && cosine(house.middle) > BLOCKING_COSINE
        })
        .count();
    in_picture / (1.0 + BLOCKING_WEIGHT * blocking as f32)
        * GREEN_DISTANCE_M.score(viewpoint.length())
        * GREEN_COSINE.score(cosine(Vec2::ZERO))
        * (PEAKS_FLOOR + sight.peaks())
}

/// Turf and the last trees lie in front of the summits, with no wall at either hand.
fn mountain(sight: &Sightline) -> f32 {
    const SUMMITS_M: &[f64] = &[900.0, 1200.0, 1700.0, 2300.0, 3000.0, 4000.0];
    const SUMMITS_RISE: Ideal = Ideal(0.27, 0.05);
    const FOREGROUND_RAD: [f64; 3] = [-0.65, 0.0, 0.65];
    const FOREGROUND_M: &[f64] = &[25.0, 50.0, 90.0, 150.0, 250.0, 400.0];
    const FOREGROUND_RISE: Ideal = Ideal(-0.16, 0.14);
    let summits = SUMMITS_RISE.score(sight.across(|sight| sight.rise(SUMMITS_M)));
    let foreground =
        FOREGROUND_RAD.map(|angle| FOREGROUND_RISE.score(sight.turned(angle).rise(FOREGROUND_M)));
    summits.powi(2) * foreground.iter().product::<f32>() * sight.clear_of_crags()
}

/// Ground that falls away across the whole picture, to ridge behind ridge.
fn vista(sight: &Sightline) -> f32 {
    const OPEN_RAD: [f64; 5] = [-0.75, -0.35, 0.0, 0.35, 0.75];
    const RISE_LIMIT: f32 = -0.16;
    const PEAKS_FLOOR: f32 = 0.15;
    const WOOD_M: &[f64] = &[800.0, 1600.0, 3000.0, 5000.0];
    const WOOD_FLOOR: f32 = 0.05;
    let open = OPEN_RAD.map(|angle| sight.turned(angle).unblocked(RISE_LIMIT));
    open.iter().product::<f32>()
        * sight.across(Sightline::ridges).powi(2)
        * (PEAKS_FLOOR + sight.across(Sightline::peaks))
        * (WOOD_FLOOR + sight.wood(WOOD_M))
}
