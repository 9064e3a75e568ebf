//! Great fires and storms, which lay a wood low over tens of hectares. Time is cut into epochs,
//! and each epoch cuts the land into squares of its own, each of which may be struck once.

use crate::curve::{between, ramp};
use crate::dice::Dice;
use crate::land::ages::Ages;
use crate::land::{Land, Site, WORLD_M};
use glam::{DVec2, IVec2, Vec2};
use std::f32::consts::PI;
use std::ops::Range;

const CALAMITY_DICE: u64 = 26;
const EPOCH_YEARS: i32 = 150;
const SQUARE_M: f64 = 2400.0;
/// The share of the squares that are struck.
const CHANCE: f32 = 0.55;
/// From a calamity's middle to its far end, before its edge is made ragged.
const REACH_M: [f32; 2] = [230.0, 760.0];
/// Noise with bumps of this width makes it this much smaller or larger.
const RAGGED_M: f64 = 210.0;
const RAGGED_SCALE: [f32; 2] = [0.55, 1.45];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It lays trees flat. The others leave them standing dead.
    Storm,
    Fire,
    Flood,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calamity {
    pub year: i32,
    pub cause: Cause,
    pub middle: DVec2,
    /// The way that the wind drove it.
    along: Vec2,
    /// Along that, and across.
    reach_m: Vec2,
    dice: Dice,
}

impl Calamity {
    pub fn hectares(&self) -> f32 {
        PI * self.reach_m.element_product() / 1e4
    }

    /// None of it is farther from its middle.
    pub fn radius_m(&self) -> f64 {
        (self.reach_m.x * RAGGED_SCALE[1]).into()
    }

    fn holds(&self, at: DVec2) -> bool {
        let offset = (at - self.middle).as_vec2();
        let turned = Vec2::new(offset.dot(self.along), offset.perp_dot(self.along));
        let noise = self.dice.smooth(at.x / RAGGED_M, at.y / RAGGED_M);
        (turned / self.reach_m).length() < between(RAGGED_SCALE, noise)
    }
}

/// One epoch's squares.
struct Epoch {
    number: i32,
    dice: Dice,
    /// The corner of its first square, which lies outside the world.
    corner: DVec2,
}

/// When and how far a square is struck, if the land there has anything to lose.
struct Strike {
    year: i32,
    middle: DVec2,
    reach_m: f32,
    dice: Dice,
}

impl Epoch {
    /// Those that hold any of some years.
    fn all_in(land: &Land, years: &Range<i32>) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let dice = land.dice.key(CALAMITY_DICE);
        let numbers = years.start.div_euclid(EPOCH_YEARS)..=(years.end - 1).div_euclid(EPOCH_YEARS);
        numbers.map(move |number| {
            let dice = dice.key(number as u64);
            let shift = dice.offset(0).truncate().abs().as_dvec2();
            Self {
                number,
                dice,
                corner: -(shift + 1.0) * SQUARE_M,
            }
        })
    }

    #[inline]
    fn strike(&self, square: IVec2) -> Option<Strike> {
        let dice = self.dice.cell(square.x, square.y);
        let lots = dice.offset(0).abs();
        (lots.x < CHANCE).then(|| Strike {
            year: self.number * EPOCH_YEARS
                + ((lots.y * EPOCH_YEARS as f32) as i32).min(EPOCH_YEARS - 1),
            middle: self.corner + (square.as_dvec2() + 0.5) * SQUARE_M,
            reach_m: between(REACH_M, lots.z * lots.z),
            dice,
        })
    }
}

impl Strike {
    /// Dry woods burn, and the more so in a dry age.
    fn calamity(&self, land: &Land, ages: Ages) -> Option<Calamity> {
        const LEAST_MOISTURE: f32 = 0.6;
        const COLDEST_C: f32 = -1.0;
        /// From where nothing burns to where all does.
        const FIRE_MOISTURE: [f32; 2] = [2.6, 0.9];
        /// Against their lengths.
        const FIRE_WIDTH: f32 = 0.62;
        const STORM_WIDTH: f32 = 0.4;
        /// How far the wind may be from its usual quarter, as a tangent.
        const VEER: f32 = 0.8;
        /// Villagers put out a fire, and clear up after a storm.
        const VILLAGE_CARE_M: f64 = 1000.0;

        if ages.is_before_them(self.year) {
            return None;
        }
        let height_m = land.atlas.height.linear(self.middle);
        let site = ages.climate(self.year).at(&Site {
            temperature: land.climate.temperature(self.middle.x, height_m),
            rain_mm: land.atlas.rain.linear(self.middle),
            ..Site::default()
        });
        let has_woods =
            height_m > 0.0 && site.moisture() > LEAST_MOISTURE && site.temperature > COLDEST_C;
        let is_fire = self.dice.unit(1) < ramp(FIRE_MOISTURE, site.moisture());
        let (cause, width) = match is_fire {
            true => (Cause::Fire, FIRE_WIDTH),
            false => (Cause::Storm, STORM_WIDTH),
        };
        (has_woods && land.village_near(self.middle, VILLAGE_CARE_M).is_none()).then(|| Calamity {
            year: self.year,
            cause,
            middle: self.middle,
            along: Vec2::new(1.0, -self.dice.signed(2) * VEER)
                .normalize()
                .rotate(land.climate.wind.toward()),
            reach_m: Vec2::new(1.0, width) * self.reach_m,
            dice: self.dice,
        })
    }
}

/// Those that strike one place in some years, in order.
#[inline]
pub(super) fn at(
    land: &Land,
    ages: Ages,
    at: DVec2,
    years: Range<i32>,
) -> impl DoubleEndedIterator<Item = Calamity> {
    Epoch::all_in(land, &years).filter_map(move |epoch| {
        let strike = epoch.strike(((at - epoch.corner) / SQUARE_M).as_ivec2())?;
        let farthest_m = f64::from(strike.reach_m * RAGGED_SCALE[1]);
        if !years.contains(&strike.year)
            || at.distance_squared(strike.middle) > farthest_m * farthest_m
        {
            return None;
        }
        strike
            .calamity(land, ages)
            .filter(|calamity| calamity.holds(at))
    })
}

/// All of the continent's in some years.
pub fn during(land: &Land, ages: Ages, years: Range<i32>) -> Vec<Calamity> {
    const SQUARES_A_SIDE: i32 = (WORLD_M / SQUARE_M) as i32 + 3;

    let mut calamities = Vec::new();
    for epoch in Epoch::all_in(land, &years) {
        let squares = (0..SQUARES_A_SIDE * SQUARES_A_SIDE)
            .map(|index| IVec2::new(index % SQUARES_A_SIDE, index / SQUARES_A_SIDE));
        let strikes = squares.filter_map(|square| epoch.strike(square));
        let in_time = strikes.filter(|strike| years.contains(&strike.year));
        calamities.extend(in_time.filter_map(|strike| strike.calamity(land, ages)));
    }
    calamities
}
