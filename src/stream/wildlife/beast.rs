//! One animal: it stays at a station, or walks, swims, climbs or flies to the one that it is sent to.

use super::bearing::{Mood, carry, ease};
use super::flight::Flight;
use super::station::{Hold, Station, facing};
use super::surroundings::Surroundings;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::{Haunt, Plan};
use crate::fauna::body::Posture;
use crate::fauna::gait::{Placing, Stride, fly, lie_down, swim};
use crate::scene::{Figure, Pose, Water};
use glam::{DVec2, DVec3, Quat, Vec3, Vec3Swizzles};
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

    pub fn fly_to(&mut self, goal: Station, is_fleeing: bool, dice: Dice, around: &Surroundings) {
        let kind = &*self.figure.kind;
        let (to, _) = resting_place(kind, &goal, self.heading, self.length_m, around);
        let is_high = kind.about.plan == Plan::Bird
            && matches!(kind.habits.haunt, Haunt::Water | Haunt::Shore);
        let forward = match &self.station {
            Station::Trunk(hold) => facing(hold.side),
            _ => facing(self.heading),
        };
        self.flight = Some(Flight::new(
            kind,
            [self.at(), to],
            forward * Vec3::X,
            is_high,
            dice,
        ));
        self.go_to(goal, is_fleeing);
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

    /// Returns where it now is, and how it is turned.
    fn fly_on(&mut self, kind: &AnimalKind, around: &Surroundings, dt: f32) -> (DVec3, Quat) {
        /// In mid flight it keeps this far above the ground.
        const CLEARANCE_M: f32 = 0.4;
        /// It rears up to brake, and turns to its perch, in this last time.
        const LANDING_S: f32 = 0.35;
        const FLARE: f32 = 0.7;
        const STEERING_RATE: f32 = 7.0;
        const BANK: f32 = 1.6;

        let before = self.at();
        let (Some(flight), Some(goal)) = (&mut self.flight, &self.goal) else {
            unreachable!("a flight has a goal");
        };
        flight.flown_s += dt;
        let mut at = flight.position();
        let floor = around.footing(at.xz()).surface + CLEARANCE_M * flight.midway();
        at.y =
            at.y.max(mix(at.y as f32, floor, smoothstep(0.0, 0.2, flight.midway())).into());
        let moved = (at - before).as_vec3();
        let veer = if moved.xz() == glam::Vec2::ZERO {
            0.0
        } else {
            turn_between(self.heading, moved.xz().to_angle())
        };
        self.heading += veer * (STEERING_RATE * dt).min(1.0);
        let landing = smoothstep(LANDING_S, 0.0, flight.left_s());
        let climb = moved.normalize_or_zero().y * 0.6;
        let posture = &mut self.figure.pose.posture;
        let flare = FLARE * f32::from(kind.about.plan == Plan::Bird);
        ease(
            &mut posture.pitch,
            mix(
                climb,
                flare,
                smoothstep(3.0 * LANDING_S, LANDING_S, flight.left_s()),
            ) * (1.0 - landing),
            STEERING_RATE,
            dt,
        );
        ease(
            &mut posture.roll,
            (veer * BANK).clamp(-0.8, 0.8) * (1.0 - landing),
            STEERING_RATE,
            dt,
        );
        let (_, landed) = resting_place(kind, goal, self.heading, self.length_m, around);
        if flight.left_s() <= 0.0 {
            self.flight = None;
            self.arrive();
        }
        (at, facing(self.heading).lerp(landed, landing))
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

    /// The same for one that is not flying.
    fn move_on(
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

/// Where the model of an animal at a station is, and how it is turned.
fn resting_place(
    kind: &AnimalKind,
    station: &Station,
    heading: f32,
    length_m: f32,
    around: &Surroundings,
) -> (DVec3, Quat) {
    /// A fish keeps this far down, or at half the depth.
    const FISH_DEPTH_M: f32 = 0.22;
    /// The share of its trunk that is under water when it floats.
    const DRAUGHT: f32 = 0.38;

    let on = |at: DVec2, height: f32| (DVec3::new(at.x, height.into(), at.y), facing(heading));
    match station {
        Station::Ground(at, _) => on(*at, around.footing(*at).ground()),
        Station::Water(at) => {
            let footing = around.footing(*at);
            let sunk_m = match kind.about.plan {
                Plan::Fish => FISH_DEPTH_M.min(footing.depth / 2.0) + kind.rig.middle.y * length_m,
                _ => (kind.rig.middle.y + kind.body.depth * (DRAUGHT - 0.5)) * length_m,
            };
            on(*at, footing.surface - sunk_m)
        }
        Station::Seat(at, heading) => (*at, facing(*heading)),
        Station::Air(at) => (*at, facing(heading)),
        Station::Trunk(hold) => hold.placing(true),
    }
}
