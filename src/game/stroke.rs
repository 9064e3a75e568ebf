//! One click of Sow: the spots that it would fill, and what it has sown, so that it can be undone.

use super::satchel::{Packet, Parent};
use crate::ecology::condition::Prospect;
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: DVec2,
    pub prospect: Prospect,
}

impl Spot {
    pub fn has_ground(&self) -> bool {
        !matches!(self.prospect, Prospect::NoGround(_))
    }
}

/// What one click has sown.
pub struct Stroke {
    /// As it was before.
    pub packet: Packet,
    pub plants: Vec<Sown>,
}

pub struct Sown {
    pub id: u64,
    pub spot: Spot,
    pub lineage: Option<usize>,
    pub parents: Vec<Parent>,
}
