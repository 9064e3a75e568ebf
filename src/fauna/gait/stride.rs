//! Walking and running. A foot that is down stays at its place in the world until it is lifted.

use super::rhythm::Rhythm;
use crate::curve::{mix, smoothstep};
use crate::fauna::AnimalKind;
use crate::fauna::body::{Leg, MOST_LEGS, Posture};
use glam::{DVec3, Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// Where an animal's model is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub at: DVec3,
    pub turn: Quat,
    /// The length of its trunk.
    pub scale: f32,
}

impl Placing {
    pub fn to_world(&self, local: Vec3) -> DVec3 {
        self.at + (self.turn * local * self.scale).as_dvec3()
    }

    pub fn to_model(&self, world: DVec3) -> Vec3 {
        self.turn.conjugate() * (world - self.at).as_vec3() / self.scale
    }
}

#[derive(Clone, Copy, Default)]
enum Foot {
    /// It is put down at its stance in the next step.
    #[default]
    Loose,
    Down(DVec3),
    /// With where it left the ground, from its stance, and how far through its swing it is.
    Up {
        from: Vec3,
        progress: f32,
    },
}

#[derive(Clone, Default)]
pub struct Stride {
    phase: f32,
    feet: [Foot; MOST_LEGS],
    /// Against its mean speed, which a hopping animal has only on the whole.
    surge: f32,
    /// Of the last stride.
    rate: f32,
    /// Where it last felt the ground's slope, and that slope's angle.
    felt: Option<(Placing, f32)>,
}

impl Stride {
    /// What to multiply its speed by for the next step.
    pub fn surge(&self) -> f32 {
        self.surge
    }

    pub fn strides_a_second(&self) -> f32 {
        self.rate
    }

    /// For an animal that has left the ground.
    pub fn loosen(&mut self) {
        self.feet = Default::default();
    }

    /// Sets the feet, the rise, the pitch and the arch of `posture`. `ground` says how far the
    /// ground is above a point of the world, in metres.
    pub fn step(
        &mut self,
        kind: &AnimalKind,
        placing: &Placing,
        speed: f32,
        dt: f32,
        ground: impl Fn(DVec3) -> f32,
        posture: &mut Posture,
    ) {
        /// How far ahead and behind the slope is felt, and how much of it the body follows.
        const WHEELBASE: f32 = 0.35;
        const FOLLOWS_SLOPE: f32 = 0.85;
        /// It changes gait at this share of the way from its slow speed to its fast one.
        const HURRY: f32 = 0.2;
        /// A moving animal sinks by this share of its sweep, so that its legs reach.
        const SINK: f32 = 0.05;
        /// One that sits on its heels gets up by this share of a leg, tips forward by this angle,
        /// and takes its hind feet back by this share of their legs.
        const UNCROUCH: f32 = 0.3;
        const RUMP_LIFT: f32 = 0.22;
        const TRAIL: f32 = 0.26;

        let gaits = &kind.gaits;
        let is_hurried =
            speed > mix(gaits.slow_speed, gaits.fast_speed, HURRY).max(gaits.slow_speed);
        let mut rhythm = Rhythm::of(if is_hurried { gaits.fast } else { gaits.slow });
        let leg_length = kind.rig.leg_length().unwrap_or(1.0);
        self.rate = rhythm.fit_to(speed, leg_length * placing.scale);
        let advance = self.rate * dt;
        self.phase = (self.phase + advance).fract();
        let airborne_speed = (1.0 - rhythm.grounded_speed * rhythm.duty) / (1.0 - rhythm.duty);
        self.surge = if self.phase < rhythm.duty {
            rhythm.grounded_speed
        } else {
            airborne_speed
        };

        let height = |local: Vec3| ground(placing.to_world(local.with_y(0.0))) / placing.scale;
        let slope = match self.felt {
            Some((there, slope)) if there == *placing => slope,
            _ if kind.rig.legs.iter().any(|leg| leg.is_fore) => {
                let rise = height(Vec3::X * WHEELBASE) - height(Vec3::NEG_X * WHEELBASE);
                (rise / (2.0 * WHEELBASE)).atan()
            }
            _ => 0.0,
        };
        self.felt = Some((*placing, slope));
        let vigour = smoothstep(0.0, gaits.slow_speed, speed) * if is_hurried { 1.0 } else { 0.6 };
        let beat = TAU * rhythm.bounces * (self.phase - rhythm.highest);
        let leap = if rhythm.bounces > 1.0 {
            beat.cos()
        } else {
            beat.cos().max(0.0)
        };
        let carriage = mix(-SINK * rhythm.sweep, UNCROUCH * vigour, kind.legs.crouch);
        posture.rise = (rhythm.bounce * leap * vigour + carriage) * leg_length;
        posture.pitch = slope * FOLLOWS_SLOPE
            - (rhythm.rock * beat.sin() + RUMP_LIFT * kind.legs.crouch) * vigour;
        posture.arch = -rhythm.arch * beat.cos() * vigour;

        let stepping = Stepping {
            rhythm,
            phase: self.phase,
            advance,
            leg_length,
            trail: TRAIL * kind.legs.crouch * vigour,
            rise: rhythm.bounce * leg_length * vigour,
            vigour,
        };
        for ((leg, foot), held) in kind
            .rig
            .legs
            .iter()
            .zip(&mut self.feet)
            .zip(&mut posture.feet)
        {
            *held = stepping.move_foot(foot, leg, placing, &height);
        }
    }
}

