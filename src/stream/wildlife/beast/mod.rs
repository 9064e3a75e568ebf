//! One animal: it stays at a station, or walks, swims, climbs or flies to the one that it is sent to.

mod flying;
mod going;

use super::bearing::{Mood, carry, ease};
use super::flight::Flight;
use super::station::{Station, resting_place};
use super::surroundings::Surroundings;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::fauna::body::Posture;
use crate::fauna::gait::{Placing, Stride, fly, lie_down, swim};
use crate::scene::{Figure, Pose, Water};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// How often it looks for what is in its way, and at the light.
const LOOK_ROUND_S: f32 = 0.4;
/// One that is newly there grows from nothing in this time, and one that has left shrinks so.
const COMING_S: f32 = 0.8;

pub struct Beast {
    pub figure: Figure,
    pub mood: Mood,
    /// How long it will keep to what it is doing.
    pub patience_s: f32,
    pub dice: Dice,
    /// Where it is, or has taken off from.
    station: Station,
    goal: Option<Station>,
    flight: Option<Flight>,
    stride: Stride,
    heading: f32,
    speed: f32,
    /// The length of its trunk.
    length_m: f32,
    seconds: f32,
    /// From 0 on its feet to 1 lying down, and from 0 out of the world to 1 in it.
    lying: f32,
    presence: f32,
    obstacle: Option<(DVec2, f32)>,
    sky: f32,
}

/// The turn from one heading to another, the shorter way.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

impl Beast {
    /// The first of a band is always grown, and has horns if its kind has.
    pub fn new(
        kind: &Arc<AnimalKind>,
        station: Station,
        is_first: bool,
        dice: Dice,
        around: &Surroundings,
    ) -> Self {
        /// Against its kind's length.
        const GROWN: [f32; 2] = [0.88, 1.04];
        const YOUNG: f32 = 0.58;
        const YOUNG_CHANCE: f32 = 0.3;
        /// The months in which a herd has young.
        const YOUNG_MONTHS: std::ops::Range<f32> = 5.0..10.0;
        const BRIGHTNESS_SPREAD: f32 = 0.14;

        let is_herd = kind.about.plan == Plan::Quadruped && kind.habits.group > 2;
        let is_young = !is_first
            && is_herd
            && dice.unit(0) < YOUNG_CHANCE
            && YOUNG_MONTHS.contains(&around.calendar.month());
        let has_horns = is_first || (!is_young && dice.unit(1) < kind.horns.bearers);
        let length_m = kind.body.length
            * if is_young {
                YOUNG
            } else {
                mix(GROWN[0], GROWN[1], dice.unit(2))
            };
        let heading = dice.unit(3) * TAU;
        let (at, turn) = resting_place(kind, &station, heading, length_m, around);
        let posture = Posture {
            hornless: f32::from(!has_horns),
            ..Posture::default()
        };
        let pose = Pose {
            placing: Placing {
                at,
                turn,
                scale: length_m,
            },
            posture,
        };
        let sky = around.sky(at.xz());
        Self {
            figure: Figure {
                brightness: 1.0 + BRIGHTNESS_SPREAD * dice.signed(4),
                sky,
                ..Figure::still(kind.clone(), pose)
            },
            mood: Mood::Idle,
            patience_s: dice.unit(5) * 3.0,
            dice,
            station,
            goal: None,
            flight: None,
            stride: Stride::default(),
            heading,
            speed: 0.0,
            length_m,
            seconds: dice.unit(6) * 100.0,
            lying: 0.0,
            presence: 0.0,
            obstacle: None,
            sky,
        }
    }

    pub fn at(&self) -> DVec3 {
        self.figure.pose.placing.at
    }

    pub fn station(&self) -> &Station {
        &self.station
    }

