//! From a posture to where each bone is. Legs reach for their feet by inverse kinematics.

use super::rig::{
    CHEST, EARS, FOLDED_WINGS, Fold, HEAD, HIPS, HORNS, Lean, Leg, NECK, Rig, SNOUT, TAIL, Wing,
};
use glam::{Affine3A, Quat, Vec3, Vec4, Vec4Swizzles};
use std::f32::consts::TAU;

pub const MOST_LEGS: usize = 4;

/// How an animal holds itself. Angles are in radians, and the default is as it was sculpted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posture {
    /// How far the trunk is raised.
    pub rise: f32,
    /// Nose up, and right side down.
    pub pitch: f32,
    pub roll: f32,
    /// How far the back is rounded, and curved to the right.
    pub arch: f32,
    pub bend: f32,
    /// From 0 to 1 with the mouth at the ground. Below 0 it cranes its neck.
    pub stoop: f32,
    /// The head's turn to the right, and its nod upward.
    pub look: f32,
    pub nod: f32,
    /// How far the left ear and the right are turned back.
    pub ears: [f32; 2],
    pub tail_lift: f32,
    /// A wave runs down the tail: how wide it is, and how far it has come, in turns.
    pub wag: f32,
    pub wag_phase: f32,
    /// How far each foot is from its stance, and how far off the ground it hangs, from 0 to 1.
    pub feet: [Vec4; MOST_LEGS],
    /// From 0 at rest to 1 in the air.
    pub flight: f32,
    /// How far the wings beat to each side of level, and how far through a beat they are, in turns.
    pub beat: f32,
    pub beat_phase: f32,
    /// From 0 with its horns to 1 without.
    pub hornless: f32,
}

/// Turns about a joint.
fn hinge(joint: Vec3, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, joint - turn * joint)
}

/// Shrinks toward a point. It stops short of nothing, where a normal would have no direction.
fn shrunk(toward: Vec3, scale: Vec3) -> Affine3A {
    const LEAST_SCALE: f32 = 0.01;

    let scale = scale.max(Vec3::splat(LEAST_SCALE));
    Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, toward - scale * toward)
}

/// Up, and then to the right.
fn turned(up: f32, right: f32) -> Quat {
    Quat::from_rotation_y(-right) * Quat::from_rotation_z(up)
}

impl Rig {
    /// Sets each of [`Self::bone_count`] transforms, from the body as it was sculpted to `posture`.
    pub fn pose(&self, posture: &Posture, bones: &mut [Affine3A]) {
        /// The head undoes this much of the body's pitch.
        const STEADY_GAZE: f32 = 0.7;

        let blend = |stoop: f32, flight: f32| stoop * posture.stoop + flight * posture.flight;
        let lean = Lean {
            body: blend(self.stoop.body, self.flight.body) + posture.pitch,
            neck: blend(self.stoop.neck, self.flight.neck),
            head: blend(self.stoop.head, self.flight.head) + posture.nod
                - STEADY_GAZE * posture.pitch,
            sag: self.stoop.sag * posture.stoop.max(0.0),
        };
        let attitude = Quat::from_rotation_x(posture.roll) * Quat::from_rotation_z(lean.body);
        let half = |sign: f32| {
            let turn = attitude * turned(-sign * posture.arch, sign * posture.bend);
            (
                turn,
                Affine3A::from_translation(Vec3::Y * posture.rise) * hinge(self.middle, turn),
            )
        };
        let (fore, hind) = (half(1.0), half(-1.0));
        bones[usize::from(CHEST)] = fore.1;
        bones[usize::from(HIPS)] = hind.1;
        bones[usize::from(FOLDED_WINGS)] =
            fore.1 * shrunk(self.middle, Vec3::splat(1.0 - posture.flight));
        self.pose_head(posture, lean, bones);
        self.pose_tail(posture, bones);
        for (leg, &foot) in self.legs.iter().zip(&posture.feet) {
            leg.reach(if leg.is_fore { fore } else { hind }, foot, bones);
        }
        for wing in &self.wings {
            wing.beat(posture, bones);
        }
    }

