//! When each foot falls in a gait (after Hildebrand 1989), and how long a stride is at a speed.

use crate::fauna::animal::Gait;
use crate::fauna::body::Leg;

/// Lengths are shares of a hind leg's, and angles are in radians.
#[derive(Clone, Copy)]
pub struct Rhythm {
    /// When the left hind foot falls, the right hind, the left fore and the right fore.
    footfalls: [f32; 4],
    /// The share of a stride for which a foot is down.
    pub duty: f32,
    /// How far the body passes over a foot that is down, and how high one that is up is lifted.
    pub sweep: f32,
    pub lift: f32,
    /// How far the body rises, pitches and arches.
    pub bounce: f32,
    pub rock: f32,
    pub arch: f32,
    /// How often it rises in a stride, and when it first is highest.
    pub bounces: f32,
    pub highest: f32,
    /// Its speed with its feet down, against its mean speed.
    pub grounded_speed: f32,
}

const WALK: Rhythm = Rhythm {
    footfalls: [0.0, 0.5, 0.25, 0.75],
    duty: 0.65,
    sweep: 0.62,
    lift: 0.1,
    bounce: 0.012,
    rock: 0.0,
    arch: 0.0,
    bounces: 2.0,
    highest: 0.32,
    grounded_speed: 1.0,
};
const PACE: Rhythm = Rhythm {
    footfalls: [0.0, 0.5, 0.08, 0.58],
    ..WALK
};
const TROT: Rhythm = Rhythm {
    footfalls: [0.0, 0.5, 0.5, 0.0],
    duty: 0.45,
    lift: 0.16,
    bounce: 0.03,
    highest: 0.47,
    ..WALK
};
const GALLOP: Rhythm = Rhythm {
    footfalls: [0.0, 0.1, 0.42, 0.54],
    duty: 0.26,
    sweep: 0.8,
    lift: 0.26,
    bounce: 0.07,
    rock: 0.1,
    arch: 0.1,
    bounces: 1.0,
    highest: 0.3,
    grounded_speed: 1.0,
};
const BOUND: Rhythm = Rhythm {
    footfalls: [0.0, 0.02, 0.55, 0.62],
    duty: 0.3,
    bounce: 0.2,
    rock: 0.22,
    arch: 0.2,
    highest: 0.42,
    ..GALLOP
};
const HOP: Rhythm = Rhythm {
    footfalls: [0.0, 0.0, 0.9, 0.9],
    duty: 0.5,
    sweep: 0.5,
    lift: 0.3,
    bounce: 0.36,
    rock: 0.0,
    arch: 0.0,
    bounces: 1.0,
    highest: 0.75,
    grounded_speed: 0.3,
};

impl Rhythm {
    pub fn of(gait: Gait) -> Self {
        match gait {
            Gait::Walk => WALK,
            Gait::Pace => PACE,
            Gait::Trot => TROT,
            Gait::Gallop => GALLOP,
            Gait::Bound => BOUND,
            Gait::Hop => HOP,
        }
    }

    pub fn footfall(&self, leg: &Leg) -> f32 {
        self.footfalls[2 * usize::from(leg.is_fore) + usize::from(leg.is_right())]
    }

    /// Returns the strides a second. Below the slowest that a leg swings, steps shorten. Above the
    /// fastest, feet spend less time down.
    pub fn fit_to(&mut self, speed: f32, leg_m: f32) -> f32 {
        /// For a leg of 1 m, and the power of its length by which a shorter one is quicker.
        const STRIDES_A_SECOND: [f32; 2] = [0.7, 2.3];
        const QUICKENING: f32 = -0.33;

        let [slowest, fastest] = STRIDES_A_SECOND.map(|rate| rate * leg_m.powf(QUICKENING));
        let over_foot = speed * self.grounded_speed / leg_m;
        let wanted = over_foot * self.duty / self.sweep;
        let rate = wanted.clamp(slowest, fastest);
        if wanted > fastest {
            self.duty *= fastest / wanted;
        }
        self.sweep = over_foot * self.duty / rate;
        rate
    }
}