    pub fn is_on_its_way(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    pub fn is_gone(&self) -> bool {
        self.presence == 0.0
    }

    pub fn appear_at_once(&mut self) {
        self.presence = 1.0;
    }

    /// The angle to its right at which a place is.
    pub fn angle_to(&self, place: DVec3) -> f32 {
        let local = self.figure.pose.placing.to_model(place);
        local.z.atan2(local.x)
    }

    /// On foot, or by swimming.
    pub fn go_to(&mut self, goal: Station, is_fleeing: bool) {
        /// It gives up after this long.
        const LONGEST_S: f32 = 90.0;

        self.goal = Some(goal);
        self.mood = if is_fleeing {
            Mood::Fleeing
        } else {
            Mood::Moving
        };
        self.patience_s = LONGEST_S;
    }

    pub fn stop(&mut self) {
        if self.flight.is_none() {
            self.goal = None;
        }
    }

    /// `neighbour` is the nearest of its band, which it steps round.
    pub fn step(
        &mut self,
        around: &Surroundings,
        neighbour: Option<DVec2>,
        is_leaving: bool,
        dt: f32,
    ) {
        const TURN_RATE: f32 = 12.0;
        const WING_RATE: f32 = 12.0;

        let kind = self.figure.kind.clone();
        self.figure.last_pose = self.figure.pose;
        self.patience_s -= dt;
        self.presence =
            (self.presence + if is_leaving { -dt } else { dt } / COMING_S).clamp(0.0, 1.0);
        self.seconds += dt;
        if self.seconds % LOOK_ROUND_S < dt {
            self.look_round(&kind, around);
        }
        ease(&mut self.figure.sky, self.sky, 1.0, dt);

        let (at, turn) = match self.flight.is_some() {
            true => self.fly_on(&kind, around, dt),
            false => self.move_on(&kind, around, neighbour, dt),
        };
        let pose = &mut self.figure.pose;
        pose.placing = Placing {
            at,
            turn: pose.placing.turn.lerp(turn, (TURN_RATE * dt).min(1.0)),
            scale: self.length_m,
        };
        let is_aloft = self.flight.is_some() || matches!(self.station, Station::Air(_));
        ease(&mut pose.posture.flight, f32::from(is_aloft), WING_RATE, dt);
        self.move_limbs(&kind, around, is_aloft, dt);
        carry(
            &kind,
            self.mood,
            self.seconds,
            self.dice,
            dt,
            &mut self.figure.pose.posture,
        );
        self.figure.pose.placing.scale *= smoothstep(0.0, 1.0, self.presence).max(f32::EPSILON);
    }

    fn look_round(&mut self, kind: &AnimalKind, around: &Surroundings) {
        let at = self.at().xz();
        self.sky = around.sky(at);
        let is_walking = self.goal.is_some()
            && self.flight.is_none()
            && matches!(self.station, Station::Ground(..));
        let ahead = DVec2::from_angle(self.heading.into())
            * f64::from(self.speed * LOOK_ROUND_S + self.length_m);
        self.obstacle = is_walking.then(|| around.obstacle(at + ahead)).flatten();
        if kind.about.plan == Plan::Fish {
            self.figure.water = Some(Water {
                level_m: around.footing(at).surface,
                current: around.land.spot(at).flow,
            });
        }
    }

    fn arrive(&mut self) {
        if let Some(goal) = self.goal.take() {
            if let Station::Seat(_, heading) = goal {
                self.heading = heading;
            }
            self.station = goal;
        }
        self.mood = Mood::Idle;
        self.patience_s = 0.0;
    }

    fn move_limbs(&mut self, kind: &AnimalKind, around: &Surroundings, is_aloft: bool, dt: f32) {
        /// Once its wings are this far shut, it stands.
        const SHUT: f32 = 0.05;
        /// A butterfly at rest opens and closes its wings by so many radians, so often.
        const BASKING: f32 = 0.6;
        const BASKS_A_SECOND: f32 = 0.3;

        let Pose { placing, posture } = &mut self.figure.pose;
        if is_aloft || posture.flight > SHUT {
            let effort = self
                .flight
                .as_ref()
                .map_or(1.0, |flight| smoothstep(0.7, 0.4, flight.midway()));
            self.stride.loosen();
            return fly(kind, self.seconds, effort, dt, posture);
        }
        posture.flight = 0.0;
        if kind.about.plan == Plan::Insect {
            ease(
                &mut posture.beat,
                BASKING * smoothstep(0.4, 0.6, kind.wings.breadth),
                2.0,
                dt,
            );
            posture.beat_phase = (posture.beat_phase + BASKS_A_SECOND * dt).fract();
        }
        let is_on_ground = matches!(self.station, Station::Ground(..));
        let ground = |at: DVec3| {
            if is_on_ground {
                around.footing(at.xz()).ground() - at.y as f32
            } else {
                0.0
            }
        };
        match self.station {
            Station::Water(_) => {
                self.stride.loosen();
                swim(kind, self.speed, dt, posture);
            }
            _ => {
                if placing.turn.dot(self.figure.last_pose.placing.turn).abs() < 0.9999
                    && !is_on_ground
                {
                    self.stride.loosen();
                }
                self.stride
                    .step(kind, placing, self.speed, dt, ground, posture);
                lie_down(kind, smoothstep(0.0, 1.0, self.lying), posture);
            }
        }
    }
}