    fn pose_head(&self, posture: &Posture, lean: Lean, bones: &mut [Affine3A]) {
        /// The shares of a bend or a look that the root of the neck, its middle and the skull take.
        const BEND_SHARES: [f32; 2] = [0.8, 0.2];
        const LOOK_SHARES: [f32; 3] = [0.15, 0.3, 0.55];
        const SNOUT_SWING: f32 = 0.15;

        let ups = [
            lean.neck * BEND_SHARES[0],
            lean.neck * BEND_SHARES[1],
            lean.head,
        ];
        let mut parent =
            Affine3A::from_translation(Vec3::NEG_Y * lean.sag) * bones[usize::from(CHEST)];
        for (joint, bone) in [NECK[0], NECK[1], HEAD].into_iter().enumerate() {
            parent *= hinge(
                self.neck[joint],
                turned(ups[joint], posture.look * LOOK_SHARES[joint]),
            );
            bones[usize::from(bone)] = parent;
        }
        let swing = SNOUT_SWING * (TAU * posture.wag_phase).sin();
        bones[usize::from(SNOUT)] = parent * hinge(self.snout, Quat::from_rotation_z(swing));
        bones[usize::from(HORNS)] =
            parent * shrunk(self.neck[2], Vec3::splat(1.0 - posture.hornless));
        for (ear, side) in [-1.0, 1.0].into_iter().enumerate() {
            let root = self.ear * Vec3::new(1.0, 1.0, side);
            let back = posture.ears[ear];
            bones[usize::from(EARS[ear])] = parent * hinge(root, turned(back / 2.0, back * side));
        }
    }

    fn pose_tail(&self, posture: &Posture, bones: &mut [Affine3A]) {
        /// In turns, from one joint to the next.
        const WAVE_LAG: f32 = 0.13;
        const LIFT_SHARES: [f32; 3] = [0.7, 0.2, 0.1];
        /// A bird's tail is this much wider in the air.
        const FAN: f32 = 0.9;

        let mut parent = bones[usize::from(HIPS)];
        for (joint, bone) in TAIL.into_iter().enumerate() {
            let wag = posture.wag * (TAU * (posture.wag_phase - WAVE_LAG * joint as f32)).sin();
            parent *= hinge(
                self.tail[joint],
                turned(-posture.tail_lift * LIFT_SHARES[joint], wag),
            );
            bones[usize::from(bone)] = parent;
        }
        if posture.flight > 0.0 {
            bones[usize::from(TAIL[0])] *=
                Affine3A::from_scale(Vec3::ONE.with_z(1.0 + FAN * posture.flight));
        }
    }

    pub fn mouth_in(&self, posture: &Posture) -> Vec3 {
        let mut bones = vec![Affine3A::IDENTITY; self.bone_count()];
        self.pose(posture, &mut bones);
        bones[usize::from(HEAD)].transform_point3(self.mouth)
    }

    /// Works out [`Self::stoop`]: first the neck goes down, and then the body tips, until the
    /// mouth is at the ground or neither can go further. The angles are the neck's and the head's
    /// as they are sculpted.
    pub(super) fn find_stoop(&mut self, neck_up: f32, head_up: f32, most_tip: f32) {
        const STEPS: u32 = 24;
        const LOWEST_NECK: f32 = -0.9;
        /// Against how high its root is above the underside of the trunk.
        const SAG: f32 = 0.35;
        const GRAZING_HEAD: f32 = -1.0;
        const MOUTH_HEIGHT: f32 = 0.04;
        /// The body begins to tip once the neck is this far down.
        const TIP_FROM: f32 = 0.4;

        let stooping = Posture {
            stoop: 1.0,
            ..Posture::default()
        };
        for step in 1..=STEPS {
            let share = step as f32 / STEPS as f32;
            let body = -most_tip * ((share - TIP_FROM) / (1.0 - TIP_FROM)).max(0.0);
            let neck = (LOWEST_NECK - neck_up) * share - body * share / 2.0;
            let head = (GRAZING_HEAD - head_up).min(0.0) * share.sqrt() - neck - body;
            self.stoop = Lean {
                body,
                neck,
                head,
                sag: SAG
                    * (self.neck[0].y - self.clearance)
                    * share
                    * f32::from(self.wings.is_empty()),
            };
            if self.mouth_in(&stooping).y < MOUTH_HEIGHT {
                break;
            }
        }
    }
}

