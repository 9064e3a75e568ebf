//! A scar: land that has lost its soil, and stays barren until it is planted.

use crate::curve::{between, ramp};
use crate::dice::Dice;
use glam::{DVec2, Vec2};

/// A save holds these by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScarKind {
    Burn,
    Quarry,
    SaltFlat,
    Dunes,
    Hill,
    Marsh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scar {
    pub kind: ScarKind,
    pub middle: DVec2,
    /// Before its edge is made ragged.
    pub radius_m: f32,
    /// The way that its ditches and its road run, and that its dunes move.
    pub along: Vec2,
    /// The mean height of the ground before it was scarred.
    pub level_m: f32,
}

impl ScarKind {
    pub const ALL: [Self; 6] = [
        Self::Burn,
        Self::Quarry,
        Self::SaltFlat,
        Self::Dunes,
        Self::Hill,
        Self::Marsh,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Burn => "burn",
            Self::Quarry => "quarry",
            Self::SaltFlat => "salt flat",
            Self::Dunes => "moving dunes",
            Self::Hill => "overgrazed hill",
            Self::Marsh => "drained marsh",
        }
    }

    pub fn story(self) -> &'static str {
        match self {
            Self::Burn => "The fire was so hot that it took the soil with the trees.",
            Self::Quarry => "The stone has gone into walls, and left bare benches around a pool.",
            Self::SaltFlat => {
                "Brine has crusted the ground. Only plants of the shore can begin here."
            }
            Self::Dunes => {
                "The sand buries whatever sprouts. Only plants of the shore can hold it."
            }
            Self::Hill => "Flocks have eaten it to the bone. It mends far sooner behind fences.",
            Self::Marsh => "Ditches have bled it, and the peat has dried to dust.",
        }
    }

    /// Whether its ground is like that of a shore.
    pub fn is_salty(self) -> bool {
        matches!(self, Self::SaltFlat | Self::Dunes)
    }
}

impl Scar {
    /// In radii: nothing of it, or of its earthworks, lies farther out.
    pub const REACH: f32 = 2.0;

    #[inline]
    pub fn reach_m(&self) -> f64 {
        (self.radius_m * Self::REACH).into()
    }

    pub(super) fn dice(&self) -> Dice {
        Dice(self.middle.x.to_bits()).key(self.middle.y.to_bits())
    }

    /// From its middle: along it, and across.
    pub(super) fn local(&self, at: DVec2) -> Vec2 {
        let offset = (at - self.middle).as_vec2();
        Vec2::new(offset.dot(self.along), offset.perp_dot(self.along))
    }

    /// 0 in its middle, and 1 on its ragged edge.
    pub fn outwardness(&self, at: DVec2) -> f32 {
        /// Along it, and across.
        const STRETCH: Vec2 = Vec2::new(1.15, 0.87);
        const LOBE_M: f64 = 75.0;
        const LOBE_RADII: [f32; 2] = [0.7, 1.3];
        const FRAY_M: f64 = 23.0;
        const FRAY_RADII: [f32; 2] = [0.89, 1.11];

        let noise = |width_m: f64| self.dice().smooth(at.x / width_m, at.y / width_m);
        let edge = between(LOBE_RADII, noise(LOBE_M)) * between(FRAY_RADII, noise(FRAY_M));
        (self.local(at) / STRETCH).length() / (self.radius_m * edge)
    }

    /// The share of its soil that a place has lost.
    pub fn severity(&self, at: DVec2) -> f32 {
        const FADING: [f32; 2] = [1.15, 0.7];

        ramp(FADING, self.outwardness(at))
    }
}
