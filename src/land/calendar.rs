//! The hour, the month, and where they put the sun.

use glam::Vec3;
use libm::{cosf, sincosf};
use std::f32::consts::TAU;

/// How long a day lasts in play.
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
    pub month: f32,
}

impl Default for Calendar {
    fn default() -> Self {
        Self { seconds: 0.0, hour: 9.5, month: Season::default().month() }
    }
}

impl Calendar {
    pub fn advance(&mut self, dt: f64) {
        self.seconds += dt;
        self.hour = (self.hour + dt * 24.0 / DAY_S).rem_euclid(24.0);
    }

    /// The way to the sun, which may be below the horizon.
    pub fn sun(&self) -> Vec3 {
        sky_direction(self.hour as f32, AXIAL_TILT * cosf(TAU * (self.month - 6.7) / 12.0))
    }

    /// The moon is always near full, so that no night is too dark to walk in.
    pub fn moon(&self) -> Vec3 {
        sky_direction(self.hour as f32 + 12.3, 0.2)
    }
}

fn sky_direction(hour: f32, declination: f32) -> Vec3 {
    let ((sin_hour, cos_hour), (sin, cos)) = (sincosf(TAU * (hour - 12.0) / 24.0), sincosf(declination));
    let (sin_latitude, cos_latitude) = sincosf(LATITUDE);
    Vec3::new(
        cos_latitude * sin - sin_latitude * cos * cos_hour,
        sin_latitude * sin + cos_latitude * cos * cos_hour,
        -cos * sin_hour,
    )
}
