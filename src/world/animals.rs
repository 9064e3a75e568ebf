//! How many of each animal live in a part of the world.

use super::World;
use crate::ecology::{Tract, offer_around};
use crate::fauna::AnimalKind;
use glam::DVec2;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

impl World {
    /// In order of id.
    pub fn animals(&self) -> &Arc<[Arc<AnimalKind>]> {
        &self.wilds.animals
    }

    /// In place of the built-in ones.
    pub fn set_animals(&mut self, kinds: &[Arc<AnimalKind>]) {
        Arc::make_mut(&mut self.wilds).animals = kinds.into();
        self.revision += 1;
    }

    /// For each of [`Self::animals`], how many there are to a square kilometre of a circle.
    pub fn animal_densities(&self, at: DVec2, radius_m: f64) -> Vec<f32> {
        let widest_m = self
            .animals()
            .iter()
            .map(|kind| kind.habits.range)
            .fold(0.0, f32::max);
        let homes: Vec<_> = Tract::within(at, radius_m).collect();
        let ranged = homes
            .iter()
            .flat_map(|(home, _)| Tract::within(home.middle(), widest_m.into()));
        let tracts: std::collections::BTreeSet<_> = ranged.map(|(tract, _)| tract).collect();
        let offers: BTreeMap<_, _> = (tracts.into_par_iter())
            .map(|tract| (tract, self.tended.survey(&self.wilds, tract)))
            .collect();
        let total: f32 = homes.iter().map(|(_, share)| share).sum();
        let density = |kind: &Arc<AnimalKind>| {
            let in_home = |&(home, share): &(Tract, f32)| {
                let offer = offer_around(home.middle(), kind.habits.range, |tract| {
                    offers.get(&tract).copied()
                });
                kind.judge(&offer.expect("every range has been surveyed"))
                    .per_km2
                    * share
            };
            homes.iter().map(in_home).sum::<f32>() / total
        };
        self.animals().par_iter().map(density).collect()
    }
}
