//! Holds the plants that `set_plants.rs` places, once they have been asked for.

use super::grid::patch_at;
use super::plant::Plant;
use crate::land::Land;
use glam::IVec2;
use std::collections::HashMap;
use std::sync::OnceLock;

/// Those of one landmark, or of one village's fields.
#[derive(Default)]
pub(super) struct Planting {
    pub by_patch: HashMap<IVec2, Vec<Plant>>,
    /// The one that a landmark is worth the walk for.
    pub prize: Option<Plant>,
}

/// Each is worked out when it is first needed.
pub(super) struct SetPlants {
    pub landmarks: Vec<OnceLock<Planting>>,
    pub farms: Vec<OnceLock<Planting>>,
}

impl SetPlants {
    pub fn new(land: &Land) -> Self {
        Self {
            landmarks: land
                .atlas
                .landmarks
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
            farms: land
                .atlas
                .villages
                .iter()
                .map(|_| OnceLock::new())
                .collect(),
        }
    }
}

impl Extend<Plant> for Planting {
    fn extend<T: IntoIterator<Item = Plant>>(&mut self, plants: T) {
        for plant in plants {
            self.by_patch
                .entry(patch_at(plant.at))
                .or_default()
                .push(plant);
        }
    }
}
