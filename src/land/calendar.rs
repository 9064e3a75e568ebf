//! The hour, the month, and where they put the sun.

use super::weather::Weather;
use glam::Vec3;
use libm::{cosf, sincosf};
use std::f32::consts::TAU;

/// How long a day lasts in play. A month passes with each day, so the season turns while one watches.
const DAY_S: f64 = 720.0;
const LATITUDE: f32 = 0.72;
const AXIAL_TILT: f32 = 0.33;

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
        Self::ALL[((month + 9.0) / 3.0) as usize % 4]
    }

    /// The height of the season, where 1 is the first of January.
    pub fn month(self) -> f32 {
        [5.0, 7.3, 10.5, 1.5][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Spring", "Summer", "Autumn", "Winter"][self as usize]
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
            hour: 9.5,
            years: f64::from(month - 1.0) / 12.0,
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
            .unwrap_or((self.years.fract() * 12.0 + 1.0) as f32)
    }

    /// Lets years pass in `dt` seconds, with the sun and the season held still so that nothing strobes.
    pub fn lapse(&mut self, dt: f64, years: f64) {
        self.held_month = Some(self.month());
        self.seconds += dt;
        self.years += years;
    }

    pub fn advance(&mut self, dt: f64) {
        self.seconds += dt;
        self.pass_hours(dt * 24.0 / DAY_S);
    }

    pub fn pass_hours(&mut self, hours: f64) {
        self.held_month = None;
        self.years += hours / (24.0 * 12.0);
        self.hour = (self.hour + hours).rem_euclid(24.0);
    }

    /// The hours until the sun next clears the horizon.
    pub fn hours_to_dawn(&self) -> f64 {
        let is_up = |step: u32| {
            let mut then = *self;
            then.pass_hours(f64::from(step) * 0.1);
            then.sun().y > 0.04
        };
        f64::from(
            (1..260)
                .find(|&step| is_up(step) && !is_up(step - 1))
                .unwrap_or(240),
        ) * 0.1
    }

    /// The way to the sun, which may be below the horizon.
    pub fn sun(&self) -> Vec3 {
        sky_direction(
            self.hour as f32,
            AXIAL_TILT * cosf(TAU * (self.month() - 6.7) / 12.0),
        )
    }

    /// The moon is always near full, so that no night is too dark to walk in.
    pub fn moon(&self) -> Vec3 {
        sky_direction(self.hour as f32 + 12.3, 0.2)
    }
}

fn sky_direction(hour: f32, declination: f32) -> Vec3 {
    let ((sin_hour, cos_hour), (sin, cos)) =
        (sincosf(TAU * (hour - 12.0) / 24.0), sincosf(declination));
    let (sin_latitude, cos_latitude) = sincosf(LATITUDE);
    Vec3::new(
        cos_latitude * sin - sin_latitude * cos * cos_hour,
        sin_latitude * sin + cos_latitude * cos * cos_hour,
        -cos * sin_hour,
    )
}
