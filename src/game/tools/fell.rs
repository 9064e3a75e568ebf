//! Fell: takes down a living plant, or carts off a dead one.

use super::Offer;
use crate::botany::life::Stage;
use crate::ecology::{Plant, patch_at};
use crate::game::Game;

impl Game {
    pub(super) fn offer_to_fell(&self) -> Result<Offer, String> {
        let plant = self.target("a tree")?;
        let (wilds, patch) = (self.world.wilds(), patch_at(plant.at));
        let trees = self.world.tended().favours.set_trees(wilds, patch);
        if trees
            .into_iter()
            .chain(wilds.set_plants(patch))
            .any(|set| set.id == plant.id)
        {
            return Err(match wilds.land.landmark_near(plant.at, 0.0) {
                Some(_) => "It belongs to this place".to_owned(),
                None => "It is the village's".to_owned(),
            });
        }
        Ok(Offer::Fell(plant))
    }

    pub(super) fn fell(&mut self, plant: &Plant) {
        let touched = self.world.fell(plant);
        self.invalidate(&touched);
        if touched.has_changed_plants() {
            let counts_as_felled = plant.stage == Stage::Living && !self.is_herb(plant);
            self.journal.deeds.felled += u32::from(counts_as_felled);
            if counts_as_felled {
                self.stream.let_fall(&self.world, plant);
            }
            self.take_stock();
        }
    }
}
