//! What can be heard where the player is: a loudness for each sound, from the land, the weather and
//! the hour.

use crate::curve::smoothstep;
use crate::ecology::{Canopy, Wilds};
use crate::game::Game;
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::land::landmarks::LandmarkKind;
use crate::scene::Camera;
use glam::DVec2;
use std::f64::consts::TAU;

/// How loud each thing is, from 0 to about 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ambience {
    pub wind: f32,
    pub leaves: f32,
    pub surf: f32,
    pub brook: f32,
    /// Of a waterfall, and less loudly of a gorge or a hot spring.
    pub roar: f32,
    pub rain: f32,
    pub birds: f32,
    pub gulls: f32,
    pub owls: f32,
    pub frogs: f32,
    pub crickets: f32,
    pub grasshoppers: f32,
    /// From -1 at the left to 1 at the right.
    pub water_side: f32,
    /// 1 under water.
    pub muffled: f32,
}

/// The value at which something is silent, and the value at which it is loudest.
struct Fade(f32, f32);

impl Fade {
    fn at(self, value: f32) -> f32 {
        let Self(silent, loudest) = self;
        smoothstep(silent, loudest, value)
    }
}

/// Surf has this loudness out at sea, and gains the rest by a shore.
const OPEN_SEA_SURF: f32 = 0.3;
const SHORE_SURF: f32 = 0.7;
const PAN_GAIN: f32 = 0.15;
const WIDEST_PAN: f32 = 0.6;
const FROGS_C: Fade = Fade(6.0, 13.0);
const CRICKETS_C: Fade = Fade(6.0, 14.0);
const GRASSHOPPERS_C: Fade = Fade(14.0, 28.0);
/// The share of the grasshoppers that a closed canopy keeps out.
const GRASSHOPPERS_SHADED: f32 = 0.6;

impl Ambience {
    pub fn of(game: &Game) -> Self {
        let calendar = game.calendar();
        let weather = calendar.weather;
        let here = Surroundings::of(game.world().wilds(), &game.camera, &calendar);
        let water = &here.water;
        let far = FarSounds::at(game);
        Self {
            wind: weather.wind * here.exposure(),
            leaves: weather.wind * here.near_ground * here.foliage(),
            surf: here.near_ground * water.sea * (OPEN_SEA_SURF + SHORE_SURF * water.dry_land),
            brook: here.near_ground * water.current,
            roar: far.roar,
            rain: weather.rain,
            birds: here.fair_day * dawn_chorus(&calendar) * here.bird_habitat(),
            gulls: here.fair_day * (water.sea * water.dry_land).max(far.gulls),
            owls: here.fair_night * here.wood,
            frogs: here.fair_night * water.fresh * FROGS_C.at(here.temperature),
            crickets: here.fair_night * water.dry_land * CRICKETS_C.at(here.temperature),
            grasshoppers: here.fair_day
                * water.dry_land
                * (1.0 - GRASSHOPPERS_SHADED * here.canopy.cover)
                * GRASSHOPPERS_C.at(here.temperature),
            water_side: (water.to_right * PAN_GAIN + far.to_right).clamp(-WIDEST_PAN, WIDEST_PAN),
            muffled: f32::from(here.is_under_water),
        }
    }
}

/// Those of landmarks, which carry much farther than the rest.
#[derive(Default)]
struct FarSounds {
    roar: f32,
    gulls: f32,
    /// From -1 for a roar at the listener's left to 1 for one at their right.
    to_right: f32,
}

