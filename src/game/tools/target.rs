//! The plant under the cursor, if a tool can work on it.

use super::Tool;
use crate::botany::life::Stage;
use crate::ecology::{Plant, Storey};
use crate::game::Game;

/// How far off a plant can be worked on.
const REACH_M: f64 = 10.0;

impl Game {
    /// Living or dead. `wanted` is what the player is told to look at, if there is none.
    pub(super) fn target(&self, wanted: &str) -> Result<Plant, String> {
        let (plant, aimed_m) = self.aim.plant.ok_or(format!("Look at {wanted} close by"))?;
        // A log, and what grows on one, can be worked on anywhere along its length.
        let is_guest = self.world.wilds().species[plant.species].is_guest();
        let distance_m = if plant.stage == Stage::Log || is_guest {
            aimed_m
        } else {
            plant.at.distance(self.camera.ground())
        };
        if distance_m > REACH_M {
            return Err("Go closer".to_owned());
        }
        Ok(plant)
    }

    pub(super) fn living_target(&self) -> Result<Plant, String> {
        let plant = self.target("a plant")?;
        if plant.stage != Stage::Living {
            return Err("It is dead".to_owned());
        }
        Ok(plant)
    }

    /// Whether the tool in hand is for such a plant. The cursor looks past the others.
    pub(in crate::game) fn is_tool_for(&self, plant: &Plant) -> bool {
        self.journal.hands.tool != Tool::Fell || !self.is_wild_herb(plant)
    }

    pub(super) fn is_herb(&self, plant: &Plant) -> bool {
        Storey::of(&self.world.wilds().species[plant.species]) == Storey::Ground
    }

    pub(super) fn is_wild_herb(&self, plant: &Plant) -> bool {
        plant.generation == 0 && self.is_herb(plant)
    }
}
