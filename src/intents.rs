//! The keys and the mouse, as the screens see them.

use crate::store::keys::{Action, Key};
use glam::{DVec2, DVec3};

/// What the player has asked for since the last frame, apart from what the interface takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intents {
    /// Forward, up and right.
    pub thrust: DVec3,
    pub boost: bool,
    /// How far the mouse has moved.
    pub look: DVec2,
    /// Right and up, by the keys.
    pub turn: DVec2,
    /// A bit for each [`Action`] that was tapped, and the first key that was.
    pub actions: u64,
    pub key: Option<Key>,
    pub escape: bool,
    pub lost_focus: bool,
    pub close: bool,
}

impl Intents {
    pub fn asks(&self, action: Action) -> bool {
        self.actions >> action as u64 & 1 == 1
    }
}
