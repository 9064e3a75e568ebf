//! An animal that is not flying: walking, swimming, climbing, or staying where it is.

use super::{Beast, turn_between};
use crate::curve::mix;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::stream::wildlife::bearing::{Mood, ease};
use crate::stream::wildlife::station::{Hold, Station, facing, resting_place};
use crate::stream::wildlife::surroundings::Surroundings;
use glam::{DVec2, DVec3, Quat, Vec3, Vec3Swizzles};

impl Beast {
    /// Returns where it now is, and how it is turned.
    pub(super) fn move_on(
        &mut self,
        kind: &AnimalKind,
        around: &Surroundings,
        neighbour: Option<DVec2>,
        dt: f32,
    ) -> (DVec3, Quat) {
        const RISING_RATE: f32 = 1.3;
        /// A hovering insect drifts about by this much.
        const HOVER_M: f32 = 0.025;

        let lies = self.mood == Mood::Resting
            && kind.about.plan == Plan::Quadruped
            && matches!(self.station, Station::Ground(..));
        ease(
            &mut self.lying,
            f32::from(lies),
            RISING_RATE * if self.mood == Mood::Fleeing { 6.0 } else { 1.0 },
            dt,
        );
        ease(&mut self.figure.pose.posture.roll, 0.0, 8.0, dt);
        match self.station.clone() {
            Station::Trunk(hold) => return self.climb(kind, hold, dt),
            Station::Ground(at, _) | Station::Water(at) => {
                self.steer(kind, at, neighbour, around, dt)
            }
            Station::Seat(..) => self.speed = 0.0,
            Station::Air(at) => {
                let drift = (Vec3::new(1.3, 2.1, 1.7) * self.seconds).map(f32::sin) * HOVER_M;
                return (
                    self.at()
                        .lerp(at + drift.as_dvec3(), f64::from(4.0 * dt).min(1.0)),
                    facing(self.heading),
                );
            }
        }
        resting_place(kind, &self.station, self.heading, self.length_m, around)
    }

    fn pace(&self, kind: &AnimalKind) -> f32 {
        let own = mix(0.85, 1.1, self.dice.unit(7));
        own * if self.mood == Mood::Fleeing {
            kind.gaits.fast_speed
        } else {
            kind.gaits.slow_speed
        }
    }

    /// Over the ground or through the water, toward its goal if it has one.
    fn steer(
        &mut self,
        kind: &AnimalKind,
        at: DVec2,
        neighbour: Option<DVec2>,
        around: &Surroundings,
        dt: f32,
    ) {
        /// For a trunk of 1 m: radians a second, and the share of its speed that it gains in one.
        const TURN_RATE: f32 = 1.1;
        const PICKUP: f32 = 2.2;
        /// It has arrived within this many of its lengths.
        const NEAR_ENOUGH: f32 = 0.6;

        let nimbleness =
            self.length_m.sqrt().recip() * if self.mood == Mood::Fleeing { 2.0 } else { 1.0 };
        let mut wanted_speed = 0.0;
        let mut veer = match self.station {
            Station::Ground(_, Some(toward_water)) => turn_between(self.heading, toward_water),
            _ => 0.0,
        };
        if let Some(goal) = &self.goal {
            let (way, left_m) = (goal.place() - at).normalize_and_length();
            let blocks = [
                self.obstacle,
                neighbour.map(|other| (other, self.length_m / 2.0)),
            ];
            let way = blocks.into_iter().flatten().fold(way, |way, block| {
                way_round(block, at, way, left_m, self.length_m)
            });
            veer = turn_between(self.heading, way.to_angle() as f32);
            // It slows for a sharp turn and for its goal, so that it does not circle.
            let braking =
                (left_m as f32 * nimbleness + kind.gaits.slow_speed / 2.0).min(self.pace(kind));
            wanted_speed =
                braking * mix(0.1, 1.0, veer.cos().max(0.0)) * (1.0 - self.lying).powi(4);
            if (left_m as f32) < self.length_m * NEAR_ENOUGH + self.speed * dt {
                self.reach(at);
            }
        }
        self.heading += veer.clamp(-1.0, 1.0) * (2.0 * TURN_RATE * nimbleness * dt).min(1.0);
        ease(&mut self.speed, wanted_speed, PICKUP * nimbleness, dt);
        let step = DVec2::from_angle(self.heading.into()) * f64::from(self.speed * dt);
        match &mut self.station {
            Station::Water(at) => *at += step,
            Station::Ground(at, toward_water) => {
                *at += step * f64::from(self.stride.surge());
                *toward_water = toward_water.filter(|_| self.goal.is_none());
            }
            _ => return,
        }
        self.wade_or_swim(kind, around);
    }

