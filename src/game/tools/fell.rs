//! Fell: takes down a living plant, or carts off a dead one.

use crate::botany::life::Stage;
use crate::ecology::Plant;
use crate::game::Game;

impl Game {
    pub(super) fn fell(&mut self, plant: &Plant) {
        let touched = self.world.fell(plant);
        self.invalidate(&touched);
        if touched.has_changed_plants() {
            let counts_as_felled = plant.stage == Stage::Living && !self.is_herb(plant);
            self.journal.deeds.felled += u32::from(counts_as_felled);
            self.take_stock();
        }
    }
}
