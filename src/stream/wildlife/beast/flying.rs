//! An animal in the air: taking off, following its flight, and landing.

use super::{Beast, turn_between};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::{Haunt, Plan};
use crate::stream::wildlife::bearing::ease;
use crate::stream::wildlife::flight::Flight;
use crate::stream::wildlife::station::{Station, facing, resting_place};
use crate::stream::wildlife::surroundings::Surroundings;
use glam::{DVec3, Quat, Vec3, Vec3Swizzles};

impl Beast {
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

    /// Returns where it now is, and how it is turned.
    pub(super) fn fly_on(
        &mut self,
        kind: &AnimalKind,
        around: &Surroundings,
        dt: f32,
    ) -> (DVec3, Quat) {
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
}
