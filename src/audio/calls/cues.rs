//! The sounds of what the player does: footsteps, tools, and the chimes that go with news.

use super::animals::animal_call;
use super::voice::{Play, Voice};
use crate::curve::mix;
use crate::dice::Dice;
use crate::game::news::{News, Underfoot};
use crate::game::tools::Tool;

// The notes of the chimes, on a pentatonic scale.
const G4_HZ: f32 = 392.0;
const C5_HZ: f32 = 523.3;
const D5_HZ: f32 = 587.3;
const E5_HZ: f32 = 659.3;
const G5_HZ: f32 = 784.0;
const A5_HZ: f32 = 880.0;

pub fn cue(news: &News, dice: Dice, play: Play) {
    match news {
        News::Footstep(underfoot) => footstep(*underfoot, dice, play),
        News::Call(heard) => animal_call(heard, dice, play),
        News::Used(Tool::Press, _) => press(play),
        News::Used(Tool::Gather | Tool::Cutting, _) => gather(dice, play),
        News::Used(Tool::Sow, _) => sow(play),
        News::Used(Tool::Cross, _) => chime(&[E5_HZ, A5_HZ], play),
        News::Used(Tool::Fell, _) => fell(play),
        News::Used(Tool::Fence, _) => mallet(play),
        News::Refused(_) => refusal(play),
        News::Achieved(_) => chime(&[G4_HZ, C5_HZ, E5_HZ, G5_HZ], play),
        News::Told(_) => chime(&[D5_HZ], play),
    }
}

/// Three knocks on a post.
fn mallet(play: Play) {
    const KNOCKS: u32 = 3;
    const BEAT_S: f32 = 0.22;

    for knock in 0..KNOCKS {
        play(Voice {
            wait_s: knock as f32 * BEAT_S,
            length_s: 0.09,
            hertz: [330.0, 190.0],
            gain: 0.16,
            attack: 0.01,
            overtones: 1.2,
            ..Voice::TONE
        });
    }
}

/// Soft bells, one after another.
fn chime(notes_hz: &[f32], play: Play) {
    const BEAT_S: f32 = 0.13;

    for (beat, &hertz) in notes_hz.iter().enumerate() {
        play(Voice {
            wait_s: beat as f32 * BEAT_S,
            length_s: 1.1,
            hertz: [hertz; 2],
            gain: 0.07,
            attack: 0.01,
            overtones: 0.25,
            ..Voice::TONE
        });
    }
}

/// The sound of the ground under a foot: a few grains of noise, all about alike.
struct Crunch {
    grains: u64,
    length_s: f32,
    hertz: [f32; 2],
    gain: f32,
}

impl Crunch {
    fn of(underfoot: Underfoot) -> Self {
        match underfoot {
            Underfoot::Grass => Self {
                grains: 1,
                length_s: 0.17,
                hertz: [2400.0, 1500.0],
                gain: 0.08,
            },
            Underfoot::Litter => Self {
                grains: 4,
                length_s: 0.06,
                hertz: [3200.0, 1800.0],
                gain: 0.1,
            },
            Underfoot::Stone => Self {
                grains: 1,
                length_s: 0.05,
                hertz: [1300.0, 700.0],
                gain: 0.2,
            },
            Underfoot::Sand => Self {
                grains: 2,
                length_s: 0.11,
                hertz: [1500.0, 1100.0],
                gain: 0.09,
            },
            Underfoot::Snow => Self {
                grains: 4,
                length_s: 0.06,
                hertz: [700.0, 1300.0],
                gain: 0.16,
            },
            Underfoot::Water => Self {
                grains: 2,
                length_s: 0.36,
                hertz: [600.0, 2000.0],
                gain: 0.14,
            },
        }
    }
}

fn footstep(underfoot: Underfoot, dice: Dice, play: Play) {
    const GRAIN_GAP_S: f32 = 0.035;
    /// One grain's pitch against the usual.
    const LOWEST_PITCH: f32 = 0.8;
    const HIGHEST_PITCH: f32 = 1.2;
    const WIDEST_PAN: f32 = 0.2;

    let thud = Voice {
        length_s: 0.08,
        hertz: [95.0, 55.0],
        gain: 0.05,
        attack: 0.1,
        ..Voice::TONE
    };
    play(thud);
    let crunch = Crunch::of(underfoot);
    for grain in 0..crunch.grains {
        let dice = dice.key(grain);
        let pitch = mix(LOWEST_PITCH, HIGHEST_PITCH, dice.unit(0));
        play(Voice {
            wait_s: grain as f32 * GRAIN_GAP_S,
            length_s: crunch.length_s,
            hertz: crunch.hertz.map(|hertz| hertz * pitch),
            gain: crunch.gain,
            pan: dice.signed(1) * WIDEST_PAN,
            ..Voice::HISS
        });
    }
}

fn press(play: Play) {
    let rustle = Voice {
        length_s: 0.2,
        hertz: [2500.0, 4500.0],
        gain: 0.1,
        ..Voice::HISS
    };
    play(rustle);
    chime(&[C5_HZ, E5_HZ], play);
}

/// A rattle of seeds.
fn gather(dice: Dice, play: Play) {
    const SEEDS: u64 = 7;
    const RATTLE_S: f32 = 0.3;

    for seed in 0..SEEDS {
        play(Voice {
            wait_s: dice.unit(seed) * RATTLE_S,
            length_s: 0.025,
            hertz: [5000.0; 2],
            gain: 0.14,
            ..Voice::HISS
        });
    }
}

fn sow(play: Play) {
    let scrape = Voice {
        length_s: 0.1,
        hertz: [900.0, 500.0],
        gain: 0.2,
        ..Voice::HISS
    };
    let plop = Voice {
        wait_s: 0.08,
        length_s: 0.16,
        hertz: [520.0, 780.0],
        gain: 0.05,
        attack: 0.1,
        ..Voice::TONE
    };
    play(scrape);
    play(plop);
}

fn fell(play: Play) {
    let chop = Voice {
        length_s: 0.1,
        hertz: [260.0, 170.0],
        gain: 0.2,
        overtones: 1.5,
        ..Voice::TONE
    };
    let swish = Voice {
        wait_s: 0.05,
        length_s: 0.7,
        hertz: [2600.0, 900.0],
        gain: 0.14,
        attack: 0.4,
        ..Voice::HISS
    };
    let thud = Voice {
        wait_s: 0.45,
        length_s: 0.5,
        hertz: [75.0, 40.0],
        gain: 0.25,
        ..Voice::TONE
    };
    play(chop);
    play(swish);
    play(thud);
}

fn refusal(play: Play) {
    play(Voice {
        length_s: 0.14,
        hertz: [240.0, 220.0],
        gain: 0.06,
        attack: 0.1,
        ..Voice::TONE
    });
}
