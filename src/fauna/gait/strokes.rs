//! Flying, swimming and lying down, in which no foot bears any weight.

use crate::curve::{mix, smoothstep};
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::fauna::body::Posture;
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

/// Beats the wings and trails the legs, as far as `posture.flight` says. `seconds` times the
/// glides, which it leaves out as `climb` comes to 1.
pub fn fly(kind: &AnimalKind, seconds: f32, climb: f32, dt: f32, posture: &mut Posture) {
    /// In radians: a bird's beat, a butterfly's, and that of wings too quick to follow.
    const BIRD_BEAT: f32 = 0.7;
    const FLUTTER: f32 = 0.95;
    const WHIRR: f32 = 0.5;
    const WHIRR_BEATS: f32 = 14.0;
    const GLIDING_BEAT: f32 = 0.06;
    /// From one glide to the next.
    const BOUT_BEATS: f32 = 9.0;
    /// The body rises as the wings come down.
    const BOB: f32 = 0.05;
    const TRAILING: Vec3 = vec3(-1.12, -0.16, 0.0);

    let gaits = &kind.gaits;
    let full = match kind.about.plan {
        Plan::Insect if gaits.wingbeats > WHIRR_BEATS => WHIRR,
        Plan::Insect => FLUTTER,
        _ => BIRD_BEAT,
    };
    let bout = 0.5 + 0.5 * (TAU * seconds * gaits.wingbeats / BOUT_BEATS).cos();
    let flapping = smoothstep(gaits.glide - 0.2, gaits.glide, bout).max(climb);
    posture.beat = mix(GLIDING_BEAT, full, flapping) * posture.flight;
    posture.beat_phase = (posture.beat_phase + gaits.wingbeats * dt).fract();
    posture.rise = -BOB * posture.beat * (TAU * posture.beat_phase).cos();
    posture.arch = 0.0;
    for (leg, foot) in kind.rig.legs.iter().zip(&mut posture.feet) {
        let trailing = kind.rig.middle.with_z(leg.stance.z / 2.0) + TRAILING * leg.length();
        *foot = (trailing - leg.stance).extend(1.0) * posture.flight;
    }
}

/// A wave runs down a fish, and a bird or a frog kicks.
pub fn swim(kind: &AnimalKind, speed: f32, dt: f32, posture: &mut Posture) {
    /// A fish goes this many lengths at each beat (Bainbridge 1958), and sculls even when still.
    const LENGTHS_A_BEAT: f32 = 0.7;
    const BEATS_A_SECOND: [f32; 2] = [0.9, 7.0];
    const WAGS: [f32; 2] = [0.12, 0.36];
    const BEND_SHARE: f32 = 0.3;
    const KICK: f32 = 0.25;

    let rate =
        (speed / kind.body.length / LENGTHS_A_BEAT).clamp(BEATS_A_SECOND[0], BEATS_A_SECOND[1]);
    let effort = smoothstep(0.0, kind.gaits.slow_speed * 1.5, speed);
    posture.wag_phase = (posture.wag_phase + rate * dt).fract();
    posture.wag = mix(WAGS[0], WAGS[1], effort);
    [posture.rise, posture.arch, posture.pitch] = [0.0; 3];
    if kind.about.plan == Plan::Fish {
        posture.bend = -posture.wag * BEND_SHARE * (TAU * posture.wag_phase).cos();
    }
    for (leg, foot) in kind.rig.legs.iter().zip(&mut posture.feet) {
        let kick = (TAU * posture.wag_phase).sin() * leg.stance.z.signum() * effort;
        *foot = (vec3(kick - 1.0, 0.5, 0.0) * KICK * leg.length()).extend(1.0);
    }
}

/// Lowers a standing quadruped by `share` of the way onto its belly, with its legs folded under it.
pub fn lie_down(kind: &AnimalKind, share: f32, posture: &mut Posture) {
    /// In leg lengths: how far the hind feet are drawn forward, and the forefeet back.
    const DRAWN_IN: [f32; 2] = [0.16, -0.06];

    posture.rise -= kind.rig.clearance * share;
    for (leg, foot) in kind.rig.legs.iter().zip(&mut posture.feet) {
        let drawn = Vec3::X * DRAWN_IN[usize::from(leg.is_fore)];
        *foot += (drawn * leg.length()).extend(1.0) * share;
    }
}
