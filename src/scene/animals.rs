//! Animals as they are drawn.

use crate::fauna::AnimalKind;
use crate::fauna::body::Posture;
use crate::fauna::gait::Placing;
use glam::Vec2;
use std::sync::Arc;

/// One animal. Whoever makes the scene keeps it from frame to frame, and sets both of its poses.
#[derive(Clone)]
pub struct Figure {
    pub kind: Arc<AnimalKind>,
    pub pose: Pose,
    /// That of the last frame, which tells anti-aliasing where to find its history.
    pub last_pose: Pose,
    /// The share of the sky that reaches it.
    pub sky: f32,
    /// Against its kind's colours.
    pub brightness: f32,
    /// What it is seen through.
    pub water: Option<Water>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub placing: Placing,
    pub posture: Posture,
}

/// A river or a lake.
#[derive(Clone, Copy)]
pub struct Water {
    pub level_m: f32,
    /// Metres a second.
    pub current: Vec2,
}

impl Figure {
    /// In full light.
    pub fn still(kind: Arc<AnimalKind>, pose: Pose) -> Self {
        Self {
            kind,
            pose,
            last_pose: pose,
            sky: 1.0,
            brightness: 1.0,
            water: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.pose != self.last_pose
    }
}
