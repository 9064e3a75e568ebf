//! One flight, from where an animal takes off to where it lands.

use crate::curve::smoothstep;
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use glam::{DVec3, Vec3};
use std::f32::consts::PI;

#[derive(Clone)]
pub struct Flight {
    /// Of a cubic Bézier curve.
    points: [DVec3; 4],
    /// How far an insect strays from that.
    flutter_m: f32,
    dice: Dice,
    length_s: f32,
    pub flown_s: f32,
}

impl Flight {
    /// It sets off the way that it faces, and climbs on the way. One that is `high` swings wide
    /// and clears the trees.
    pub fn new(
        kind: &AnimalKind,
        [from, to]: [DVec3; 2],
        forward: Vec3,
        is_high: bool,
        dice: Dice,
    ) -> Self {
        /// Against the distance.
        const CLIMB: f64 = 0.1;
        const HIGH_CLIMB: f64 = 0.4;
        const SWING: f32 = 0.3;
        /// Beats a second over which an insect goes from fluttering to darting.
        const FLUTTERING: [f32; 2] = [20.0, 9.0];
        const FLUTTERS_M: [f32; 2] = [0.05, 0.35];
        /// For getting up to speed, and for braking.
        const EXTRA_S: f32 = 0.5;

        let distance = from.distance(to);
        let aside = (to - from).cross(DVec3::Y)
            * f64::from(SWING * dice.signed(0))
            * if is_high { 3.0 } else { 1.0 };
        let lift = DVec3::Y * distance * if is_high { HIGH_CLIMB } else { CLIMB };
        let points = [
            from,
            from.lerp(to, 0.2) + forward.as_dvec3() * distance * 0.2 + lift + aside / 2.0,
            from.lerp(to, 0.7) + lift + aside,
            to,
        ];
        let round: f64 = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        let fluttering = smoothstep(FLUTTERING[0], FLUTTERING[1], kind.gaits.wingbeats);
        Self {
            points,
            flutter_m: crate::curve::mix(FLUTTERS_M[0], FLUTTERS_M[1], fluttering)
                * f32::from(kind.about.plan == Plan::Insect),
            dice,
            length_s: round.midpoint(distance) as f32 / kind.gaits.flight_speed + EXTRA_S,
            flown_s: 0.0,
        }
    }

    pub fn left_s(&self) -> f32 {
        self.length_s - self.flown_s
    }

    /// How far it is from both ends, from 0 to 1 in the middle.
    pub fn midway(&self) -> f32 {
        (PI * (self.flown_s / self.length_s).min(1.0))
            .sin()
            .max(0.0)
    }

    pub fn position(&self) -> DVec3 {
        /// In radians a second, along each axis.
        const FLUTTER_RATES: Vec3 = Vec3::new(3.1, 6.7, 3.9);
        /// How much slower it is at the two ends.
        const EASING: f32 = 0.6;

        let time = (self.flown_s / self.length_s).min(1.0);
        let share = f64::from(crate::curve::mix(time, smoothstep(0.0, 1.0, time), EASING));
        let [first, second, third] =
            [0, 1, 2].map(|leg| self.points[leg].lerp(self.points[leg + 1], share));
        let on_course = first
            .lerp(second, share)
            .lerp(second.lerp(third, share), share);
        if self.flutter_m == 0.0 {
            return on_course;
        }
        let waves = (FLUTTER_RATES * self.flown_s + self.dice.offset(1) * PI).map(f32::sin);
        on_course + (waves * self.flutter_m * self.midway().sqrt()).as_dvec3()
    }
}
