//! Finds the animals that live at one of the player's plantings, and would not without it.

use super::residents::{SETTLED, Surroundings};
use crate::fauna::AnimalKind;
use crate::world::World;
use glam::DVec2;
use std::sync::Arc;

/// An animal has come if the wild alone would hold less than this part of those that have settled.
const WITHOUT_THE_PLAYER: f32 = 0.5;

/// Among `kinds`, each with the number that its place has among `plantings`.
pub fn find(
    world: &World,
    kinds: Vec<Arc<AnimalKind>>,
    plantings: &[(usize, DVec2)],
) -> Vec<(Arc<AnimalKind>, usize)> {
    let untouched = world.untouched();
    let widest_m = kinds
        .iter()
        .map(|kind| kind.habits.range)
        .fold(0.0, f32::max);
    let mut found: Vec<(Arc<AnimalKind>, usize)> = Vec::new();
    for &(lineage, at) in plantings {
        let surveys = [world, &untouched].map(|world| Surroundings::survey(world, at, widest_m));
        for kind in &kinds {
            let [planted, wild] = surveys.each_ref().map(|around| {
                around
                    .offer_to(kind)
                    .map_or(0.0, |offer| kind.judge(&offer).share)
            });
            let is_new = found.iter().all(|(known, _)| known.id != kind.id);
            if planted >= SETTLED && wild < planted * WITHOUT_THE_PLAYER && is_new {
                found.push((kind.clone(), lineage));
            }
        }
    }
    found
}