    /// It stops where it is, and not at the very place that it made for.
    fn reach(&mut self, at: DVec2) {
        match self.goal.clone() {
            Some(Station::Trunk(hold)) => {
                self.station = Station::Trunk(Hold {
                    height_m: 0.0,
                    ..hold
                });
                self.stride.loosen();
            }
            Some(Station::Ground(_, toward_water)) => {
                self.arrive();
                self.station = Station::Ground(at, toward_water);
            }
            _ => {
                self.arrive();
                self.station = Station::Water(at);
            }
        }
    }

    /// A frog takes to the water as it comes to it.
    fn wade_or_swim(&mut self, kind: &AnimalKind, around: &Surroundings) {
        if kind.about.plan != Plan::Frog {
            return;
        }
        let at = self.station.place();
        match (
            &self.station,
            around.footing(at).depth > self.length_m / 4.0,
        ) {
            (Station::Ground(..), true) => self.station = Station::Water(at),
            (Station::Water(_), false) => self.station = Station::Ground(at, None),
            _ => {}
        }
    }

    /// Up to a goal on its own trunk, or down to the ground for any other.
    fn climb(&mut self, kind: &AnimalKind, mut hold: Hold, dt: f32) -> (DVec3, Quat) {
        const NEAR_ENOUGH_M: f32 = 0.05;
        const FASTEST_M_S: f32 = 2.0;

        let wanted = match &self.goal {
            Some(Station::Trunk(goal)) if goal.line[0].0.distance(hold.line[0].0) < 0.1 => {
                Some(goal.height_m)
            }
            Some(_) => Some(0.0),
            None => None,
        };
        let left_m = wanted.map_or(0.0, |wanted| wanted - hold.height_m);
        self.speed = self.pace(kind).min(FASTEST_M_S) * f32::from(left_m.abs() > NEAR_ENOUGH_M);
        hold.height_m += (self.speed * self.stride.surge() * dt)
            .min(left_m.abs())
            .copysign(left_m);
        let placing = hold.placing(left_m >= -NEAR_ENOUGH_M && wanted != Some(0.0));
        self.heading = hold.side;
        self.station = Station::Trunk(hold);
        match wanted.filter(|_| self.speed == 0.0) {
            Some(0.0) => {
                self.station = Station::Ground(placing.0.xz(), None);
                self.stride.loosen();
            }
            Some(_) => (self.goal, self.mood, self.patience_s) = (None, Mood::Idle, 0.0),
            None => {}
        }
        placing
    }
}

/// Bends a way so that it passes a round thing.
fn way_round(
    (middle, radius): (DVec2, f32),
    at: DVec2,
    way: DVec2,
    left_m: f64,
    length_m: f32,
) -> DVec2 {
    let berth = f64::from(radius + length_m / 2.0);
    let ahead = (middle - at).dot(way);
    let aside = (middle - at).dot(way.perp());
    if ahead <= 0.0 || ahead > left_m - berth || aside.abs() > berth {
        return way;
    }
    (way * ahead - way.perp() * (berth - aside.abs()).copysign(aside) * 1.5).normalize_or(way)
}
