//! Turns an [`Ambience`] into stereo samples: beds of filtered noise, and short voices over them.

use super::Ambience;
use super::calls::{self, Voice};
use crate::dice::Dice;
use crate::game::news::News;
use glam::Vec2;
use std::f32::consts::TAU;

/// Frames a second.
pub const RATE: u32 = 48_000;
const STEP_S: f32 = 1.0 / RATE as f32;
/// Levels and gusts are worked out once for this many frames.
const BLOCK: u32 = 240;
const BLOCK_S: f32 = BLOCK as f32 * STEP_S;
const MOST_VOICES: usize = 256;
/// Of the whole mix. No place by itself reaches the knee.
const GAIN: f32 = 1.4;
/// Above this, loud moments are rounded off so that they never clip.
const KNEE: f32 = 0.6;
/// The length of the echo that gives calls their distance, for each ear.
const ECHOES: [usize; 2] = [5_471, 7_187];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub nature: f32,
    pub effects: f32,
}

/// Chamberlin's state-variable filter.
#[derive(Clone, Copy, Default)]
struct Filter {
    low: Vec2,
    band: Vec2,
}

impl Filter {
    fn pass(&mut self, input: Vec2, hertz: f32, damping: f32) -> Self {
        let rate = (TAU * hertz * STEP_S).min(0.9);
        self.low += self.band * rate;
        self.band += (input - self.low - self.band * damping) * rate;
        *self
    }
}

struct Sounding {
    voice: Voice,
    is_effect: bool,
    phase: f32,
    filter: Filter,
}

pub struct Synth {
    pub wanted: Ambience,
    pub volumes: Volumes,
    /// The beds' loudness, gliding toward what is wanted: wind, leaves, surf, brook, rain, the side and the muffling.
    levels: [f32; 7],
    loudness: f32,
    gust: f32,
    flutter: f32,
    swell: f32,
    filters: [Filter; 7],
    voices: Vec<Sounding>,
    echoes: [Vec<f32>; 2],
    frame: u64,
}

fn panned(side: f32) -> Vec2 {
    Vec2::new(1.0 - side, 1.0 + side).map(f32::sqrt)
}

impl Synth {
    pub fn new(wanted: Ambience, volumes: Volumes) -> Self {
        Self {
            wanted,
            volumes,
            levels: [0.0; 7],
            loudness: 0.0,
            gust: 0.0,
            flutter: 0.0,
            swell: 0.0,
            filters: Default::default(),
            voices: Vec::with_capacity(MOST_VOICES),
            echoes: ECHOES.map(|length| vec![0.0; length]),
            frame: 0,
        }
    }

    pub fn announce(&mut self, news: &News) {
        calls::cue(news, Dice(1).key(self.frame), &mut |voice| {
            self.start(voice, true)
        });
    }

    fn start(&mut self, voice: Voice, is_effect: bool) {
        if self.voices.len() < MOST_VOICES {
            self.voices.push(Sounding {
                voice,
                is_effect,
                phase: 0.0,
                filter: Filter::default(),
            });
        }
    }

    fn next_block(&mut self) {
        let (heard, seconds) = (self.wanted, self.frame as f64 / f64::from(RATE));
        let wanted = [
            heard.wind,
            heard.leaves,
            heard.surf,
            heard.brook,
            heard.rain,
            heard.water_side,
            heard.muffled,
        ];
        self.levels
            .iter_mut()
            .zip(wanted)
            .for_each(|(level, wanted)| *level += (wanted - *level) * BLOCK_S * 2.0);
        self.loudness += (self.volumes.nature - self.loudness) * BLOCK_S * 10.0;
        let wave = |key: u64, period_s: f64| Dice(key).smooth(seconds / period_s, 0.0);
        self.gust = 0.25 + 0.6 * wave(2, 5.0) + 0.25 * wave(3, 1.3);
        self.flutter = 0.7 + 0.6 * wave(4, 0.07);
        // A wave breaks quickly, and drains slowly.
        let phase = (seconds / 7.5 + f64::from(wave(5, 19.0))).fract() as f32;
        self.swell = crate::curve::smoothstep(0.0, 0.16, phase) * (1.0 - phase).powi(2) * 1.4;
        self.voices
            .retain(|sounding| sounding.voice.wait_s > -sounding.voice.length_s);
        calls::of_nature(&heard, BLOCK_S, Dice(6).key(self.frame), &mut |voice| {
            self.start(voice, false)
        });
    }

