//! An animal's joints, where they are as it is sculpted.

use glam::Vec3;

// The bones that every body has. Those of legs and wings come after them.
pub const CHEST: u8 = 0;
pub const HIPS: u8 = 1;
pub const NECK: [u8; 2] = [2, 3];
pub const HEAD: u8 = 4;
pub const SNOUT: u8 = 5;
pub const HORNS: u8 = 6;
/// Left and right.
pub const EARS: [u8; 2] = [7, 8];
pub const TAIL: [u8; 3] = [9, 10, 11];
pub const FOLDED_WINGS: u8 = 12;
const COMMON_BONES: usize = 13;
const BONES_OF_A_LEG: usize = 4;
const BONES_OF_A_WING: usize = 2;

#[derive(Clone, Default)]
pub struct Rig {
    /// What the trunk pitches and bends about.
    pub middle: Vec3,
    /// The root of the neck, its middle, and the skull.
    pub neck: [Vec3; 3],
    pub snout: Vec3,
    pub mouth: Vec3,
    /// Of the right ear.
    pub ear: Vec3,
    pub tail: [Vec3; 3],
    pub legs: Vec<Leg>,
    pub wings: Vec<Wing>,
    /// How it brings its mouth to the ground, and how it lies in the air.
    pub stoop: Lean,
    pub flight: Lean,
    /// How high the underside of the trunk is.
    pub clearance: f32,
    /// The corners of a box round it all, with its wings spread.
    pub bounds: [Vec3; 2],
}

/// Turns upward, in radians, each on top of the one before.
#[derive(Clone, Copy, Default)]
pub struct Lean {
    pub body: f32,
    pub neck: f32,
    pub head: f32,
    /// How far the root of the neck is let down.
    pub sag: f32,
}

#[derive(Clone)]
pub struct Leg {
    /// Hip, knee, heel and foot, or their likes in a foreleg.
    pub joints: [Vec3; 4],
    /// Where the foot is put down by an animal that stands still.
    pub stance: Vec3,
    pub is_fore: bool,
    pub(super) first_bone: u8,
}

#[derive(Clone)]
pub struct Wing {
    pub shoulder: Vec3,
    pub wrist: Vec3,
    /// What it beats about, pointing forward.
    pub hinge: Vec3,
    pub fold: Fold,
    /// By how much of a beat it follows the first pair.
    pub lag: f32,
    pub(super) first_bone: u8,
}

/// What a wing does at rest.
#[derive(Clone, Copy)]
pub enum Fold {
    /// It shrinks away, and a folded one is shown in its place.
    Away,
    /// It turns up and back by these angles.
    Turned { up: f32, back: f32 },
}

impl Leg {
    pub fn is_right(&self) -> bool {
        self.stance.z > 0.0
    }

    pub fn foot_bone(&self) -> usize {
        usize::from(self.first_bone) + BONES_OF_A_LEG - 1
    }

    /// From the hip to the foot, when straight.
    pub fn length(&self) -> f32 {
        self.joints
            .windows(2)
            .map(|bone| bone[0].distance(bone[1]))
            .sum()
    }
}

impl Rig {
    pub fn bone_count(&self) -> usize {
        COMMON_BONES + self.legs.len() * BONES_OF_A_LEG + self.wings.len() * BONES_OF_A_WING
    }

    /// That of its shortest leg, which limits its stride.
    pub fn leg_length(&self) -> Option<f32> {
        self.legs.iter().map(Leg::length).reduce(f32::min)
    }

    /// Returns its bones, from the thigh down.
    pub(super) fn add_leg(
        &mut self,
        joints: [Vec3; 4],
        stance: Vec3,
        is_fore: bool,
    ) -> [u8; BONES_OF_A_LEG] {
        let first_bone = self.bone_count() as u8;
        self.legs.push(Leg {
            joints,
            stance,
            is_fore,
            first_bone,
        });
        std::array::from_fn(|bone| first_bone + bone as u8)
    }

    /// Returns the bones of its arm and its hand.
    pub(super) fn add_wing(
        &mut self,
        [shoulder, wrist]: [Vec3; 2],
        hinge: Vec3,
        fold: Fold,
        lag: f32,
    ) -> [u8; BONES_OF_A_WING] {
        let first_bone = self.bone_count() as u8;
        self.wings.push(Wing {
            shoulder,
            wrist,
            hinge,
            fold,
            lag,
            first_bone,
        });
        [first_bone, first_bone + 1]
    }
}