impl Leg {
    /// The leg folds as a zigzag. The lowest bone takes its angle from how far the foot is, and
    /// the two above it then close the gap.
    fn reach(&self, (attitude, trunk): (Quat, Affine3A), foot: Vec4, bones: &mut [Affine3A]) {
        /// Past this share of its length the hip gives way, as a shoulder blade slides.
        const STRAIGHTEST: f32 = 0.99;
        /// How far the lowest bone turns as the leg is shortened to nothing, and its furthest.
        const FOLD_RATE: f32 = 2.8;
        const MOST_FOLD: f32 = 1.6;

        let [own_hip, own_knee, own_heel, own_foot] = self.joints;
        let [thigh, shank, cannon] = [own_knee - own_hip, own_heel - own_knee, own_foot - own_heel];
        let [thigh_length, shank_length, cannon_length] = [thigh, shank, cannon].map(Vec3::length);
        let longest = (thigh_length + shank_length + cannon_length) * STRAIGHTEST;
        let own_span = own_hip.distance(own_foot);
        let own_way = (own_foot - own_hip).normalize_or(Vec3::NEG_Y);

        let target = self.stance + foot.xyz();
        let (way, span) = (target - trunk.transform_point3(own_hip)).normalize_and_length();
        let span = span.min(longest.max(own_span));
        let hip = target - way * span;
        let swing = Quat::from_rotation_arc(attitude * own_way, way) * attitude;
        let own_knee_way = thigh.reject_from_normalized(own_way).normalize_or(Vec3::X);
        let knee_way = swing * own_knee_way;

        let own_fold = cannon.dot(own_knee_way).atan2(cannon.dot(own_way));
        let fold = match span < own_span {
            true => (own_fold + FOLD_RATE * (1.0 - span / own_span)).min(MOST_FOLD.max(own_fold)),
            false => {
                own_fold
                    * (1.0 - (span - own_span) / (longest - own_span).max(f32::EPSILON)).max(0.0)
            }
        };
        let down = way * fold.cos() + knee_way * fold.sin();
        // A heel never goes below a foot that is on the ground.
        let down = down.with_y(down.y.min(foot.w)).normalize_or(way);
        let heel = target - down * cannon_length;
        let (to_heel, gap) = (heel - hip).normalize_and_length();
        let along = (gap * gap + thigh_length.powi(2) - shank_length.powi(2))
            / (2.0 * gap).max(f32::EPSILON);
        let along = along.clamp(-thigh_length, thigh_length);
        let out = (thigh_length.powi(2) - along * along).max(0.0).sqrt();
        let knee = hip
            + to_heel * along
            + knee_way.reject_from_normalized(to_heel).normalize_or_zero() * out;

        let joints = [hip, knee, heel, target];
        let mut turn = swing;
        for (bone, own) in [thigh, shank, cannon].into_iter().enumerate() {
            let now = (joints[bone + 1] - joints[bone]).normalize_or(way);
            turn = Quat::from_rotation_arc((swing * own).normalize_or(way), now) * swing;
            bones[usize::from(self.first_bone) + bone] =
                Affine3A::from_rotation_translation(turn, joints[bone] - turn * self.joints[bone]);
        }
        // A foot lies flat on the ground, and off it follows the leg.
        let turn = Quat::IDENTITY.lerp(turn, foot.w);
        bones[self.foot_bone()] =
            Affine3A::from_rotation_translation(turn, target - turn * own_foot);
    }
}

impl Wing {
    fn beat(&self, posture: &Posture, bones: &mut [Affine3A]) {
        /// Wings beat about a line that is this much of the beat above level.
        const DIHEDRAL: f32 = 0.25;
        /// A bird's hand trails its arm by this much of a turn, and bends by this share of the beat.
        const HAND_LAG: f32 = 0.2;
        const HAND_SHARE: f32 = 0.6;
        const FOLDED_SWEEP: f32 = 1.2;

        let side = self.shoulder.z.signum();
        let wave = |lag: f32| posture.beat * (TAU * (posture.beat_phase - lag)).cos();
        let raised = |up: f32| Quat::from_axis_angle(self.hinge, -side * up);
        let swept = |back: f32| Quat::from_axis_angle(Vec3::Z.cross(self.hinge), -side * back);
        let beaten = wave(self.lag) + DIHEDRAL * posture.beat;
        let rest = 1.0 - posture.flight;
        let chest = bones[usize::from(CHEST)];
        let (arm, hand) = match self.fold {
            Fold::Away => {
                let arm = chest
                    * hinge(self.shoulder, raised(beaten) * swept(FOLDED_SWEEP * rest))
                    * shrunk(self.shoulder, Vec3::splat(posture.flight));
                (
                    arm,
                    arm * hinge(self.wrist, raised(wave(HAND_LAG) * HAND_SHARE)),
                )
            }
            Fold::Turned { up, back } => {
                let turn = raised(up * rest + beaten) * swept(back * rest);
                let arm = chest * hinge(self.shoulder, turn);
                (arm, arm)
            }
        };
        bones[usize::from(self.first_bone)] = arm;
        bones[usize::from(self.first_bone) + 1] = hand;
    }
}
