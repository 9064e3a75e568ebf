//! Five kinds of song, each a run of notes that one bird sings a little higher or lower than
//! another.

use super::voice::{Play, Voice};
use crate::curve::mix;
use crate::dice::Dice;

/// One bird's pitch against the usual.
const LOWEST_PITCH: f32 = 0.9;
const HIGHEST_PITCH: f32 = 1.1;
const MOST_EXTRA_NOTES: u64 = 2;
const NOTE_ATTACK: f32 = 0.35;

#[derive(Clone, Copy)]
enum Song {
    /// Two notes in turn.
    SeeSaw,
    /// A run that quickens downhill.
    Cascade,
    /// Slow and fluting.
    Fluting,
    /// A thin tumble.
    Twitter,
    /// One long, pulsing note.
    Trill,
}

const SONGS: [Song; 5] = [
    Song::SeeSaw,
    Song::Cascade,
    Song::Fluting,
    Song::Twitter,
    Song::Trill,
];

pub fn song(dice: Dice, play: Play) {
    let song = SONGS[(dice.0 % SONGS.len() as u64) as usize];
    let extra_notes = (dice.0 >> 8) % (MOST_EXTRA_NOTES + 1);
    let pitch = mix(LOWEST_PITCH, HIGHEST_PITCH, dice.unit(5));
    for index in 0..song.notes(extra_notes) {
        let note = match song {
            Song::SeeSaw => see_saw_note(index),
            Song::Cascade => cascade_note(index as f32),
            Song::Fluting => fluting_note(index as f32, dice.key(index)),
            Song::Twitter => twitter_note(index as f32, dice.key(index)),
            Song::Trill => trill_note(),
        };
        play(Voice {
            hertz: note.hertz.map(|hertz| hertz * pitch),
            attack: NOTE_ATTACK,
            ..note
        });
    }
}

impl Song {
    fn notes(self, extra: u64) -> u64 {
        match self {
            Self::SeeSaw => 6 + extra,
            Self::Cascade => 14 + extra,
            Self::Fluting => 5 + extra,
            Self::Twitter => 12 + extra,
            Self::Trill => 1,
        }
    }
}

fn see_saw_note(index: u64) -> Voice {
    const BEAT_S: f32 = 0.19;
    const HIGH_HZ: [f32; 2] = [5000.0, 4800.0];
    const LOW_HZ: [f32; 2] = [3700.0, 3600.0];

    let is_high = index.is_multiple_of(2);
    Voice {
        wait_s: index as f32 * BEAT_S,
        length_s: 0.14,
        hertz: if is_high { HIGH_HZ } else { LOW_HZ },
        gain: 0.8,
        ..Voice::TONE
    }
}

/// Each note is quicker, lower and louder than the last.
fn cascade_note(index: f32) -> Voice {
    let beat_s = 0.12 - 0.002 * index;
    let start_hz = 5200.0 - 150.0 * index;
    let end_hz = 3900.0 - 120.0 * index;
    Voice {
        wait_s: index * beat_s,
        length_s: 0.08,
        hertz: [start_hz, end_hz],
        gain: 0.5 + 0.04 * index,
        ..Voice::TONE
    }
}

fn fluting_note(index: f32, dice: Dice) -> Voice {
    const BEAT_S: f32 = 0.27;
    const RANGE_HZ: [f32; 2] = [1600.0, 2900.0];

    Voice {
        wait_s: index * BEAT_S,
        length_s: 0.26,
        hertz: random_glide(RANGE_HZ, dice),
        gain: 1.0,
        trill_hz: 22.0,
        vibrato: 0.01 + 0.04 * dice.unit(2),
        ..Voice::TONE
    }
}

fn twitter_note(index: f32, dice: Dice) -> Voice {
    const BEAT_S: f32 = 0.1;
    const RANGE_HZ: [f32; 2] = [3000.0, 6500.0];

    Voice {
        wait_s: index * BEAT_S,
        length_s: 0.09,
        hertz: random_glide(RANGE_HZ, dice),
        gain: 0.6,
        ..Voice::TONE
    }
}

fn trill_note() -> Voice {
    Voice {
        length_s: 1.3,
        hertz: [4300.0, 4000.0],
        gain: 0.6,
        trill_hz: 17.0,
        ..Voice::TONE
    }
}

/// From any pitch in a range to any other.
fn random_glide([low_hz, high_hz]: [f32; 2], dice: Dice) -> [f32; 2] {
    let start_hz = mix(low_hz, high_hz, dice.unit(0));
    let end_hz = mix(low_hz, high_hz, dice.unit(1));
    [start_hz, end_hz]
}
