//! Finds a good view of each kind of country in any world: first the best sites, then the best
//! bearing from those, and last a spot with no stem in its face.

mod arrival;
mod sites;
mod views;

use super::flight::{EYE_M, surface};
use crate::ecology::{Plant, Tended, Wilds};
use crate::scene::Camera;
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Place {
    #[default]
    Spawn,
    Forest,
    Conifers,
    Meadow,
    River,
    Lake,
    Coast,
    Mountain,
    Desert,
    Savanna,
    Rainforest,
    Village,
    Vista,
}

/// How many of the best sites are judged by what can be seen from them.
const SHORTLIST: usize = 120;
const BEARINGS: u32 = 16;

fn near(value: f32, ideal: f32, width: f32) -> f32 {
    1.0 / (1.0 + ((value - ideal) / width).powi(2))
}

impl Place {
    pub fn camera(self, wilds: &Wilds) -> Camera {
        let mut sites: Vec<_> = self
            .candidates(&wilds.land)
            .into_par_iter()
            .map(|at| (self.site_score(wilds, at), at))
            .collect();
        sites.sort_by(|a, b| b.0.total_cmp(&a.0));
        sites.truncate(SHORTLIST);
        let views = sites.par_iter().flat_map_iter(|&(score, at)| {
            (0..BEARINGS).map(move |bearing| {
                let yaw = TAU * f64::from(bearing) / f64::from(BEARINGS);
                (
                    score * self.view_score(wilds, at, DVec2::from_angle(yaw)),
                    at,
                    yaw,
                )
            })
        });
        let mut views: Vec<_> = views.collect();
        if self == Self::Spawn {
            arrival::judge_by_plants(wilds, &mut views);
        }
        let Some((_, at, yaw)) = views.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Self::Meadow.camera(wilds);
        };
        let (height, pitch) = self.stance();
        let is_among_plants =
            height < 5.0 && !matches!(self, Self::River | Self::Village | Self::Spawn);
        let at = if self == Self::Desert {
            beside_plants(wilds, at, DVec2::from_angle(yaw))
        } else if is_among_plants {
            clear_of_plants(wilds, at, DVec2::from_angle(yaw))
        } else {
            at
        };
        Camera::new(
            DVec3::new(at.x, surface(&wilds.land, at) + height, at.y),
            yaw,
            pitch,
        )
    }

    /// The camera's height above the ground, and its pitch.
    fn stance(self) -> (f64, f64) {
        match self {
            Self::Vista => (90.0, -0.11),
            Self::Mountain => (32.0, 0.03),
            Self::Coast => (7.0, -0.07),
            Self::River => (3.0, -0.04),
            Self::Lake => (2.6, 0.0),
            Self::Village => (4.5, 0.0),
            Self::Forest | Self::Conifers | Self::Rainforest => (EYE_M, 0.1),
            _ => (EYE_M, 0.03),
        }
    }
}

/// Where plants stand far apart, a spot that has the tallest one around in the foreground.
fn beside_plants(wilds: &Wilds, at: DVec2, heading: DVec2) -> DVec2 {
    let tallest = Tended::new(0)
        .census(wilds, at, 70.0)
        .into_iter()
        .max_by(|a, b| a.height_m.total_cmp(&b.height_m));
    tallest.map_or(at, |plant| {
        plant.at - DVec2::from_angle(0.45).rotate(heading) * (4.0 + 2.0 * f64::from(plant.height_m))
    })
}

/// The spot near `at` that has the fewest stems in its face.
fn clear_of_plants(wilds: &Wilds, at: DVec2, heading: DVec2) -> DVec2 {
    let plants = Tended::new(0).census(wilds, at, 42.0);
    let is_dry = |spot: DVec2| wilds.land.spot(spot).depth < 0.0;
    let clutter = |spot: DVec2| -> f64 {
        let in_the_way = |plant: &Plant| {
            // Young trees and shrubs have their leaves at eye height.
            let (offset, bulk) = (
                plant.at - spot,
                match plant.height_m {
                    ..1.2 => 0.1,
                    ..11.0 => 6.0,
                    _ => 1.0,
                },
            );
            let ahead = offset.normalize_or_zero().dot(heading).max(0.0);
            bulk * (0.3 + 3.0 * ahead * ahead) / (offset.length_squared() + 0.1).powf(1.25)
        };
        plants.iter().map(in_the_way).sum()
    };
    let spots = (0..225)
        .map(|index| at + DVec2::new(f64::from(index % 15 - 7), f64::from(index / 15 - 7)) * 1.8);
    let is_wooded = |spot: DVec2| wilds.canopy(spot, &wilds.land.site(spot), 0).cover > 0.35;
    let judged = spots
        .filter(|&spot| is_dry(spot) == is_dry(at) && is_wooded(spot) == is_wooded(at))
        .map(|spot| (clutter(spot), spot));
    judged
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(at, |(_, spot)| spot)
}
