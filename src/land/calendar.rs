//! The hour, the month, and where they put the sun.

use super::weather::Weather;
use glam::Vec3;
use libm::{cosf, sincosf};
use std::f32::consts::TAU;

/// How long a day lasts in play. A month passes with each day, so the season turns while one
/// watches.
const DAY_S: f64 = 720.0;
const DAY_HOURS: f64 = 24.0;
const YEAR_MONTHS: f64 = 12.0;
/// A new calendar starts at this time of day.
const MORNING_HOUR: f64 = 9.5;
const NOON_HOUR: f32 = 12.0;
/// The sky is that of one latitude, all over the world.
const LATITUDE_RAD: f32 = 0.72;
const AXIAL_TILT_RAD: f32 = 0.33;
const SUMMER_SOLSTICE_MONTH: f32 = 6.7;
/// How far the moon is ahead of the sun.
const MOON_LEAD_HOURS: f32 = 12.3;
const MOON_DECLINATION_RAD: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Season {
    Spring,
    #[default]
    Summer,
    Autumn,
    Winter,
}

impl Season {
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Autumn, Self::Winter];

    pub fn of(month: f32) -> Self {
        const SEASON_MONTHS: f32 = 3.0;
        /// Spring starts with March, which this brings to a whole year.
        const SPRING_SHIFT_MONTHS: f32 = 9.0;

        let seasons = ((month + SPRING_SHIFT_MONTHS) / SEASON_MONTHS) as usize;
        Self::ALL[seasons % Self::ALL.len()]
    }

    /// The height of the season, where 1 is the first of January.
    pub fn month(self) -> f32 {
        match self {
            Self::Spring => 5.0,
            Self::Summer => 7.3,
            Self::Autumn => 10.5,
            Self::Winter => 1.5,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Spring => "Spring",
            Self::Summer => "Summer",
            Self::Autumn => "Autumn",
            Self::Winter => "Winter",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calendar {
    /// Seconds of play, which drive wind, waves and clouds.
    pub seconds: f64,
    pub hour: f64,
    /// Since the first of January of the year in which the world began.
    pub years: f64,
    pub weather: Weather,
    /// While years fly by, the season is held at this month.
    pub held_month: Option<f32>,
}

impl Default for Calendar {
    fn default() -> Self {
        Self::in_month(Season::default().month())
    }
}

impl Calendar {
    /// A fair morning in the first year.
    pub fn in_month(month: f32) -> Self {
        Self {
            seconds: 0.0,
            hour: MORNING_HOUR,
            years: f64::from(month - 1.0) / YEAR_MONTHS,
            weather: Weather::default(),
            held_month: None,
        }
    }

    pub fn year(&self) -> i32 {
        self.years as i32
    }

    /// From 1, the first of January, up to 13.
    pub fn month(&self) -> f32 {
        self.held_month
            .unwrap_or((self.years.fract() * YEAR_MONTHS + 1.0) as f32)
    }

    /// Lets years pass in `dt` seconds, with the sun and the season held still so that nothing
    /// strobes.
    pub fn time_lapse(&mut self, dt: f64, years: f64) {
        self.held_month = Some(self.month());
        self.seconds += dt;
        self.years += years;
    }

    pub fn advance(&mut self, dt: f64) {
        self.seconds += dt;
        self.pass_hours(dt * DAY_HOURS / DAY_S);
    }

    pub fn pass_hours(&mut self, hours: f64) {
        self.held_month = None;
        self.years += hours / (DAY_HOURS * YEAR_MONTHS);
        self.hour = (self.hour + hours).rem_euclid(DAY_HOURS);
    }

    /// The hours until the sun next clears the horizon.
    pub fn hours_to_dawn(&self) -> f64 {
        const STEP_HOURS: f64 = 0.1;
        const DAY_STEPS: u32 = 240;
        /// More than a day, since dawn moves with the season.
        const SEARCH_STEPS: u32 = 260;
        /// The sine of the sun's height once it is clear of the horizon.
        const RISEN: f32 = 0.04;

        let is_up = |step: u32| {
            let mut then = *self;
            then.pass_hours(f64::from(step) * STEP_HOURS);
            then.sun().y > RISEN
        };
        let dawn = (1..SEARCH_STEPS).find(|&step| is_up(step) && !is_up(step - 1));
        f64::from(dawn.unwrap_or(DAY_STEPS)) * STEP_HOURS
    }

    /// The way to the sun, which may be below the horizon.
    pub fn sun(&self) -> Vec3 {
        let from_solstice = TAU * (self.month() - SUMMER_SOLSTICE_MONTH) / YEAR_MONTHS as f32;
        sky_direction(self.hour as f32, AXIAL_TILT_RAD * cosf(from_solstice))
    }

    /// The moon is always near full, so that no night is too dark to walk in.
    pub fn moon(&self) -> Vec3 {
        sky_direction(self.hour as f32 + MOON_LEAD_HOURS, MOON_DECLINATION_RAD)
    }
}

/// The way to a body that is highest at noon, and `declination` north of the celestial equator.
fn sky_direction(hour: f32, declination: f32) -> Vec3 {
    let hour_angle = TAU * (hour - NOON_HOUR) / DAY_HOURS as f32;
    let (sin_hour, cos_hour) = sincosf(hour_angle);
    let (sin_declination, cos_declination) = sincosf(declination);
    let (sin_latitude, cos_latitude) = sincosf(LATITUDE_RAD);
    let north = cos_latitude * sin_declination - sin_latitude * cos_declination * cos_hour;
    let up = sin_latitude * sin_declination + cos_latitude * cos_declination * cos_hour;
    let east = -cos_declination * sin_hour;
    Vec3::new(north, up, east)
}
