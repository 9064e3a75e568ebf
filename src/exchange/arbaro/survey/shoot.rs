//! The parts of a traced stem, and the turns that set them in place.

use crate::dice::Dice;
use crate::exchange::arbaro::params::Level;
use glam::{Quat, Vec3};
use libm::acosf;

/// Where a stem or a leaf starts. Y runs along it, and a positive curve bends it toward Z.
pub struct Insertion {
    pub at: Vec3,
    pub frame: Quat,
    /// How far along its parent it stands, from 0 to 1.
    pub along: f32,
    pub dice: Dice,
}

/// A stem that is yet to be traced.
pub struct Bud {
    pub insertion: Insertion,
    /// The length that its parent gives a full-sized side stem.
    pub full_length: f32,
    pub length: f32,
}

/// One straight segment of a stem or of a fork, as it lies on a stem of length 1 that starts at the
/// origin.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: Vec3,
    pub to: Vec3,
    pub frame: Quat,
    pub index: u32,
    /// Its share of the side stems, which the forks divide among them.
    pub share: f32,
    /// The bend at each joint that takes back the angles of earlier forks, in degrees.
    pub recovery: f32,
    pub dice: Dice,
}

/// A stem that has been traced, with all its forks.
pub struct Shoot {
    pub insertion: Insertion,
    pub segments: Vec<Segment>,
    /// The length after pruning.
    pub drawn_length: f32,
    /// The length that its side stems go by.
    pub length: f32,
    pub side_stems: f32,
}

impl Shoot {
    /// Where a point on one of its segments is in the plant.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.insertion.at + point * self.drawn_length
    }
}

/// How far round its parent a stem stands from the lower side, given the stem before it.
pub fn next_turn(level: &Level, last: f32, dice: Dice) -> f32 {
    let turn = level.rotate + level.rotate_variation * dice.signed(0);
    if level.rotate >= 0.0 {
        (last + turn) % 360.0
    } else {
        (180.0 + turn).copysign(-last)
    }
}

pub fn about_x(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

pub fn about_y(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

/// The angle from upright, in radians.
pub fn declination(frame: Quat) -> f32 {
    acosf((frame * Vec3::Y).y.clamp(-1.0, 1.0))
}
