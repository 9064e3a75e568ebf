//! Where villages stand, and how each is laid out: a green, lanes that leave it, and houses with
//! gardens along them.

use super::Land;
use super::grid::middle;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use rayon::prelude::*;
use std::f32::consts::TAU;

const VILLAGES: usize = 16;
const APART_M: f64 = 5000.0;
/// Nothing of a village lies farther from its middle.
pub const RADIUS_M: f32 = 130.0;
pub const GREEN_M: f32 = 15.0;
const LANE_STEP_M: f32 = 8.5;
const SEARCH_SIDE: usize = 200;

/// A rectangle, in metres from the middle of its village.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub middle: Vec2,
    /// The way that its front faces.
    pub facing: Vec2,
    /// Along its front, and from front to back.
    pub half: Vec2,
}

#[derive(Clone, Debug)]
pub struct Village {
    pub middle: DVec2,
    pub houses: Vec<Footprint>,
    pub gardens: Vec<Footprint>,
    /// Each stretch's ends, and half its width.
    pub paths: Vec<(Vec2, Vec2, f32)>,
}

/// What people have done to a place, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settlement {
    /// Kept free of wild trees and shrubs.
    pub clearing: f32,
    /// Under a house or a path.
    pub trodden: f32,
    pub tilled: f32,
}

impl Footprint {
    /// `along` and `out` run from -1 to 1, with the front at 1.
    pub fn point(&self, along: f32, out: f32) -> Vec2 {
        self.middle + self.facing.perp() * along * self.half.x + self.facing * out * self.half.y
    }

    pub fn corners(&self) -> [Vec2; 4] {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(along, out)| self.point(along, out))
    }

    /// Negative inside.
    pub fn distance(&self, at: Vec2) -> f32 {
        let offset = at - self.middle;
        (Vec2::new(offset.dot(self.facing.perp()), offset.dot(self.facing)).abs() - self.half)
            .max_element()
    }
}

fn from_path(&(from, to, half_width): &(Vec2, Vec2, f32), at: Vec2) -> f32 {
    at.distance(from.lerp(
        to,
        ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
    )) - half_width
}

impl Village {
    /// The houses, and last the well.
    pub fn buildings(&self) -> impl Iterator<Item = Footprint> {
        let well = Footprint {
            middle: self.paths[2].0 * (1.0 - 4.5 / GREEN_M),
            facing: Vec2::X,
            half: Vec2::splat(0.9),
        };
        self.houses.iter().copied().chain([well])
    }

    pub fn settlement(&self, at: DVec2) -> Settlement {
        let at = (at - self.middle).as_vec2();
        let nearest = |footprints: &[Footprint]| {
            footprints
                .iter()
                .map(|footprint| footprint.distance(at))
                .fold(f32::MAX, f32::min)
        };
        let path = self
            .paths
            .iter()
            .map(|path| from_path(path, at))
            .fold(f32::MAX, f32::min);
        let (house, garden) = (nearest(&self.houses), nearest(&self.gardens));
        Settlement {
            clearing: smoothstep(42.0, 12.0, house.min(garden).min(path + 6.0))
                * smoothstep(RADIUS_M, RADIUS_M - 15.0, at.length()),
            trodden: smoothstep(1.2, -0.8, path.min(house - 0.5)),
            tilled: smoothstep(0.6, -0.8, garden),
        }
    }

