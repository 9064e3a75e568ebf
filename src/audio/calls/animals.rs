//! The call of an animal that is near, as its file describes it.

use super::voice::{Play, Voice};
use crate::dice::Dice;
use crate::game::news::Heard;

pub fn animal_call(heard: &Heard, dice: Dice, play: Play) {
    const NEAREST_GAIN: f32 = 0.16;
    const PITCH_SPREAD: f32 = 0.05;
    /// The overtones of a full bray, and how far above its pitch a rasp lies.
    const BRAY: f32 = 3.0;
    const RASP_ABOVE: f32 = 2.0;
    const HIGHEST_HZ: f32 = 12_000.0;

    let call = &heard.call;
    let pitch = call.pitch * (1.0 + PITCH_SPREAD * dice.signed(0));
    let gain = NEAREST_GAIN * heard.loudness;
    for note in 0..call.notes {
        let tone = Voice {
            wait_s: note as f32 * (call.length + call.gap),
            length_s: call.length,
            hertz: [pitch, pitch * call.slide].map(|hertz| hertz.min(HIGHEST_HZ)),
            gain: gain * (1.0 - call.hiss),
            attack: 0.2,
            pan: heard.pan,
            overtones: BRAY * call.harshness,
            trill_hz: call.trill,
            ..Voice::TONE
        };
        play(tone);
        if call.hiss > 0.0 {
            let hertz = tone.hertz.map(|hertz| (hertz * RASP_ABOVE).min(HIGHEST_HZ));
            play(Voice {
                hertz,
                gain: gain * call.hiss,
                is_noise: true,
                ..tone
            });
        }
    }
}
