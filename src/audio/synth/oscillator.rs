//! Plays one [`Voice`], a frame at a time.

use super::signal::{FRAME_S, Filter, panned};
use crate::audio::calls::Voice;
use crate::curve::mix;
use glam::Vec2;
use std::f32::consts::TAU;

/// Of the filter that gives a hiss its pitch.
const HISS_DAMPING: f32 = 1.0;

pub struct Oscillator {
    voice: Voice,
    /// In cycles.
    phase: f32,
    filter: Filter,
}

impl Oscillator {
    pub fn new(voice: Voice) -> Self {
        Self {
            voice,
            phase: 0.0,
            filter: Filter::default(),
        }
    }

    /// Whether it is sounding, or has yet to start.
    pub fn is_active(&self) -> bool {
        self.voice.wait_s > -self.voice.length_s
    }

    pub fn sample(&mut self, noise: f32) -> Vec2 {
        self.voice.wait_s -= FRAME_S;
        let voice = &self.voice;
        let age_s = -voice.wait_s;
        let progress = age_s / voice.length_s;
        if !(0.0..1.0).contains(&progress) {
            return Vec2::ZERO;
        }
        let trill = if voice.trill_hz > 0.0 {
            (TAU * voice.trill_hz * age_s).sin()
        } else {
            1.0
        };
        let [start_hz, end_hz] = voice.hertz;
        let hertz = mix(start_hz, end_hz, progress) * (1.0 + voice.vibrato * trill);
        self.phase = (self.phase + hertz * FRAME_S).fract();
        let wave = if voice.is_noise {
            self.filter
                .band_pass(Vec2::splat(noise), hertz, HISS_DAMPING)
                .x
        } else {
            let sine = (TAU * self.phase).sin();
            (TAU * self.phase + voice.overtones * sine).sin()
        };
        let attack = progress / voice.attack;
        let decay = (1.0 - progress) / (1.0 - voice.attack);
        let envelope = attack.min(decay).powi(2);
        let tremolo = if voice.vibrato == 0.0 {
            0.5 + 0.5 * trill
        } else {
            1.0
        };
        panned(voice.pan) * wave * envelope * voice.gain * tremolo
    }
}
