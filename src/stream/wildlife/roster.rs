//! Which bands there are. Each tract has as many of each animal as its density comes to, rounded by
//! a lot that never changes. So a band comes when its home grows good enough, and leaves when it is
//! spoilt.

use super::band::{Band, is_about};
use super::sites::{Search, Sites};
use super::surveys::{SIGHT_M, Surveys};
use crate::dice::Dice;
use crate::ecology::{TRACT_M, Tract};
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::scene::Camera;
use crate::world::World;
use glam::DVec2;
use std::collections::{BTreeMap, BTreeSet};

/// With this many animals, no more come.
const MOST_ANIMALS: usize = 600;

/// It rounds nearly any density up to a band.
const RESIDENT_LOT: f32 = 0.997;

/// A band's tract, its kind's place among the world's animals, and its number among those.
type BandKey = (Tract, usize, u32);

#[derive(Default)]
pub struct Roster {
    /// Animals by id, each with a place where it has a band whatever its lot.
    pub residents: Vec<(String, DVec2)>,
    bands: BTreeMap<BandKey, Band>,
    /// Those that are still to be counted in this round.
    round: Vec<Tract>,
    /// The kinds that each tract has been counted for. Its first bands may come in plain sight.
    counted: BTreeSet<(Tract, usize)>,
}

/// How far off an animal is there to be seen.
fn sight_m(kind: &AnimalKind) -> f64 {
    const SIGHT_A_METRE: f32 = 170.0;
    const LEAST_M: f32 = 22.0;

    f64::from(
        (kind.size_m() * SIGHT_A_METRE)
            .max(LEAST_M)
            .max(kind.habits.shyness * 4.0),
    )
    .min(SIGHT_M)
}

/// From 0 to 1, and spread evenly over neighbouring tracts (Roberts' R2 sequence), so that a few
/// tracts that can feed a band between them have one.
fn lot(tract: Tract, dice: Dice) -> f32 {
    const STEPS: DVec2 = DVec2::new(0.754_877_666, 0.569_840_291);

    (DVec2::new(tract.x.into(), tract.z.into()).dot(STEPS) + f64::from(dice.unit(0)))
        .rem_euclid(1.0) as f32
}

impl Roster {
    pub fn clear(&mut self) {
        self.bands.clear();
        self.counted.clear();
        self.round.clear();
    }

    pub fn bands(&self) -> impl Iterator<Item = &Band> {
        self.bands.values()
    }

    pub fn bands_mut(&mut self) -> impl Iterator<Item = &mut Band> {
        self.bands.values_mut()
    }

    /// Counts the bands of the next few tracts.
    pub fn call(
        &mut self,
        world: &World,
        surveys: &Surveys,
        sites: &mut Sites,
        camera: &Camera,
        tracts: usize,
    ) {
        if self.round.is_empty() {
            self.begin_round(camera.ground());
        }
        for tract in self
            .round
            .split_off(self.round.len().saturating_sub(tracts))
            .into_iter()
            .rev()
        {
            let has_room = self
                .bands()
                .map(|band| band.figures().count())
                .sum::<usize>()
                < MOST_ANIMALS;
            for (index, kind) in world.animals().iter().enumerate() {
                let is_in_sight =
                    tract.middle().distance(camera.ground()) < sight_m(kind) + TRACT_M;
                let lot = match self.home_of(kind, tract) {
                    Some(_) => RESIDENT_LOT,
                    None => lot(tract, world.land().dice.key(kind.dice.0)),
                };
                match is_in_sight
                    .then(|| wanted(kind, tract, lot, surveys, sites))
                    .flatten()
                {
                    Some(count) => {
                        self.count((tract, index, count), world, sites, camera, has_room)
                    }
                    None => drop(self.counted.remove(&(tract, index))),
                }
            }
        }
    }

    fn home_of(&self, kind: &AnimalKind, tract: Tract) -> Option<DVec2> {
        let is_here = |(id, home): &&(String, DVec2)| Tract::at(*home) == tract && *id == kind.id;
        self.residents.iter().find(is_here).map(|(_, home)| *home)
    }

