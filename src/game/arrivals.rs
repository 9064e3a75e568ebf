//! Finds the animals that live at one of the player's plantings, and would not without it.

use crate::ecology::{Tended, Tract, offer_around};
use crate::fauna::AnimalKind;
use crate::world::World;
use glam::DVec2;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An animal has come once a place holds this share of the most that there can be, if the wild
/// alone would hold less than this part of that.
const SETTLED: f32 = 0.3;
const WITHOUT_THE_PLAYER: f32 = 0.5;

/// Among `kinds`, each with the number of its lineage among `plantings`.
pub fn find(
    world: &World,
    kinds: Vec<Arc<AnimalKind>>,
    plantings: &[(usize, DVec2)],
) -> Vec<(Arc<AnimalKind>, usize)> {
    let untouched = Tended::new(world.year());
    let widest_m = kinds
        .iter()
        .map(|kind| kind.habits.range)
        .fold(0.0, f32::max);
    let mut found: Vec<(Arc<AnimalKind>, usize)> = Vec::new();
    for &(lineage, at) in plantings {
        let survey = |tended: &Tended| -> BTreeMap<_, _> {
            Tract::within(at, widest_m.into())
                .map(|(tract, _)| (tract, tended.survey(world.wilds(), tract)))
                .collect()
        };
        let surveys = [survey(world.tended()), survey(&untouched)];
        for kind in &kinds {
            let [planted, wild] = surveys.each_ref().map(|offers| {
                let offer =
                    offer_around(at, kind.habits.range, |tract| offers.get(&tract).copied());
                offer.map_or(0.0, |offer| kind.judge(&offer).share)
            });
            let is_new = found.iter().all(|(known, _)| known.id != kind.id);
            if planted >= SETTLED && wild < planted * WITHOUT_THE_PLAYER && is_new {
                found.push((kind.clone(), lineage));
            }
        }
    }
    found
}
