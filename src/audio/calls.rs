//! The short sounds: creatures, drops, footsteps and cues. Each is a few voices, and no two come out alike.

use super::Ambience;
use crate::curve::mix;
use crate::dice::Dice;
use crate::game::news::{News, Underfoot};
use crate::game::tools::Tool;

/// One tone, or one band of noise, that glides between two pitches.
#[derive(Clone, Copy)]
pub struct Voice {
    /// Until it starts; negative once it has.
    pub wait_s: f32,
    pub length_s: f32,
    pub hertz: [f32; 2],
    pub gain: f32,
    /// The share of its length over which it swells.
    pub attack: f32,
    pub side: f32,
    pub is_noise: bool,
    /// How rich in overtones a tone is.
    pub reed: f32,
    /// It pulses at this rate, or with a warble wavers in pitch instead.
    pub trill_hz: f32,
    pub warble: f32,
}

type Start<'a> = &'a mut dyn FnMut(Voice);

fn tone(wait_s: f32, length_s: f32, hertz: [f32; 2], gain: f32) -> Voice {
    Voice {
        wait_s,
        length_s,
        hertz,
        gain,
        attack: 0.03,
        side: 0.0,
        is_noise: false,
        reed: 0.0,
        trill_hz: 0.0,
        warble: 0.0,
    }
}

fn hiss(wait_s: f32, length_s: f32, hertz: [f32; 2], gain: f32) -> Voice {
    Voice {
        is_noise: true,
        attack: 0.12,
        ..tone(wait_s, length_s, hertz, gain)
    }
}

/// One of five kinds of song.
fn song(dice: Dice, start: Start) {
    let (kind, key) = (dice.0 % 5, mix(0.9, 1.1, dice.unit(5)));
    let notes = [6, 14, 5, 12, 1][kind as usize] + (dice.0 >> 8) % 3 * u64::from(kind < 4);
    for note in 0..notes {
        let (at, lots) = (note as f32, dice.key(note));
        let (beat_s, voice) = match kind {
            // Two notes, see-sawing.
            0 => (
                0.19,
                tone(
                    0.0,
                    0.14,
                    [[5000.0, 4800.0], [3700.0, 3600.0]][note as usize % 2],
                    0.8,
                ),
            ),
            // A run that quickens downhill.
            1 => (
                0.12 - 0.002 * at,
                tone(
                    0.0,
                    0.08,
                    [5200.0 - 150.0 * at, 3900.0 - 120.0 * at],
                    0.5 + 0.04 * at,
                ),
            ),
            // Slow and fluting.
            2 => {
                let hertz = [0, 1].map(|end| mix(1600.0, 2900.0, lots.unit(end)));
                (
                    0.27,
                    Voice {
                        trill_hz: 22.0,
                        warble: 0.01 + 0.04 * lots.unit(2),
                        ..tone(0.0, 0.26, hertz, 1.0)
                    },
                )
            }
            // A thin tumble.
            3 => (
                0.1,
                tone(
                    0.0,
                    0.09,
                    [0, 1].map(|end| mix(3000.0, 6500.0, lots.unit(end))),
                    0.6,
                ),
            ),
            _ => (
                0.0,
                Voice {
                    trill_hz: 17.0,
                    ..tone(0.0, 1.3, [4300.0, 4000.0], 0.6)
                },
            ),
        };
        start(Voice {
            wait_s: at * beat_s,
            hertz: voice.hertz.map(|hertz| hertz * key),
            attack: 0.35,
            ..voice
        });
    }
}

fn gull(dice: Dice, start: Start) {
    for cry in 0..2 + dice.0 % 4 {
        let hertz =
            [1250.0, 880.0].map(|hertz| hertz * mix(0.9, 1.1, dice.unit(5)) - 25.0 * cry as f32);
        start(Voice {
            attack: 0.2,
            reed: 1.6,
            ..tone(cry as f32 * 0.36, 0.33, hertz, 0.7)
        });
    }
}

fn owl(_: Dice, start: Start) {
    start(Voice {
        attack: 0.3,
        ..tone(0.0, 0.8, [720.0, 640.0], 1.0)
    });
    start(Voice {
        attack: 0.4,
        trill_hz: 11.0,
        warble: 0.02,
        ..tone(2.2, 1.4, [700.0, 610.0], 0.9)
    });
}

fn frog(dice: Dice, start: Start) {
    for croak in 0..1 + dice.0 % 3 {
        let hertz = [mix(380.0, 620.0, dice.unit(5)); 2];
        start(Voice {
            attack: 0.5,
            reed: 2.2,
            trill_hz: 34.0,
            ..tone(croak as f32 * 0.4, 0.28, hertz, 0.8)
        });
    }
}

fn cricket(dice: Dice, start: Start) {
    for chirp in 0..6 {
        let hertz = [mix(4200.0, 4900.0, dice.unit(5)); 2];
        start(Voice {
            attack: 0.5,
            trill_hz: 29.0,
            ..tone(chirp as f32 * 0.41, 0.2, hertz, 0.55)
        });
    }
}

