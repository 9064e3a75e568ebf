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
    /// A bit for each [`Action`] that was tapped.
    pub actions: u64,
    /// The first key that was tapped, whatever it is bound to.
    pub key: Option<Key>,
    pub escape: bool,
    pub lost_focus: bool,
    /// The player has asked to close the window.
    pub close: bool,
}

impl Intents {
    pub fn asks(&self, action: Action) -> bool {
        self.actions & Self::bit_of(action) != 0
    }

    /// What stands for `action` in `actions`.
    pub fn bit_of(action: Action) -> u64 {
        1 << (action as u64)
    }
}