    fn lay_out(land: &Land, middle: DVec2, to_water: Vec2, dice: Dice) -> Self {
        let mut village = Self {
            middle,
            houses: Vec::new(),
            gardens: Vec::new(),
            paths: Vec::new(),
        };
        let is_dry = |at: Vec2| land.spot(middle + at.as_dvec2()).depth < -0.6;
        let rim = |step: u32| Vec2::from_angle(TAU * step as f32 / 12.0).rotate(to_water) * GREEN_M;
        village
            .paths
            .extend((0..12).map(|step| (rim(step), rim(step + 1), 1.1)));
        let mut roadsides: Vec<_> = (0..12)
            .map(|step| (rim(step), rim(step).normalize()))
            .collect();
        for (lane, start) in [0, 4 + (dice.unit(0) * 2.0) as u32, 8]
            .into_iter()
            .enumerate()
        {
            let (mut at, mut way, dice) =
                (rim(start), rim(start).normalize(), dice.key(lane as u64));
            for step in 0..10 {
                way = Vec2::from_angle((dice.smooth(f64::from(step) / 3.0, 0.0) - 0.5) * 0.55)
                    .rotate(way);
                if !is_dry(at + way * LANE_STEP_M) {
                    break;
                }
                village.paths.push((
                    at,
                    at + way * LANE_STEP_M,
                    mix(1.3, 0.5, step as f32 / 10.0),
                ));
                at += way * LANE_STEP_M;
                roadsides.extend(
                    [(at, way.perp()), (at, -way.perp())]
                        .into_iter()
                        .filter(|_| step < 6),
                );
            }
        }
        roadsides.sort_by_key(|(at, _)| at.length() as u32 / 4);
        let wanted = 8 + (dice.unit(1) * 6.0) as usize;
        for (index, (kerb, aside)) in roadsides.into_iter().enumerate() {
            let dice = dice.key(100 + index as u64);
            let half = Vec2::new(mix(3.8, 6.2, dice.unit(0)), mix(2.7, 3.5, dice.unit(1)));
            let facing = Vec2::from_angle(dice.signed(2) * 0.2).rotate(-aside);
            let house = Footprint {
                middle: kerb + aside * (half.y + mix(4.0, 6.5, dice.unit(3))),
                facing,
                half,
            };
            if village.houses.len() == wanted || !village.has_room(land, &house, 2.4) {
                continue;
            }
            village.houses.push(house);
            village.paths.push((kerb, house.point(0.0, 1.0), 0.45));
            let half = Vec2::new(mix(2.6, 3.8, dice.unit(4)), mix(2.6, 4.2, dice.unit(5)));
            let (beside, behind) = (
                facing.perp() * (house.half.x + half.x + 2.0),
                facing * (house.half.y + half.y + 2.0),
            );
            let places = [beside * dice.signed(6).signum(), -behind].map(|step| Footprint {
                middle: house.middle + step,
                facing,
                half,
            });
            let garden = places
                .into_iter()
                .find(|garden| village.has_room(land, garden, 0.8));
            village.gardens.extend(garden);
        }
        village
    }

    /// Whether a footprint is dry, nearly level, and clear of all else by `gap`.
    fn has_room(&self, land: &Land, footprint: &Footprint, gap: f32) -> bool {
        let points = || {
            (0..25).map(|index| {
                footprint.point(
                    (index % 5) as f32 / 2.0 - 1.0,
                    (index / 5) as f32 / 2.0 - 1.0,
                )
            })
        };
        let spots = footprint
            .corners()
            .map(|corner| land.spot(self.middle + corner.as_dvec2()));
        spots
            .iter()
            .all(|spot| spot.depth < -0.8 && (spot.ground - spots[0].ground).abs() < 1.5)
            && points().all(|at| {
                self.houses
                    .iter()
                    .chain(&self.gardens)
                    .all(|other| other.distance(at) > gap)
                    && self.paths.iter().all(|path| from_path(path, at) > 0.8)
            })
    }
}

/// Founds villages on level, dry ground beside water, in the kinder climates.
pub(super) fn found(land: &Land, dice: Dice) -> Vec<Village> {
    let judge = |cell: usize| {
        let at = middle(cell, SEARCH_SIDE);
        if land.atlas.height.linear(at) < 3.0 || land.atlas.ruggedness.linear(at) > 0.0 {
            return None;
        }
        let site = land.site(at);
        if site.depth > -1.5 || site.slope > 0.1 || !(3.0..24.0).contains(&site.temperature) {
            return None;
        }
        let around = |metres: f64| {
            (0..12)
                .map(move |step| Vec2::from_angle(TAU * step as f32 / 12.0))
                .map(move |way| (way, land.spot(at + way.as_dvec2() * metres)))
        };
        let (to_water, _) = around(70.0)
            .chain(around(90.0))
            .chain(around(115.0))
            .find(|(_, spot)| spot.depth > 0.2)?;
        let is_level = around(40.0)
            .all(|(_, spot)| spot.depth < -1.0 && (spot.ground - site.height_m).abs() < 4.5);
        is_level.then(|| {
            (
                (site.temperature - 11.0).abs() * 0.04 + dice.unit(cell as u64),
                at,
                to_water,
            )
        })
    };
    let mut sites: Vec<_> = (0..SEARCH_SIDE * SEARCH_SIDE)
        .into_par_iter()
        .filter_map(judge)
        .collect();
    sites.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut villages: Vec<Village> = Vec::new();
    for (_, at, to_water) in sites {
        if villages.len() < VILLAGES
            && villages
                .iter()
                .all(|village| village.middle.distance(at) > APART_M)
        {
            let village = Village::lay_out(land, at, to_water, dice.cell(at.x as i32, at.y as i32));
            villages.extend((village.houses.len() >= 5).then_some(village));
        }
    }
    villages
}
