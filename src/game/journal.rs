//! What the player has found. A save holds it as JSON, so that a field can be added without a new format.

use crate::stream::{Stream, distance_to};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A plant is found when the player comes this near to it.
const NEAR_M: f64 = 7.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    /// Species ids.
    pub found: BTreeSet<String>,
}

impl Journal {
    pub fn look_around(&mut self, stream: &Stream, eye: DVec3) {
        let at = glam::DVec2::new(eye.x, eye.z);
        let stands =
            stream.stands.values().filter(|stand| distance_to(at, stand.key.corner(), stand.key.size_m()) < NEAR_M);
        for plant in
            stands.flat_map(|stand| &stand.instances).filter(|plant| plant.at().distance_squared(at) < NEAR_M * NEAR_M)
        {
            let kind = &stream.shapes[usize::from(plant.shape)].kind;
            if eye.y - f64::from(plant.y + kind.about.height) < NEAR_M && !self.found.contains(&kind.id) {
                self.found.insert(kind.id.clone());
            }
        }
    }
}