    fn beds(&mut self, noise: [Vec2; 2]) -> Vec2 {
        let ([wind, leaves, surf, brook, rain, side, _], (gust, swell)) =
            (self.levels, (self.gust, self.swell));
        let [blowing, rustling, breaking, running, falling, drumming, _] = &mut self.filters;
        let water =
            breaking.pass(noise[1], 350.0 + 1500.0 * swell, 1.6).low * surf * (0.16 + 0.3 * swell)
                + running
                    .pass(noise[0], 900.0 + 500.0 * self.flutter, 1.2)
                    .band
                    * brook
                    * 0.15;
        blowing.pass(noise[0], 130.0 + 330.0 * gust, 0.9).low * wind.min(1.3) * gust * 0.3
            + rustling.pass(noise[1], 2600.0 + 1200.0 * gust, 1.1).band
                * leaves.min(1.3)
                * gust
                * gust
                * self.flutter
                * 0.075
            + (falling.pass(noise[0], 4800.0, 1.3).band * 0.07
                + drumming.pass(noise[1], 700.0, 1.5).low * 0.09)
                * rain
            + water * panned(side)
    }

    /// Fills `out` with left and right samples in turn.
    pub fn render(&mut self, out: &mut [f32]) {
        for pair in out.chunks_exact_mut(2) {
            if self.frame.is_multiple_of(BLOCK.into()) {
                self.next_block();
            }
            self.frame += 1;
            let lots = Dice(0).key(self.frame).0;
            let lot = |shift: u32| f32::from((lots >> shift) as i16) / 32_768.0;
            let noise = [Vec2::new(lot(0), lot(16)), Vec2::new(lot(32), lot(48))];
            let mut sums = [Vec2::ZERO; 2];
            for sounding in &mut self.voices {
                sums[usize::from(sounding.is_effect)] += sounding.sample(noise[0].x);
            }
            let places = ECHOES.map(|length| (self.frame % length as u64) as usize);
            let echo = Vec2::new(self.echoes[0][places[0]], self.echoes[1][places[1]]);
            let sent = sums[0] * 0.22 + echo * 0.38;
            (self.echoes[0][places[0]], self.echoes[1][places[1]]) =
                (sent.y + 1e-12, sent.x + 1e-12);
            let nature = self.beds(noise) + sums[0] + echo;
            let nature = nature.lerp(self.filters[6].pass(nature, 260.0, 1.4).low, self.levels[6]);
            let mix = (nature * self.loudness + sums[1] * self.volumes.effects) * GAIN;
            let rounded = |sample: f32| {
                let over = (sample.abs() - KNEE).max(0.0);
                (sample.abs() - over + over / (1.0 + over / (0.98 - KNEE))).copysign(sample)
            };
            pair.copy_from_slice(&mix.to_array().map(rounded));
        }
    }
}

impl Sounding {
    fn sample(&mut self, noise: f32) -> Vec2 {
        let voice = &mut self.voice;
        voice.wait_s -= STEP_S;
        let (age_s, part) = (-voice.wait_s, -voice.wait_s / voice.length_s);
        if !(0.0..1.0).contains(&part) {
            return Vec2::ZERO;
        }
        let pulse = if voice.trill_hz > 0.0 {
            (TAU * voice.trill_hz * age_s).sin()
        } else {
            1.0
        };
        let hertz =
            crate::curve::mix(voice.hertz[0], voice.hertz[1], part) * (1.0 + voice.warble * pulse);
        self.phase = (self.phase + hertz * STEP_S).fract();
        let wave = if voice.is_noise {
            self.filter.pass(Vec2::splat(noise), hertz, 1.0).band.x
        } else {
            let sine = (TAU * self.phase).sin();
            (TAU * self.phase + voice.reed * sine).sin()
        };
        let envelope = (part / voice.attack)
            .min((1.0 - part) / (1.0 - voice.attack))
            .powi(2);
        panned(voice.side)
            * wave
            * envelope
            * voice.gain
            * if voice.warble == 0.0 {
                0.5 + 0.5 * pulse
            } else {
                1.0
            }
    }
}
