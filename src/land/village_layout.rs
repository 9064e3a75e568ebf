//! Lays a village out: a green, lanes that leave it, and houses with gardens along them.

use super::footprint::Footprint;
use super::site::Spot;
use super::terrain::Land;
use super::village::{GREEN_RADIUS_M, Village, path_distance};
use crate::curve::between;
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// The path around the green has this many straight stretches.
const GREEN_SIDES: u32 = 12;

/// A place beside a path, where a house may stand.
#[derive(Clone, Copy)]
struct Frontage {
    /// On the path.
    at: Vec2,
    /// The way from the path to the house.
    outward: Vec2,
}

/// A village while it is laid out. Places are in metres from its middle.
struct Layout<'a> {
    land: &'a Land,
    village: Village,
    frontages: Vec<Frontage>,
}

/// The first lane sets out along `to_water`.
pub(super) fn lay_out(land: &Land, middle: DVec2, to_water: Vec2, dice: Dice) -> Village {
    /// The corners of the green that lanes leave by. The second lane may take the next one.
    const LANE_CORNERS: [u32; 3] = [0, 4, 8];
    /// A village seeks room for at least this many houses, and for fewer than that plus the range.
    const LEAST_HOUSES_WANTED: usize = 8;
    const HOUSES_WANTED_RANGE: f32 = 6.0;
    /// Houses are built from the middle outward, in rings of this width.
    const RING_M: u32 = 4;
    /// A house's dice have this key plus the number of its frontage. Lanes have the first keys.
    const HOUSE_KEY: u64 = 100;

    let mut layout = Layout {
        land,
        village: Village {
            number: 0,
            middle,
            houses: Vec::new(),
            gardens: Vec::new(),
            paths: Vec::new(),
            fields: Vec::new(),
        },
        frontages: Vec::new(),
    };
    layout.add_green(to_water);

    let mut lane_corners = LANE_CORNERS;
    lane_corners[1] += (dice.unit(0) * 2.0) as u32;
    for (lane, corner) in lane_corners.into_iter().enumerate() {
        layout.add_lane(green_corner(corner, to_water), dice.key(lane as u64));
    }

    let mut frontages = std::mem::take(&mut layout.frontages);
    frontages.sort_by_key(|frontage| frontage.at.length() as u32 / RING_M);
    let houses_wanted = LEAST_HOUSES_WANTED + (dice.unit(1) * HOUSES_WANTED_RANGE) as usize;
    for (index, frontage) in frontages.into_iter().enumerate() {
        if layout.village.houses.len() == houses_wanted {
            break;
        }
        layout.try_house(frontage, dice.key(HOUSE_KEY + index as u64));
    }
    layout.village
}

fn green_corner(corner: u32, to_water: Vec2) -> Vec2 {
    Vec2::from_angle(TAU * corner as f32 / GREEN_SIDES as f32).rotate(to_water) * GREEN_RADIUS_M
}

