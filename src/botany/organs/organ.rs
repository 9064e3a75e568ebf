//! One thing that a stem bears, and how it is posed.

use crate::dice::Dice;
use glam::Vec3;

/// A leaf, a spray, a flower or cluster, or a bunch of fruit.
#[derive(Clone, Copy, Debug)]
pub struct Organ {
    /// Where it is attached.
    pub at: Vec3,
    /// From its base toward its tip.
    pub heading: Vec3,
    /// The way its upper side faces, square to the heading.
    pub face: Vec3,
    /// Against the size in the species file.
    pub size: f32,
    /// The length of limb between the trunk and the organ, which sets how far it sways.
    pub lever_arm: f32,
    pub sway_phase: f32,
    /// The index of the axis that bears it.
    pub axis: usize,
    /// The way that its stalk sets out.
    pub leaving: Vec3,
    pub dice: Dice,
}