impl FarSounds {
    fn at(game: &Game) -> Self {
        const EARSHOT_M: Fade = Fade(1500.0, 700.0);
        /// A sound is half as loud at this distance.
        const HALVING_M: f32 = 130.0;

        let (camera, mut sounds) = (&game.camera, Self::default());
        for landmark in game.landmarks() {
            let way = landmark.middle - camera.ground();
            let distance_m = way
                .extend(f64::from(landmark.level_m) - camera.at.y)
                .length() as f32;
            let gain = EARSHOT_M.at(distance_m) * HALVING_M / (HALVING_M + distance_m);
            let (roar, gulls) = match landmark.kind {
                LandmarkKind::Waterfall => (1.0, 0.0),
                LandmarkKind::Gorge => (0.3, 0.0),
                LandmarkKind::HotSpring => (0.08, 0.0),
                LandmarkKind::SeaStacks | LandmarkKind::SeaArch => (0.0, 2.0),
                _ => continue,
            };
            sounds.roar += roar * gain;
            sounds.gulls += gulls * gain;
            sounds.to_right +=
                (roar * gain).sqrt() * way.normalize_or_zero().dot(camera.heading().perp()) as f32;
        }
        sounds
    }
}

/// Birds sing most while the morning sun is low.
fn dawn_chorus(calendar: &Calendar) -> f32 {
    const ALL_DAY: f32 = 0.55;
    const MORE_AT_DAWN: f32 = 0.45;
    const SUN_HEIGHT: Fade = Fade(0.4, 0.1);
    const NOON: f64 = 12.0;
    ALL_DAY + MORE_AT_DAWN * SUN_HEIGHT.at(calendar.sun().y) * f32::from(calendar.hour < NOON)
}

/// Sounds of the ground fade with the listener's height above it.
const NEAR_GROUND_M: Fade = Fade(120.0, 15.0);
/// Animals fall silent in rain and snow.
const FAIR_PRECIPITATION: Fade = Fade(0.6, 0.0);
/// As sines of the sun's elevation.
const DAY_SUN_HEIGHT: Fade = Fade(-0.1, 0.03);
const NIGHT_SUN_HEIGHT: Fade = Fade(0.03, -0.1);
const GREEN_MOISTURE: Fade = Fade(0.2, 0.8);
const GREEN_C: Fade = Fade(-4.0, 6.0);

/// What is around the listener. A field with no unit runs from 0 to 1.
struct Surroundings {
    /// Above the ground or the water.
    height_m: f32,
    /// Of the ground, above the sea.
    altitude_m: f32,
    is_under_water: bool,
    near_ground: f32,
    /// This month's mean, in °C.
    temperature: f32,
    /// Overhead.
    canopy: Canopy,
    /// Overhead or close by.
    wood: f32,
    greenery: f32,
    water: Water,
    /// Both are 0 in foul weather, and far above the ground.
    fair_day: f32,
    fair_night: f32,
}

impl Surroundings {
    fn of(wilds: &Wilds, camera: &Camera, calendar: &Calendar) -> Self {
        let at = camera.ground();
        let site = wilds.land.site(at);
        let height_m = camera.at.y as f32 - site.height_m - site.depth.max(0.0);
        let near_ground = NEAR_GROUND_M.at(height_m);
        let temperature = wilds.temperature_in(calendar, at, site.height_m);
        let canopy = wilds.canopy(at, &site, calendar.year());
        let water = Water::around(&wilds.land, camera);
        let precipitation = calendar.weather.rain + calendar.weather.snow;
        let fair = near_ground * FAIR_PRECIPITATION.at(precipitation);
        let sun_height = calendar.sun().y;
        Self {
            height_m,
            altitude_m: site.height_m,
            is_under_water: height_m < 0.0 && site.depth > 0.0,
            near_ground,
            temperature,
            wood: wood_within_earshot(wilds, at, calendar.year(), canopy.cover),
            canopy,
            greenery: water.dry_land * GREEN_MOISTURE.at(site.moisture()) * GREEN_C.at(temperature),
            water,
            fair_day: fair * DAY_SUN_HEIGHT.at(sun_height),
            fair_night: fair * NIGHT_SUN_HEIGHT.at(sun_height),
        }
    }