fn grasshopper(dice: Dice, start: Start) {
    start(Voice {
        attack: 0.7,
        trill_hz: mix(11.0, 19.0, dice.unit(5)),
        ..hiss(0.0, 2.2, [6200.0, 6800.0], 0.6)
    });
}

fn bubble(dice: Dice, start: Start) {
    let hertz = mix(450.0, 1900.0, dice.unit(5).powi(2));
    start(Voice {
        attack: 0.1,
        ..tone(0.0, 40.0 / hertz, [hertz, hertz * 1.5], 0.5)
    });
}

fn drip(dice: Dice, start: Start) {
    start(hiss(
        0.0,
        0.012,
        [mix(1500.0, 6000.0, dice.unit(5)); 2],
        2.0,
    ));
}

/// Starts the calls that fall in the next `seconds`.
pub fn of_nature(heard: &Ambience, seconds: f32, dice: Dice, start: Start) {
    type Call = fn(Dice, Start);
    // Each with how many there are in a second.
    let calls: [(f32, Call); 8] = [
        (heard.birds * 1.1, song),
        (heard.gulls * 0.2, gull),
        (heard.owls * 0.06, owl),
        (heard.frogs * 0.9, frog),
        (heard.crickets * 1.6, cricket),
        (heard.grasshoppers * 0.6, grasshopper),
        (heard.brook * 70.0, bubble),
        (heard.rain * 50.0, drip),
    ];
    for (number, (rate, call)) in (0..).zip(calls) {
        let dice = dice.key(number);
        if dice.unit(0) < rate * seconds {
            // Most are far off.
            let (side, gain) = (
                dice.signed(1) * 0.85,
                mix(0.018, 0.075, dice.unit(2).powi(2)),
            );
            call(dice, &mut |voice| {
                start(Voice {
                    side,
                    gain: voice.gain * gain,
                    ..voice
                })
            });
        }
    }
}

/// Soft bells, on these steps of a pentatonic scale.
fn chime(steps: &[usize], start: Start) {
    for (beat, &step) in steps.iter().enumerate() {
        let hertz = [392.0, 440.0, 523.3, 587.3, 659.3, 784.0, 880.0][step];
        start(Voice {
            attack: 0.01,
            reed: 0.25,
            ..tone(beat as f32 * 0.13, 1.1, [hertz; 2], 0.07)
        });
    }
}

pub fn cue(news: &News, dice: Dice, start: Start) {
    match news {
        News::Step(underfoot) => {
            let (hertz, length_s, gain, grains) = match underfoot {
                Underfoot::Grass => ([2400.0, 1500.0], 0.17, 0.08, 1),
                Underfoot::Litter => ([3200.0, 1800.0], 0.06, 0.1, 4),
                Underfoot::Stone => ([1300.0, 700.0], 0.05, 0.2, 1),
                Underfoot::Sand => ([1500.0, 1100.0], 0.11, 0.09, 2),
                Underfoot::Snow => ([700.0, 1300.0], 0.06, 0.16, 4),
                Underfoot::Water => ([600.0, 2000.0], 0.36, 0.14, 2),
            };
            start(Voice {
                attack: 0.1,
                ..tone(0.0, 0.08, [95.0, 55.0], 0.05)
            });
            for (grain, dice) in (0..grains).map(|grain| (grain as f32, dice.key(grain))) {
                let hertz = hertz.map(|hertz| hertz * mix(0.8, 1.2, dice.unit(0)));
                start(Voice {
                    side: dice.signed(1) * 0.2,
                    ..hiss(grain * 0.035, length_s, hertz, gain)
                });
            }
        }
        News::Used(Tool::Press, _) => {
            start(hiss(0.0, 0.2, [2500.0, 4500.0], 0.1));
            chime(&[2, 4], start);
        }
        News::Used(Tool::Gather, _) => {
            (0..7).for_each(|seed| start(hiss(dice.unit(seed) * 0.3, 0.025, [5000.0; 2], 0.14)))
        }
        News::Used(Tool::Sow, _) => {
            start(hiss(0.0, 0.1, [900.0, 500.0], 0.2));
            start(Voice {
                attack: 0.1,
                ..tone(0.08, 0.16, [520.0, 780.0], 0.05)
            });
        }
        News::Used(Tool::Cross, _) => chime(&[4, 6], start),
        News::Used(Tool::Fell, _) => {
            start(Voice {
                reed: 1.5,
                ..tone(0.0, 0.1, [260.0, 170.0], 0.2)
            });
            start(Voice {
                attack: 0.4,
                ..hiss(0.05, 0.7, [2600.0, 900.0], 0.14)
            });
            start(tone(0.45, 0.5, [75.0, 40.0], 0.25));
        }
        News::Refused(_) => start(Voice {
            attack: 0.1,
            ..tone(0.0, 0.14, [240.0, 220.0], 0.06)
        }),
        News::Achieved(_) => chime(&[0, 2, 4, 5], start),
        News::Told(_) => chime(&[3], start),
    }
}
