//! What the land around one place offers each animal.

use crate::ecology::{Tract, offer_around};
use crate::fauna::AnimalKind;
use crate::fauna::needs::Offer;
use crate::world::World;
use glam::DVec2;
use std::collections::BTreeMap;

/// An animal has settled once a place holds this share of the most that there can be.
pub const SETTLED: f32 = 0.3;

pub struct Surroundings {
    at: DVec2,
    tracts: BTreeMap<Tract, Offer>,
}

impl Surroundings {
    pub fn survey(world: &World, at: DVec2, range_m: f32) -> Self {
        let survey = |(tract, _)| (tract, world.tended().survey(world.wilds(), tract));
        Self {
            at,
            tracts: Tract::within(at, range_m.into()).map(survey).collect(),
        }
    }

    /// Within its range, unless that is wider than the survey.
    pub fn offer_to(&self, kind: &AnimalKind) -> Option<Offer> {
        offer_around(self.at, kind.habits.range, |tract| {
            self.tracts.get(&tract).copied()
        })
    }
}
