//! Turns an [`Ambience`] into stereo samples: beds of filtered noise, and short voices over them.

mod beds;
mod oscillator;
mod signal;

pub use signal::SAMPLE_RATE;

use super::Ambience;
use super::calls::{self, Voice};
use crate::dice::Dice;
use crate::game::news::News;
use beds::{AMBIENCE_GLIDE_PER_S, Beds};
use glam::Vec2;
use oscillator::Oscillator;
use signal::{BLOCK_FRAMES, BLOCK_S, Echo, Filter, Noise, glide, soft_clip};

const MOST_VOICES: usize = 256;
/// Of the whole mix. No place by itself is loud enough for `soft_clip` to touch.
const GAIN: f32 = 1.4;
const VOLUME_GLIDE_PER_S: f32 = 10.0;
/// The filter that nature is heard through under water.
const MUFFLE_HZ: f32 = 260.0;
const MUFFLE_DAMPING: f32 = 1.4;

// The beds have the dice from 2 to 5.
const NOISE_DICE: Dice = Dice(0);
const CUE_DICE: Dice = Dice(1);
const CALL_DICE: Dice = Dice(6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub nature: f32,
    pub effects: f32,
}

/// Which of the [`Volumes`] a voice follows. Only nature echoes, and is muffled under water.
#[derive(Clone, Copy)]
enum Bus {
    Nature,
    Effects,
}

pub struct Synth {
    ambience: Ambience,
    volumes: Volumes,
    /// These two glide toward `volumes.nature` and `ambience.muffled`.
    nature_volume: f32,
    muffled: f32,
    beds: Beds,
    voices: Vec<(Bus, Oscillator)>,
    echo: Echo,
    muffle: Filter,
    frame: u64,
}

impl Synth {
    pub fn new(ambience: Ambience, volumes: Volumes) -> Self {
        Self {
            ambience,
            volumes,
            nature_volume: 0.0,
            muffled: 0.0,
            beds: Beds::default(),
            voices: Vec::with_capacity(MOST_VOICES),
            echo: Echo::silent(),
            muffle: Filter::default(),
            frame: 0,
        }
    }

    /// Sets what the sound moves toward.
    pub(super) fn follow(&mut self, ambience: Ambience, volumes: Volumes) {
        self.ambience = ambience;
        self.volumes = volumes;
    }

    pub fn announce(&mut self, news: &News) {
        let dice = CUE_DICE.key(self.frame);
        let bus = match news {
            News::Call(_) => Bus::Nature,
            _ => Bus::Effects,
        };
        calls::cue(news, dice, &mut |voice| self.play(voice, bus));
    }

    /// Fills `out` with left and right samples in turn.
    pub fn render(&mut self, out: &mut [f32]) {
        for pair in out.chunks_exact_mut(2) {
            if self.frame.is_multiple_of(BLOCK_FRAMES.into()) {
                self.next_block();
            }
            pair.copy_from_slice(&self.next_frame().to_array().map(soft_clip));
        }
    }

    fn play(&mut self, voice: Voice, bus: Bus) {
        if self.voices.len() < MOST_VOICES {
            self.voices.push((bus, Oscillator::new(voice)));
        }
    }

    fn next_block(&mut self) {
        let heard = self.ambience;
        let seconds = self.frame as f64 / f64::from(SAMPLE_RATE);
        self.beds.next_block(&heard, seconds);
        glide(&mut self.muffled, heard.muffled, AMBIENCE_GLIDE_PER_S);
        glide(
            &mut self.nature_volume,
            self.volumes.nature,
            VOLUME_GLIDE_PER_S,
        );

        self.voices.retain(|(_, oscillator)| oscillator.is_active());
        let dice = CALL_DICE.key(self.frame);
        calls::of_nature(&heard, BLOCK_S, dice, &mut |voice| {
            self.play(voice, Bus::Nature)
        });
    }

    fn next_frame(&mut self) -> Vec2 {
        self.frame += 1;
        let noise = Noise::of(NOISE_DICE.key(self.frame));
        let mut nature_calls = Vec2::ZERO;
        let mut effects = Vec2::ZERO;
        for (bus, oscillator) in &mut self.voices {
            let sample = oscillator.sample(noise.first.x);
            match bus {
                Bus::Nature => nature_calls += sample,
                Bus::Effects => effects += sample,
            }
        }
        let echo = self.echo.pass(nature_calls, self.frame);
        let in_air = self.beds.sample(noise) + nature_calls + echo;
        let under_water = self.muffle.low_pass(in_air, MUFFLE_HZ, MUFFLE_DAMPING);
        let nature = in_air.lerp(under_water, self.muffled);
        (nature * self.nature_volume + effects * self.volumes.effects) * GAIN
    }
}