/// What all the feet share in one step.
struct Stepping {
    rhythm: Rhythm,
    phase: f32,
    advance: f32,
    leg_length: f32,
    trail: f32,
    rise: f32,
    vigour: f32,
}

impl Stepping {
    /// Returns the foot as a posture has it.
    fn move_foot(
        &self,
        foot: &mut Foot,
        leg: &Leg,
        placing: &Placing,
        height: &impl Fn(Vec3) -> f32,
    ) -> glam::Vec4 {
        /// In leg lengths: a foot that is this near where it would land is left there, and one that
        /// is this far from its stance is lifted out of turn.
        const NEAR_ENOUGH: f32 = 0.06;
        const OVERSTRETCHED: f32 = 0.55;
        /// Even a shuffle lifts a foot by this share of the gait's lift.
        const LEAST_LIFT: f32 = 0.5;

        let rhythm = &self.rhythm;
        let home = Vec3::NEG_X * self.trail * leg.length() * f32::from(!leg.is_fore);
        let landing = home + Vec3::X * rhythm.sweep * self.leg_length / 2.0;
        let grounded = |offset: Vec3| offset.with_y(height(leg.stance + offset));
        let put_down = |offset: Vec3| Foot::Down(placing.to_world(leg.stance + grounded(offset)));
        match *foot {
            Foot::Loose => *foot = put_down(Vec3::ZERO),
            Foot::Down(at) => {
                let from = (placing.to_model(at) - leg.stance).with_y(0.0);
                let since_due = (self.phase - rhythm.footfall(leg) - rhythm.duty).rem_euclid(1.0);
                let is_due = since_due < self.advance
                    && from.distance(landing) > NEAR_ENOUGH * self.leg_length;
                if is_due || from.distance(home) > OVERSTRETCHED * self.leg_length {
                    let from = home + (from - home).clamp_length_max(self.leg_length);
                    *foot = Foot::Up {
                        from,
                        progress: f32::from(is_due) * since_due / (1.0 - rhythm.duty),
                    };
                }
            }
            Foot::Up { from, progress } => {
                let progress = progress + self.advance / (1.0 - rhythm.duty);
                *foot = if progress < 1.0 {
                    Foot::Up { from, progress }
                } else {
                    put_down(landing)
                };
            }
        }
        match *foot {
            Foot::Loose => glam::Vec4::ZERO,
            Foot::Down(at) => (placing.to_model(at) - leg.stance).extend(0.0),
            Foot::Up { from, progress } => {
                let arc = (PI * progress).sin();
                // In a leap, a leg trails before it is brought forward, and reaches before it lands.
                let follow_through =
                    (from - landing) * (TAU * progress).sin() * (0.5 - rhythm.duty).max(0.0);
                let offset = from.lerp(landing, smoothstep(0.0, 1.0, progress)) + follow_through;
                let lift = (rhythm.lift * self.leg_length * self.vigour.max(LEAST_LIFT))
                    .max(self.rise)
                    * arc;
                (grounded(offset) + Vec3::Y * lift).extend(arc)
            }
        }
    }
}
