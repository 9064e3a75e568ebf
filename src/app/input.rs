//! Gathers the events between frames into [`Intents`]. Keys go by their place on the keyboard,
//! whatever its layout.

use crate::intents::Intents;
use crate::store::keys::{Action, Key, Keys};
use glam::{DVec2, DVec3};
use std::collections::HashSet;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

#[derive(Default)]
pub struct Input {
    held: HashSet<KeyCode>,
    /// Pressed since the last frame, so that a tap shorter than a frame still counts.
    tapped: Vec<KeyCode>,
    clicked: Vec<Action>,
    motion: DVec2,
    has_lost_focus: bool,
    wants_to_close: bool,
}

/// Bindings go by winit's own names for the keys, with `KeyW` as `W` and `Digit1` as `1`.
pub(super) fn key_of(code: &KeyCode) -> Option<Key> {
    Key::named(
        format!("{code:?}")
            .trim_start_matches("Key")
            .trim_start_matches("Digit"),
    )
}

impl Input {
    pub fn key(&mut self, key: KeyCode, is_down: bool) {
        if !is_down {
            self.held.remove(&key);
        } else if self.held.insert(key) {
            self.tapped.push(key);
        }
    }

    pub fn mouse_moved(&mut self, by: DVec2) {
        self.motion += by;
    }

    /// A click in the world, and not on the interface.
    pub fn click(&mut self, button: MouseButton) {
        match button {
            MouseButton::Left => self.clicked.push(Action::Use),
            MouseButton::Right => self.clicked.push(Action::NextPacket),
            _ => {}
        }
    }

    /// No release will come for the keys that are down, so they are let go now.
    pub fn lose_focus(&mut self) {
        self.held.clear();
        self.has_lost_focus = true;
    }

    pub fn close(&mut self) {
        self.wants_to_close = true;
    }

    /// What the player has asked for since the last frame.
    pub fn take(&mut self, keys: &Keys) -> Intents {
        use Action::*;
        let tapped: Vec<_> = self.tapped.iter().filter_map(key_of).collect();
        let held: Vec<_> = self
            .held
            .iter()
            .filter_map(key_of)
            .chain(tapped.iter().copied())
            .collect();
        let is_down = |action| held.contains(&keys.of(action));
        let axis = |more, less| f64::from(is_down(more)) - f64::from(is_down(less));
        let actions = Action::all()
            .filter(|action| tapped.contains(&keys.of(*action)) || self.clicked.contains(action));
        let intents = Intents {
            thrust: DVec3::new(axis(Forward, Back), axis(Jump, Down), axis(Right, Left)),
            boost: is_down(Run),
            look: self.motion,
            turn: DVec2::new(axis(LookRight, LookLeft), axis(LookUp, LookDown)),
            actions: actions.map(Intents::bit_of).sum(),
            key: tapped.first().copied(),
            escape: self.tapped.contains(&KeyCode::Escape),
            lost_focus: self.has_lost_focus,
            close: self.wants_to_close,
        };
        *self = Self {
            held: std::mem::take(&mut self.held),
            ..Self::default()
        };
        intents
    }
}
