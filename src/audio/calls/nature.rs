//! The calls of creatures and the drops of water, which start at random, as often as the ambience
//! says.

use super::birdsong::song;
use super::voice::{Play, Voice};
use crate::audio::Ambience;
use crate::curve::mix;
use crate::dice::Dice;

// How often each sound starts when its source is at its loudest.
const SONGS_PER_S: f32 = 1.1;
const GULLS_PER_S: f32 = 0.2;
const OWLS_PER_S: f32 = 0.06;
const FROGS_PER_S: f32 = 0.9;
const CRICKETS_PER_S: f32 = 1.6;
const GRASSHOPPERS_PER_S: f32 = 0.6;
const BUBBLES_PER_S: f32 = 70.0;
const DRIPS_PER_S: f32 = 50.0;

const WIDEST_PAN: f32 = 0.85;
const FARTHEST_GAIN: f32 = 0.018;
const NEAREST_GAIN: f32 = 0.075;
/// The roll that tells one caller's voice from another's.
const CALLER_ROLL: u64 = 5;

type Call = fn(Dice, Play);

/// Starts the calls that fall in the next `seconds`.
pub fn of_nature(heard: &Ambience, seconds: f32, dice: Dice, play: Play) {
    // A call's place in this list is the key of its dice.
    let calls: [(f32, Call); 8] = [
        (heard.birds * SONGS_PER_S, song),
        (heard.gulls * GULLS_PER_S, gull),
        (heard.owls * OWLS_PER_S, owl),
        (heard.frogs * FROGS_PER_S, frog),
        (heard.crickets * CRICKETS_PER_S, cricket),
        (heard.grasshoppers * GRASSHOPPERS_PER_S, grasshopper),
        (heard.brook * BUBBLES_PER_S, bubble),
        (heard.rain * DRIPS_PER_S, drip),
    ];
    for (key, (per_second, call)) in (0..).zip(calls) {
        let dice = dice.key(key);
        let starts_now = dice.unit(0) < per_second * seconds;
        if starts_now {
            let pan = dice.signed(1) * WIDEST_PAN;
            // Most are far off.
            let nearness = dice.unit(2).powi(2);
            let gain = mix(FARTHEST_GAIN, NEAREST_GAIN, nearness);
            call(dice, &mut |voice| {
                play(Voice {
                    pan,
                    gain: voice.gain * gain,
                    ..voice
                })
            });
        }
    }
}

/// This caller's own value in a range.
fn for_caller([low, high]: [f32; 2], dice: Dice) -> f32 {
    mix(low, high, dice.unit(CALLER_ROLL))
}

fn count_between([fewest, most]: [u64; 2], dice: Dice) -> u64 {
    fewest + dice.0 % (most - fewest + 1)
}

fn gull(dice: Dice, play: Play) {
    const CRIES: [u64; 2] = [2, 5];
    const BEAT_S: f32 = 0.36;
    const GLIDE_HZ: [f32; 2] = [1250.0, 880.0];
    const PITCH_FACTORS: [f32; 2] = [0.9, 1.1];
    const FALL_PER_CRY_HZ: f32 = 25.0;

    let pitch = for_caller(PITCH_FACTORS, dice);
    for cry in 0..count_between(CRIES, dice) {
        play(Voice {
            wait_s: cry as f32 * BEAT_S,
            length_s: 0.33,
            hertz: GLIDE_HZ.map(|hertz| hertz * pitch - FALL_PER_CRY_HZ * cry as f32),
            gain: 0.7,
            attack: 0.2,
            overtones: 1.6,
            ..Voice::TONE
        });
    }
}

/// A hoot, a pause, and a longer hoot that quavers.
fn owl(_: Dice, play: Play) {
    play(Voice {
        length_s: 0.8,
        hertz: [720.0, 640.0],
        gain: 1.0,
        attack: 0.3,
        ..Voice::TONE
    });
    play(Voice {
        wait_s: 2.2,
        length_s: 1.4,
        hertz: [700.0, 610.0],
        gain: 0.9,
        attack: 0.4,
        trill_hz: 11.0,
        vibrato: 0.02,
        ..Voice::TONE
    });
}

fn frog(dice: Dice, play: Play) {
    const CROAKS: [u64; 2] = [1, 3];
    const BEAT_S: f32 = 0.4;
    const RANGE_HZ: [f32; 2] = [380.0, 620.0];

    for croak in 0..count_between(CROAKS, dice) {
        play(Voice {
            wait_s: croak as f32 * BEAT_S,
            length_s: 0.28,
            hertz: [for_caller(RANGE_HZ, dice); 2],
            gain: 0.8,
            attack: 0.5,
            overtones: 2.2,
            trill_hz: 34.0,
            ..Voice::TONE
        });
    }
}

fn cricket(dice: Dice, play: Play) {
    const CHIRPS: u32 = 6;
    const BEAT_S: f32 = 0.41;
    const RANGE_HZ: [f32; 2] = [4200.0, 4900.0];

    for chirp in 0..CHIRPS {
        play(Voice {
            wait_s: chirp as f32 * BEAT_S,
            length_s: 0.2,
            hertz: [for_caller(RANGE_HZ, dice); 2],
            gain: 0.55,
            attack: 0.5,
            trill_hz: 29.0,
            ..Voice::TONE
        });
    }
}

fn grasshopper(dice: Dice, play: Play) {
    play(Voice {
        length_s: 2.2,
        hertz: [6200.0, 6800.0],
        gain: 0.6,
        attack: 0.7,
        trill_hz: for_caller([11.0, 19.0], dice),
        ..Voice::HISS
    });
}

fn bubble(dice: Dice, play: Play) {
    const LOWEST_HZ: f32 = 450.0;
    const HIGHEST_HZ: f32 = 1900.0;
    /// It rings for this many cycles of its first pitch, and rises by this factor.
    const CYCLES: f32 = 40.0;
    const RISE: f32 = 1.5;

    // Most are low.
    let hertz = mix(LOWEST_HZ, HIGHEST_HZ, dice.unit(CALLER_ROLL).powi(2));
    play(Voice {
        length_s: CYCLES / hertz,
        hertz: [hertz, hertz * RISE],
        gain: 0.5,
        attack: 0.1,
        ..Voice::TONE
    });
}

fn drip(dice: Dice, play: Play) {
    const RANGE_HZ: [f32; 2] = [1500.0, 6000.0];

    play(Voice {
        length_s: 0.012,
        hertz: [for_caller(RANGE_HZ, dice); 2],
        gain: 2.0,
        ..Voice::HISS
    });
}
