//! Sowing and felling for a script, which has no hands to aim with.

use crate::botany::life::Stage;
use crate::ecology::{Plant, Stock, Storey, patches_within};
use crate::game::Game;
use glam::DVec2;

/// A script works this far ahead of its camera, on the trees within this distance of there.
const AHEAD_M: f64 = 10.0;
const SEARCH_M: f64 = 20.0;
const LEAST_TREE_M: f32 = 10.0;

impl Game {
    /// Fells the nearest tree ahead, if there is one.
    pub fn fell_ahead(&mut self) {
        if let Some(tree) = self.tree_ahead() {
            self.fell(&tree);
        }
    }

    /// Plants a sapling ahead, of the species of the nearest tree.
    pub fn sow_ahead(&mut self) {
        let Some(tree) = self.tree_ahead() else {
            return;
        };
        let stock = Stock {
            is_sapling: true,
            ..tree.species.into()
        };
        let (_, touched) = self.world.sow(stock, self.spot_ahead());
        self.invalidate(&touched);
        self.take_stock();
    }

    fn spot_ahead(&self) -> DVec2 {
        self.camera.ground() + self.camera.heading() * AHEAD_M
    }

    fn tree_ahead(&self) -> Option<Plant> {
        let (wilds, at) = (self.world.wilds(), self.spot_ahead());
        let is_tree = |plant: &Plant| {
            plant.stage == Stage::Living
                && plant.height_m > LEAST_TREE_M
                && Storey::of(&wilds.species[plant.species]) == Storey::Canopy
        };
        let trees_in = |index| {
            let patch = self.world.tended().patch(wilds, index);
            patch.plants().filter(is_tree).collect::<Vec<_>>()
        };
        patches_within(at, SEARCH_M)
            .flat_map(trees_in)
            .min_by(|one, other| one.at.distance(at).total_cmp(&other.at.distance(at)))
    }
}
