//! The sounds that never stop: wind, leaves, rain, surf, running and falling water,
//! each as filtered noise.

use super::signal::{Filter, Noise, glide, panned};
use crate::audio::Ambience;
use crate::curve::smoothstep;
use crate::dice::Dice;
use glam::Vec2;

/// How quickly the sound follows a change in the ambience.
pub const AMBIENCE_GLIDE_PER_S: f32 = 2.0;
/// Wind and leaves get no louder past this level.
const MAX_WIND_LEVEL: f32 = 1.3;

/// A smooth random curve in time, from 0 to 1.
struct Drift {
    dice: Dice,
    period_s: f64,
}

impl Drift {
    fn at(&self, seconds: f64) -> f32 {
        self.dice.smooth(seconds / self.period_s, 0.0)
    }
}

const SLOW_GUSTS: Drift = Drift {
    dice: Dice(2),
    period_s: 5.0,
};
const QUICK_GUSTS: Drift = Drift {
    dice: Dice(3),
    period_s: 1.3,
};
const FLUTTER: Drift = Drift {
    dice: Dice(4),
    period_s: 0.07,
};
/// Brings waves early or late.
const WAVE_TIMING: Drift = Drift {
    dice: Dice(5),
    period_s: 19.0,
};

/// One sound's loudness, which glides toward what is wanted, and its filter.
#[derive(Default)]
struct Bed {
    level: f32,
    filter: Filter,
}

#[derive(Default)]
pub struct Beds {
    wind: Bed,
    leaves: Bed,
    surf: Bed,
    brook: Bed,
    roar: Bed,
    rain: Bed,
    /// The low part of the rain; its own filter makes the hiss.
    drumming: Filter,
    water_pan: f32,
    /// The strength of the wind at this moment.
    gust: f32,
    /// A quick unevenness in leaves and running water.
    flutter: f32,
    /// The strength of the wave that is breaking.
    swell: f32,
}

impl Beds {
    /// Prepares the block that starts at `seconds`.
    pub fn next_block(&mut self, heard: &Ambience, seconds: f64) {
        glide(&mut self.wind.level, heard.wind, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.leaves.level, heard.leaves, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.surf.level, heard.surf, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.brook.level, heard.brook, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.roar.level, heard.roar, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.rain.level, heard.rain, AMBIENCE_GLIDE_PER_S);
        glide(&mut self.water_pan, heard.water_side, AMBIENCE_GLIDE_PER_S);
        self.gust = gust_at(seconds);
        self.flutter = flutter_at(seconds);
        self.swell = swell_at(seconds);
    }

    pub fn sample(&mut self, noise: Noise) -> Vec2 {
        let water = self.sample_surf(noise.second)
            + self.sample_brook(noise.first)
            + self.sample_roar(noise.first);
        self.sample_wind(noise.first)
            + self.sample_leaves(noise.second)
            + self.sample_rain(noise)
            + water * panned(self.water_pan)
    }

    fn sample_wind(&mut self, noise: Vec2) -> Vec2 {
        const CALM_HZ: f32 = 130.0;
        const HZ_PER_GUST: f32 = 330.0;
        const DAMPING: f32 = 0.9;
        const GAIN: f32 = 0.3;

        let hertz = CALM_HZ + HZ_PER_GUST * self.gust;
        let roar = self.wind.filter.low_pass(noise, hertz, DAMPING);
        roar * self.wind.level.min(MAX_WIND_LEVEL) * self.gust * GAIN
    }

    fn sample_leaves(&mut self, noise: Vec2) -> Vec2 {
        const CALM_HZ: f32 = 2600.0;
        const HZ_PER_GUST: f32 = 1200.0;
        const DAMPING: f32 = 1.1;
        const GAIN: f32 = 0.075;

        let hertz = CALM_HZ + HZ_PER_GUST * self.gust;
        let rustle = self.leaves.filter.band_pass(noise, hertz, DAMPING);
        rustle * self.leaves.level.min(MAX_WIND_LEVEL) * self.gust * self.gust * self.flutter * GAIN
    }

    fn sample_rain(&mut self, noise: Noise) -> Vec2 {
        const HISS_HZ: f32 = 4800.0;
        const HISS_DAMPING: f32 = 1.3;
        const HISS_GAIN: f32 = 0.07;
        const DRUMMING_HZ: f32 = 700.0;
        const DRUMMING_DAMPING: f32 = 1.5;
        const DRUMMING_GAIN: f32 = 0.09;

        let hiss = self
            .rain
            .filter
            .band_pass(noise.first, HISS_HZ, HISS_DAMPING);
        let drumming = self
            .drumming
            .low_pass(noise.second, DRUMMING_HZ, DRUMMING_DAMPING);
        (hiss * HISS_GAIN + drumming * DRUMMING_GAIN) * self.rain.level
    }

    fn sample_surf(&mut self, noise: Vec2) -> Vec2 {
        const LULL_HZ: f32 = 350.0;
        const HZ_PER_SWELL: f32 = 1500.0;
        const DAMPING: f32 = 1.6;
        const LULL_GAIN: f32 = 0.16;
        const GAIN_PER_SWELL: f32 = 0.3;

        let hertz = LULL_HZ + HZ_PER_SWELL * self.swell;
        let wash = self.surf.filter.low_pass(noise, hertz, DAMPING);
        wash * self.surf.level * (LULL_GAIN + GAIN_PER_SWELL * self.swell)
    }

    /// From afar only its rumble is left.
    fn sample_roar(&mut self, noise: Vec2) -> Vec2 {
        const RUMBLE_HZ: f32 = 260.0;
        const MORE_HZ_CLOSE_BY: f32 = 2200.0;
        const DAMPING: f32 = 1.3;
        const GAIN: f32 = 0.3;

        let hertz = RUMBLE_HZ + MORE_HZ_CLOSE_BY * self.roar.level;
        self.roar.filter.low_pass(noise, hertz, DAMPING) * self.roar.level.sqrt() * GAIN
    }

    fn sample_brook(&mut self, noise: Vec2) -> Vec2 {
        const BASE_HZ: f32 = 900.0;
        const HZ_PER_FLUTTER: f32 = 500.0;
        const DAMPING: f32 = 1.2;
        const GAIN: f32 = 0.15;

        let hertz = BASE_HZ + HZ_PER_FLUTTER * self.flutter;
        let babble = self.brook.filter.band_pass(noise, hertz, DAMPING);
        babble * self.brook.level * GAIN
    }
}

fn gust_at(seconds: f64) -> f32 {
    const LULL: f32 = 0.25;
    const SLOW_WEIGHT: f32 = 0.6;
    const QUICK_WEIGHT: f32 = 0.25;

    LULL + SLOW_WEIGHT * SLOW_GUSTS.at(seconds) + QUICK_WEIGHT * QUICK_GUSTS.at(seconds)
}

fn flutter_at(seconds: f64) -> f32 {
    const LEAST: f32 = 0.7;
    const DEPTH: f32 = 0.6;

    LEAST + DEPTH * FLUTTER.at(seconds)
}

/// A wave breaks quickly, and drains slowly.
fn swell_at(seconds: f64) -> f32 {
    const WAVE_PERIOD_S: f64 = 7.5;
    const BREAKING_SHARE: f32 = 0.16;
    /// Brings the peak to about 1.
    const GAIN: f32 = 1.4;

    let phase = (seconds / WAVE_PERIOD_S + f64::from(WAVE_TIMING.at(seconds))).fract() as f32;
    smoothstep(0.0, BREAKING_SHARE, phase) * (1.0 - phase).powi(2) * GAIN
}
