//! What people have made of a place, and what stands in the way there. `works` finds both.

use super::field::Crop;
use glam::{DVec2, Vec2};

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settlement {
    /// Mown, and kept free of wild trees and shrubs.
    pub clearing: f32,
    /// Free of them too, but left to its herbs.
    pub glade: f32,
    /// Beside a path, where no stem stands though crowns may close over it.
    pub verge: f32,
    /// Under a house or a path.
    pub trodden: f32,
    pub tilled: f32,
    /// Under the crust of a hot spring.
    pub sinter: f32,
    pub crop: Option<Crop>,
}

impl Settlement {
    /// How far it is open to the sky.
    pub fn openness(&self) -> f32 {
        self.clearing.max(self.glade)
    }

    /// How far trees and shrubs that seed themselves are weeded out.
    pub fn weeding(&self) -> f32 {
        self.openness().max(self.verge)
    }

    /// Whether nothing can take root.
    pub fn is_paved(&self) -> bool {
        self.trodden + self.sinter > 0.0
    }

    /// Whether no wild herb grows.
    pub fn is_worked(&self) -> bool {
        self.is_paved() || self.tilled > 0.0 || self.crop.is_some_and(Crop::is_arable)
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            clearing: self.clearing.max(other.clearing),
            glade: self.glade.max(other.glade),
            verge: self.verge.max(other.verge),
            trodden: self.trodden.max(other.trodden),
            tilled: self.tilled.max(other.tilled),
            sinter: self.sinter.max(other.sinter),
            crop: self.crop.or(other.crop),
        }
    }
}

/// An upright cylinder that stands for rock, stonework or a bridge's deck.
#[derive(Clone, Copy, Debug)]
pub struct Pillar {
    pub at: DVec2,
    pub radius_m: f32,
    /// Above the sea.
    pub top_m: f32,
}

/// From a place to the nearest point between two ends.
#[inline]
pub(super) fn segment_distance([from, to]: [Vec2; 2], at: Vec2) -> f32 {
    let share = (at - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
