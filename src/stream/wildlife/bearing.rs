//! How an animal carries its head, ears and tail, whatever its legs are doing.

use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::{Feeding, Haunt, Plan};
use crate::fauna::body::Posture;
use std::f32::consts::TAU;

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Idle,
    Feeding,
    Resting,
    /// It has noticed the player, who is at this angle to its right.
    Alert(f32),
    Moving,
    Fleeing,
}

/// Takes `value` a share of the way to `wanted`, at so much a second.
pub fn ease(value: &mut f32, wanted: f32, rate: f32, dt: f32) {
    *value += (wanted - *value) * (rate * dt).min(1.0);
}

/// `seconds` is its own clock, and `dice` its own too.
pub fn carry(
    kind: &AnimalKind,
    mood: Mood,
    seconds: f32,
    dice: Dice,
    dt: f32,
    posture: &mut Posture,
) {
    /// How briskly an animal with a trunk of 1 m moves its head, a second. A smaller is quicker.
    const BRISKNESS: f32 = 2.4;
    const FASTEST: f32 = 14.0;
    /// Glances a second, against its briskness.
    const GLANCES: f32 = 0.14;
    const WIDEST_LOOK: f32 = 1.9;
    const EAR_FLICK_CHANCE: f32 = 0.06;
    const EAR_FLICKS_A_SECOND: f32 = 4.0;

    let is_bird = kind.about.plan == Plan::Bird;
    let rate = (BRISKNESS / kind.body.length.sqrt() * if is_bird { 1.8 } else { 1.0 }).min(FASTEST);
    let glance = dice.key((seconds * rate * GLANCES) as u64).offset(0);
    let has_neck = matches!(kind.about.plan, Plan::Quadruped | Plan::Bird);
    let (stoop, look, nod) = match mood {
        _ if !has_neck => (0.0, 0.0, 0.0),
        Mood::Idle => (0.05, glance.x * 0.9, glance.y * 0.15),
        Mood::Resting => (0.1, glance.x * 0.4, -0.1),
        Mood::Alert(toward) => (-0.1, toward.clamp(-WIDEST_LOOK, WIDEST_LOOK), 0.05),
        Mood::Moving => (if is_bird { 0.05 } else { 0.2 }, 0.0, 0.15),
        Mood::Fleeing => (0.15, 0.0, 0.2),
        Mood::Feeding => feeding(kind, seconds, glance.x),
    };
    let grounded = 1.0 - posture.flight;
    ease(&mut posture.stoop, stoop * grounded, rate, dt);
    ease(&mut posture.look, look * grounded, rate * 1.5, dt);
    ease(&mut posture.nod, nod * grounded, FASTEST * 2.0, dt);
    if kind.about.plan != Plan::Quadruped {
        return;
    }

    let flicks = dice.key((seconds * EAR_FLICKS_A_SECOND) as u64);
    for (side, ear) in (0..).zip(&mut posture.ears) {
        let back = match mood {
            Mood::Fleeing => 0.9,
            Mood::Alert(_) => -0.15,
            _ if flicks.unit(side) < EAR_FLICK_CHANCE => 0.7,
            _ => 0.1,
        };
        // A flap would go through the shoulder.
        ease(ear, back * (1.3 - kind.ears.width), FASTEST, dt);
    }
    // A running animal's tail streams out level, whether it hangs or stands.
    let streaming = match mood {
        Mood::Fleeing => 0.85,
        Mood::Moving => 0.25 * f32::from(kind.tail.angle > 0.0) + 0.1,
        _ => 0.0,
    };
    ease(
        &mut posture.tail_lift,
        -kind.tail.angle.to_radians() * streaming,
        rate,
        dt,
    );
    ease(&mut posture.wag, 0.05 + 0.3 * glance.z.max(0.0), rate, dt);
    posture.wag_phase = (posture.wag_phase + dt * rate / 4.0).fract();
}

/// Its stoop, its look and its nod.
fn feeding(kind: &AnimalKind, seconds: f32, glance: f32) -> (f32, f32, f32) {
    const CHEWS_A_SECOND: f32 = 1.7;
    const PECKS_A_SECOND: f32 = 1.1;
    const HAMMER_BLOWS_A_SECOND: f32 = 6.0;

    let wave = |rate: f32| (TAU * rate * seconds).sin();
    match (kind.about.plan, kind.habits.haunt, kind.habits.feeding) {
        (Plan::Bird, Haunt::Trunks, _) => (
            0.3,
            0.0,
            0.45 * wave(HAMMER_BLOWS_A_SECOND) * f32::from(wave(PECKS_A_SECOND / 2.0) > 0.0),
        ),
        // A wader peers for long, and stabs.
        (Plan::Bird, Haunt::Shore, _) => (if wave(0.22) > 0.93 { 1.0 } else { 0.45 }, 0.0, 0.0),
        (Plan::Bird, ..) => (
            if wave(PECKS_A_SECOND) > -0.2 {
                1.0
            } else {
                0.4
            },
            glance * 0.3,
            0.0,
        ),
        (.., Feeding::High) => (-0.1, glance * 0.3, 0.5 + 0.05 * wave(CHEWS_A_SECOND)),
        (.., Feeding::Low) => (1.0, glance * 0.35, 0.05 * wave(CHEWS_A_SECOND)),
    }
}
