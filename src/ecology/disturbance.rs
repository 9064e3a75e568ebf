//! Storms and floods. Time is cut into epochs, and each epoch cuts the land into irregular
//! areas of its own, each of which is struck once. The areas are the Voronoi cells of a jittered
//! grid, with their edges warped by noise. The great ones of `calamities.rs` come on top of these.

use super::calamities::{self, Cause};
use crate::land::Land;
use crate::land::ages::Ages;
use glam::{DVec2, IVec2, Vec2};

const EPOCH_DICE: u64 = 20;
const WARP_X_DICE: u64 = 24;
const WARP_Z_DICE: u64 = 25;

/// The width of an area.
const AREA_M: f64 = 75.0;
/// The range over which an area's middle strays from the grid, in areas.
const JITTER: f32 = 0.6;
/// How far noise moves the areas' edges, and the width of its bumps.
const WARP_M: f64 = 45.0;
const WARP_WAVELENGTH_M: f64 = 43.0;
/// In areas. It keeps the coordinates positive, so that a cast rounds them down.
const GRID_MARGIN: f64 = 8.0;

/// The return interval. Where trees stand far apart, little carries from one to the next.
const WOODED_EPOCH_YEARS: i32 = 210;
const OPEN_EPOCH_YEARS: i32 = 420;
/// Land that is no more wooded than this is open.
const OPEN_WOODED: f32 = 0.2;
/// One disturbance in this many is a flood, and the rest are storms.
const FLOOD_ONE_IN: u64 = 4;
/// How long the dead stay.
pub(super) const DEAD_YEARS: i32 = 32;
/// No wild patch is replayed from farther back than this.
pub(super) const LONGEST_REPLAY_YEARS: i32 = 2 * OPEN_EPOCH_YEARS + DEAD_YEARS;

/// The schedule at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Schedule {
    /// Warped, and in areas.
    at: DVec2,
    epoch_years: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Disturbance {
    pub year: i32,
    pub cause: Cause,
    /// Whether it is a great fire or storm.
    pub is_great: bool,
}

impl From<calamities::Calamity> for Disturbance {
    fn from(calamity: calamities::Calamity) -> Self {
        Self {
            year: calamity.year,
            cause: calamity.cause,
            is_great: true,
        }
    }
}

impl Schedule {
    pub fn new(land: &Land, at: DVec2, wooded: f32) -> Self {
        let noise = |key: u64| {
            let dice = land.dice.key(key);
            f64::from(dice.smooth(at.x / WARP_WAVELENGTH_M, at.y / WARP_WAVELENGTH_M))
        };
        let warp = DVec2::new(noise(WARP_X_DICE), noise(WARP_Z_DICE)) * WARP_M;
        Self {
            at: (at + warp) / AREA_M,
            epoch_years: if wooded > OPEN_WOODED {
                WOODED_EPOCH_YEARS
            } else {
                OPEN_EPOCH_YEARS
            },
        }
    }

    /// The last one in or before `year`.
    pub fn last(&self, land: &Land, ages: Ages, year: i32) -> Disturbance {
        let epoch = year.div_euclid(self.epoch_years);
        let mut found = self.in_epoch(land, epoch);
        if found.year > year {
            found = self.in_epoch(land, epoch - 1);
        }
        let mut since = calamities::at(land, ages, self.at * AREA_M, found.year..year + 1);
        since.next_back().map_or(found, Disturbance::from)
    }

    /// The first one after `year`.
    pub fn next(&self, land: &Land, ages: Ages, year: i32) -> Disturbance {
        let epoch = year.div_euclid(self.epoch_years);
        let mut found = self.in_epoch(land, epoch);
        if found.year <= year {
            found = self.in_epoch(land, epoch + 1);
        }
        let mut until = calamities::at(land, ages, self.at * AREA_M, year + 1..found.year + 1);
        until.next().map_or(found, Disturbance::from)
    }

    fn in_epoch(&self, land: &Land, epoch: i32) -> Disturbance {
        // The roll's lowest two bytes have placed the area. The rest say when, and what.
        let roll = self.area_roll(land, epoch);
        let years_in = (roll >> 32) % self.epoch_years as u64;
        Disturbance {
            year: epoch * self.epoch_years + years_in as i32,
            cause: match (roll >> 16) % FLOOD_ONE_IN {
                0 => Cause::Flood,
                _ => Cause::Storm,
            },
            is_great: false,
        }
    }

    /// The roll of the area that this place lies in during an epoch.
    #[inline]
    fn area_roll(&self, land: &Land, epoch: i32) -> u64 {
        let dice = land.dice.key(EPOCH_DICE).key(epoch as u64);
        let epoch_shift = dice.offset(0).truncate().as_dvec2();
        let at = self.at + GRID_MARGIN + epoch_shift;
        let cell = at.as_ivec2();
        let within = (at - cell.as_dvec2()).as_vec2();
        let distance_and_roll = |corner: IVec2| {
            let roll = dice.cell(cell.x + corner.x, cell.y + corner.y).0;
            let [x, z, ..] = roll.to_le_bytes().map(|lot| f32::from(lot) / 255.0 - 0.5);
            let from_middle = within - corner.as_vec2() - Vec2::new(x, z) * JITTER;
            // Positive floats are in the order of their bits.
            (from_middle.length_squared().to_bits(), roll)
        };
        let (_, roll) = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(distance_and_roll)
            .into_iter()
            .min()
            .expect("a cell has corners");
        roll
    }
}
