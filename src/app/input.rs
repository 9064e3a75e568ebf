//! Stashes the events between frames. Keys go by their place on the keyboard, whatever its layout.

use crate::screens::Intents;
use glam::{DVec2, DVec3};
use std::collections::HashSet;
use winit::keyboard::KeyCode;

#[derive(Default)]
pub struct Input {
    held: HashSet<KeyCode>,
    /// Pressed since the last frame, so that a tap shorter than a frame still counts.
    tapped: HashSet<KeyCode>,
    motion: DVec2,
    has_lost_focus: bool,
    wants_to_close: bool,
}

impl Input {
    pub fn key(&mut self, key: KeyCode, is_down: bool) {
        if !is_down {
            self.held.remove(&key);
        } else if self.held.insert(key) {
            self.tapped.insert(key);
        }
    }

    pub fn mouse_moved(&mut self, by: DVec2) {
        self.motion += by;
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
    pub fn take(&mut self) -> Intents {
        use KeyCode::*;
        let down = |keys: &[KeyCode]| keys.iter().any(|key| self.held.contains(key) || self.tapped.contains(key));
        let axis = |more: &[KeyCode], less: &[KeyCode]| f64::from(down(more)) - f64::from(down(less));
        let intents = Intents {
            thrust: DVec3::new(
                axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]),
                axis(&[Space, PageUp], &[KeyC, ControlLeft, PageDown]),
                axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]),
            ),
            boost: down(&[ShiftLeft, ShiftRight]),
            look: self.motion,
            escape: self.tapped.contains(&Escape),
            statistics: self.tapped.contains(&F3),
            herbarium: self.tapped.contains(&KeyH),
            lost_focus: self.has_lost_focus,
            close: self.wants_to_close,
        };
        *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
        intents
    }
}