    /// To the wind: less under trees, and more in the air or on a mountain.
    fn exposure(&self) -> f32 {
        const IN_THE_OPEN: f32 = 0.5;
        const CANOPY_SHELTER: f32 = 0.3;
        const MORE_ALOFT: f32 = 0.5;
        const ALOFT_M: Fade = Fade(20.0, 600.0);
        const ALTITUDE_WEIGHT: f32 = 0.3;
        IN_THE_OPEN - CANOPY_SHELTER * self.canopy.cover * self.near_ground
            + MORE_ALOFT * ALOFT_M.at(self.height_m + self.altitude_m * ALTITUDE_WEIGHT)
    }

    /// How much there is to rustle.
    fn foliage(&self) -> f32 {
        const GRASS: f32 = 0.15;
        const LOST_WHEN_BARE: f32 = 0.8;
        const BARE_C: Fade = Fade(6.0, 2.0);
        let lost = LOST_WHEN_BARE * self.canopy.deciduous * BARE_C.at(self.temperature);
        GRASS * self.greenery + self.wood * (1.0 - lost)
    }

    fn bird_habitat(&self) -> f32 {
        const ANY_LAND: f32 = 0.06;
        const IN_THE_OPEN: f32 = 0.3;
        const MORE_IN_WOODS: f32 = 0.7;
        ANY_LAND * self.water.dry_land + self.greenery * (IN_THE_OPEN + MORE_IN_WOODS * self.wood)
    }
}

/// Water and woods are listened for on this many bearings.
const BEARINGS: u32 = 8;

fn directions() -> impl Iterator<Item = DVec2> {
    (0..BEARINGS).map(|bearing| DVec2::from_angle(f64::from(bearing) * TAU / f64::from(BEARINGS)))
}

/// A wood is heard from this far off, at this share of its loudness.
const WOOD_EARSHOT_M: f64 = 45.0;
const DISTANT_WOOD_GAIN: f32 = 0.5;

fn wood_within_earshot(wilds: &Wilds, at: DVec2, year: i32, cover_overhead: f32) -> f32 {
    let heard = directions().map(|direction| {
        let beside = at + direction * WOOD_EARSHOT_M;
        let site = wilds.land.site_with(beside, &wilds.land.spot(beside), 0.0);
        DISTANT_WOOD_GAIN * wilds.canopy(beside, &site, year).cover
    });
    heard.fold(cover_overhead, f32::max)
}

/// Each distance in metres at which water is listened for, and its gain from there.
const WATER_RINGS: [(f64, f32); 4] = [(6.0, 1.0), (20.0, 0.7), (55.0, 0.4), (140.0, 0.18)];
const CURRENT_M_S: Fade = Fade(0.05, 1.2);
/// Even still water laps.
const STILL_WATER_CURRENT: f32 = 0.12;

/// The gain of the nearest of each kind of water, and of the nearest land.
#[derive(Default)]
struct Water {
    sea: f32,
    fresh: f32,
    /// Of fresh water, by its speed as well.
    current: f32,
    dry_land: f32,
    /// The sum of the gains on the listener's right, less those on the left.
    to_right: f32,
}

impl Water {
    fn around(land: &Land, camera: &Camera) -> Self {
        let right = camera.heading().perp();
        let mut water = Self::default();
        for direction in directions() {
            for (distance_m, gain) in WATER_RINGS {
                let spot = land.spot(camera.ground() + direction * distance_m);
                let heard = if spot.depth > 0.0 { gain } else { 0.0 };
                water.dry_land = water.dry_land.max(gain - heard);
                water.to_right += heard * direction.dot(right) as f32;
                if spot.is_salt() {
                    water.sea = water.sea.max(heard);
                } else {
                    let current = CURRENT_M_S.at(spot.flow.length()).max(STILL_WATER_CURRENT);
                    // The gain counts twice, since a brook does not carry as far as surf.
                    water.current = water.current.max(heard * gain * current);
                    water.fresh = water.fresh.max(heard);
                }
            }
        }
        water
    }
}