    fn begin_round(&mut self, at: DVec2) {
        /// A band is kept until it is so many times as far off as it can be seen.
        const KEPT: f64 = 1.25;

        for band in self.bands.values_mut() {
            let is_far = band.figures().all(|figure| {
                let place = figure.pose.placing.at;
                DVec2::new(place.x, place.z).distance(at) > sight_m(&band.kind) * KEPT
            });
            band.is_leaving |= is_far;
        }
        self.bands.retain(|_, band| !band.is_gone());
        self.round = Tract::within(at, SIGHT_M).map(|(tract, _)| tract).collect();
        self.round
            .sort_by_key(|tract| std::cmp::Reverse(tract.middle().distance(at) as u32));
        self.counted.retain(|(tract, _)| self.round.contains(tract));
    }

    /// Brings a tract's bands of one kind to `count`, where that can be done unseen.
    fn count(
        &mut self,
        (tract, index, count): BandKey,
        world: &World,
        sites: &mut Sites,
        camera: &Camera,
        has_room: bool,
    ) {
        /// Nothing is seen to come or go beyond this share of its sight, or this far from ahead.
        const FAR: f64 = 0.6;
        const OUT_OF_VIEW: f64 = 0.4;

        let kind = &world.animals()[index];
        let sight_m = sight_m(kind);
        let is_unseen = |place: DVec2| {
            let (way, distance) = (place - camera.ground()).normalize_and_length();
            distance > sight_m * FAR || way.dot(camera.heading()) < OUT_OF_VIEW
        };
        let is_first = self.counted.insert((tract, index));
        for (_, band) in self
            .bands
            .range_mut((tract, index, count)..=(tract, index, u32::MAX))
        {
            band.is_leaving |= is_unseen(band.middle) || kind.about.plan == Plan::Insect;
        }
        for number in (0..count).filter(|_| has_room) {
            let dice = world
                .land()
                .dice
                .key(kind.dice.0)
                .cell(tract.x, tract.z)
                .key(number.into());
            let anywhere = tract.middle() + dice.offset(0).truncate().as_dvec2() * TRACT_M / 2.0;
            let middle = self
                .home_of(kind, tract)
                .filter(|_| number == 0)
                .unwrap_or(anywhere);
            let may_come = middle.distance(camera.ground()) < sight_m
                && (is_first || is_unseen(middle) || kind.about.plan == Plan::Insect);
            if may_come && !self.bands.contains_key(&(tract, index, number)) {
                // It looks farther and farther for a place, since water may be at the edge of its
                // range.
                let band = [0.15, 0.5, 1.0].into_iter().find_map(|share| {
                    Band::new(
                        kind,
                        Search {
                            middle,
                            radius_m: kind.habits.range * share,
                            dice,
                        },
                        MOST_ANIMALS,
                        sites,
                    )
                });
                let is_in_sight =
                    |band: &Band| band.middle.distance(camera.ground()) < sight_m * 1.2;
                self.bands.extend(
                    band.filter(is_in_sight)
                        .map(|band| ((tract, index, number), band)),
                );
            }
        }
    }
}

/// How many bands of a kind a tract has now, once its range has been surveyed.
fn wanted(
    kind: &AnimalKind,
    tract: Tract,
    lot: f32,
    surveys: &Surveys,
    sites: &Sites,
) -> Option<u32> {
    const TRACT_KM2: f32 = (TRACT_M * TRACT_M / 1e6) as f32;
    /// This much rain or snow keeps insects in.
    const FOUL_WEATHER: f32 = 0.25;

    let here = surveys.of(tract)?;
    if kind.climate_fit(here.temperature, here.rain_mm) == 0.0 {
        return Some(0);
    }
    let calendar = &sites.around.calendar;
    let at = tract.middle();
    let (climate, height_m) = (sites.around.land.climate, sites.around.footing(at).surface);
    let warmth = climate.temperature_in(calendar.month(), at.x, height_m) + sites.around.warming_c;
    let is_fair = is_about(kind.habits.hours, calendar)
        && calendar.weather.rain + calendar.weather.snow < FOUL_WEATHER;
    if warmth < kind.habits.coldest_month || (kind.about.plan == Plan::Insect && !is_fair) {
        return Some(0);
    }
    let per_km2 = kind.judge(&surveys.around(at, kind)?).per_km2;
    Some((per_km2 * TRACT_KM2 / kind.habits.group as f32 + lot) as u32)
}
