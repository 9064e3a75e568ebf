//! The small things in the air. Each keeps to a home, and the shader moves it about that.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Creature {
    Bird,
    Firefly,
    Leaf,
    /// A puff of spray or steam.
    Vapour,
}

#[derive(Clone, Copy, Debug)]
pub struct Mote {
    pub creature: Creature,
    pub home: DVec3,
    /// How far it strays, or how far a leaf falls or vapour rises.
    pub range_m: f32,
    /// Encoded as sRGB, and how far it has come into sight.
    pub colour: [u8; 4],
    pub roll: u32,
}
