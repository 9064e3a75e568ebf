//! The plants of landmarks and of farmland, which are placed and not grown. `refuges.rs` and
//! `crops.rs` choose them. They follow from the land and its first species, and never change.

use super::grid::{PATCH_M, middle_of};
use super::herbs::HerbPlace;
use super::plant::Plant;
use super::plantings::Planting;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::genetics::Alleles;
use crate::land::landmarks::{Holding, Landmark, LandmarkKind};
use glam::{DVec2, IVec2};

impl Wilds {
    /// Those of a patch, in every storey.
    pub fn set_plants(&self, patch: IVec2) -> impl Iterator<Item = Plant> {
        let (land, middle) = (&self.land, middle_of(patch));
        let at_landmark = land
            .landmark_near(middle, PATCH_M)
            .map(|landmark| self.planting_at(landmark.number));
        let on_farm = (land.farmland_near(middle)).map(|village| {
            self.set_plants.farms[village.number].get_or_init(|| self.crops_of(village))
        });
        let plantings = at_landmark.into_iter().chain(on_farm);
        plantings
            .filter_map(move |planting| planting.by_patch.get(&patch))
            .flatten()
            .copied()
    }

    /// The relict or the sport that a landmark holds, or its ancient tree.
    pub fn prize_of(&self, landmark: usize) -> Option<Plant> {
        self.planting_at(landmark).prize
    }

    /// The first landmark at which a species grows as a relict, or as an oasis's palm.
    pub fn refuge_of(&self, species: usize) -> Option<&Landmark> {
        let is_a_refuge = |landmark: &&Landmark| {
            landmark.kind.holding() == Holding::Relict || landmark.kind == LandmarkKind::Oasis
        };
        self.land
            .atlas
            .landmarks
            .iter()
            .filter(is_a_refuge)
            .find(|landmark| {
                let mut plants = self
                    .planting_at(landmark.number)
                    .by_patch
                    .values()
                    .flatten();
                plants.any(|plant| plant.species == species)
            })
    }

    fn planting_at(&self, landmark: usize) -> &Planting {
        self.set_plants.landmarks[landmark]
            .get_or_init(|| self.plants_of(&self.land.atlas.landmarks[landmark]))
    }

    pub(super) fn is_herb(&self, plant: &Plant) -> bool {
        self.traits[plant.species].storey == Storey::Ground
    }

    /// The first species that root in the ground, the best by some measure first. Those that score
    /// nothing are left out, and `dice` give each up to twice its score.
    pub(super) fn ranked(&self, dice: Dice, score: impl Fn(&Species) -> f32) -> Vec<usize> {
        let rooted = (0..self.natives).filter(|&species| !self.species[species].is_guest());
        let mut scored: Vec<_> = rooted
            .map(|species| {
                (
                    score(&self.species[species]) * (1.0 + dice.unit(self.dice[species].0)),
                    species,
                )
            })
            .filter(|(score, _)| *score > 0.0)
            .collect();
        scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        scored.into_iter().map(|(_, species)| species).collect()
    }

    /// A full-grown plant in full light, no taller than it is pruned to.
    pub(super) fn set_plant(
        &self,
        species: usize,
        alleles: Alleles,
        at: DVec2,
        tallest_m: f32,
    ) -> Plant {
        const PRUNING_LUCK: f32 = 0.2;

        let dice = Dice(at.x.to_bits()).key(at.y.to_bits());
        let place = HerbPlace {
            at,
            light: 1.0,
            dice,
        };
        let grown = self.herb_with(&self.as_planted(species), alleles, place, 1.0);
        let height_m = grown
            .height_m
            .min(tallest_m * (1.0 - PRUNING_LUCK * dice.unit(0)));
        Plant {
            height_m,
            diameter_m: grown.diameter_m * height_m / grown.height_m,
            ..grown
        }
    }
}