impl Layout<'_> {
    fn spot(&self, at: Vec2) -> Spot {
        self.land.spot(self.village.middle + at.as_dvec2())
    }

    fn add_green(&mut self, to_water: Vec2) {
        const PATH_HALF_WIDTH_M: f32 = 1.1;

        for corner in 0..GREEN_SIDES {
            let at = green_corner(corner, to_water);
            let next = green_corner(corner + 1, to_water);
            self.village.paths.push((at, next, PATH_HALF_WIDTH_M));
            self.frontages.push(Frontage {
                at,
                outward: at.normalize(),
            });
        }
    }

    /// A lane wanders away from the green and narrows, until it peters out or comes to water.
    fn add_lane(&mut self, start: Vec2, dice: Dice) {
        const STEPS: u32 = 10;
        const STEP_M: f32 = 8.5;
        /// Houses stand only along this many of the steps.
        const BUILT_STEPS: u32 = 6;
        /// At the green, and at the far end.
        const HALF_WIDTH_M: [f32; 2] = [1.3, 0.5];
        /// About how many steps a bend lasts.
        const BEND_STEPS: f64 = 3.0;
        /// From the sharpest turn one way in a step to the sharpest the other way.
        const TURN_RANGE_RAD: f32 = 0.55;
        const LEAST_ABOVE_WATER_M: f32 = 0.6;

        let mut at = start;
        let mut heading = start.normalize();
        for step in 0..STEPS {
            let turn = (dice.smooth(f64::from(step) / BEND_STEPS, 0.0) - 0.5) * TURN_RANGE_RAD;
            heading = Vec2::from_angle(turn).rotate(heading);
            let next = at + heading * STEP_M;
            let is_dry = self.spot(next).depth < -LEAST_ABOVE_WATER_M;
            if !is_dry {
                break;
            }
            let half_width = between(HALF_WIDTH_M, step as f32 / STEPS as f32);
            self.village.paths.push((at, next, half_width));
            at = next;
            if step < BUILT_STEPS {
                for outward in [heading.perp(), -heading.perp()] {
                    self.frontages.push(Frontage { at, outward });
                }
            }
        }
    }

    /// Builds a house that faces the path, with a footpath to its door, if there is room.
    fn try_house(&mut self, frontage: Frontage, dice: Dice) {
        const HALF_FRONT_M: [f32; 2] = [3.8, 6.2];
        const HALF_DEPTH_M: [f32; 2] = [2.7, 3.5];
        /// The most that a house is turned from square with the path.
        const MOST_SKEW_RAD: f32 = 0.2;
        /// From the middle of the path to the front wall.
        const SETBACK_M: [f32; 2] = [4.0, 6.5];
        const CLEARANCE_M: f32 = 2.4;
        const FOOTPATH_HALF_WIDTH_M: f32 = 0.45;

        let half = Vec2::new(
            between(HALF_FRONT_M, dice.unit(0)),
            between(HALF_DEPTH_M, dice.unit(1)),
        );
        let skew = dice.signed(2) * MOST_SKEW_RAD;
        let setback = between(SETBACK_M, dice.unit(3));
        let house = Footprint {
            middle: frontage.at + frontage.outward * (half.y + setback),
            facing: Vec2::from_angle(skew).rotate(-frontage.outward),
            half,
        };
        if self.has_room(&house, CLEARANCE_M) {
            let door = house.point(0.0, 1.0);
            self.village.houses.push(house);
            self.village
                .paths
                .push((frontage.at, door, FOOTPATH_HALF_WIDTH_M));
            self.try_garden(&house, dice);
        }
    }

    /// Puts a garden beside a house, or else behind it, if there is room. The dice are the house's.
    fn try_garden(&mut self, house: &Footprint, dice: Dice) {
        const HALF_FRONT_M: [f32; 2] = [2.6, 3.8];
        const HALF_DEPTH_M: [f32; 2] = [2.6, 4.2];
        const FROM_HOUSE_M: f32 = 2.0;
        const CLEARANCE_M: f32 = 0.8;

        let half = Vec2::new(
            between(HALF_FRONT_M, dice.unit(4)),
            between(HALF_DEPTH_M, dice.unit(5)),
        );
        let side = dice.signed(6).signum();
        let beside = house.facing.perp() * (house.half.x + half.x + FROM_HOUSE_M) * side;
        let behind = -(house.facing * (house.half.y + half.y + FROM_HOUSE_M));
        for offset in [beside, behind] {
            let garden = Footprint {
                middle: house.middle + offset,
                facing: house.facing,
                half,
            };
            if self.has_room(&garden, CLEARANCE_M) {
                self.village.gardens.push(garden);
                return;
            }
        }
    }

    fn has_room(&self, footprint: &Footprint, clearance: f32) -> bool {
        self.is_dry_and_level(footprint) && self.is_clear(footprint, clearance)
    }

    fn is_dry_and_level(&self, footprint: &Footprint) -> bool {
        const LEAST_ABOVE_WATER_M: f32 = 0.8;
        /// The most that a corner may be above or under the first.
        const MOST_RISE_M: f32 = 1.5;

        let spots = footprint.corners().map(|corner| self.spot(corner));
        spots.iter().all(|spot| {
            spot.depth < -LEAST_ABOVE_WATER_M && (spot.ground - spots[0].ground).abs() < MOST_RISE_M
        })
    }

    /// Whether a footprint keeps off the paths, and `clearance` from all houses and gardens.
    fn is_clear(&self, footprint: &Footprint, clearance: f32) -> bool {
        /// It is tested at a grid of this many points a side.
        const SAMPLES: u32 = 5;
        const PATH_CLEARANCE_M: f32 = 0.8;

        let village = &self.village;
        let coordinate = |sample: u32| sample as f32 * 2.0 / (SAMPLES - 1) as f32 - 1.0;
        (0..SAMPLES * SAMPLES).all(|index| {
            let at = footprint.point(coordinate(index % SAMPLES), coordinate(index / SAMPLES));
            let mut others = village.houses.iter().chain(&village.gardens);
            others.all(|other| other.distance(at) > clearance)
                && village
                    .paths
                    .iter()
                    .all(|path| path_distance(path, at) > PATH_CLEARANCE_M)
        })
    }
}
