//! What the tracts round the camera offer animals. A worker surveys a few at a time, and an old
//! survey serves until the new one has come.

use crate::ecology::{Tract, offer_around};
use crate::fauna::AnimalKind;
use crate::fauna::needs::Offer;
use crate::task::Task;
use crate::world::{Touched, World};
use glam::DVec2;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};

/// The farthest that any animal is seen.
pub const SIGHT_M: f64 = 230.0;
/// That, and the widest range of one that lives so far off.
const REACH_M: f64 = SIGHT_M + 170.0;
/// The camera goes this far before what is wanted is worked out again.
const STRIDE_M: f64 = 24.0;
const TRACTS_A_JOB: usize = 12;

#[derive(Default)]
pub struct Surveys {
    offers: HashMap<Tract, Offer>,
    /// Those that are up to date, or being made so.
    fresh: HashSet<Tract>,
    /// The others within reach of `centre`, the nearest last.
    wanted: Vec<Tract>,
    centre: Option<DVec2>,
    job: Task<Vec<(Tract, Offer)>>,
}

impl Surveys {
    pub fn around(&self, at: DVec2, kind: &AnimalKind) -> Option<Offer> {
        offer_around(at, kind.habits.range, |tract| {
            self.offers.get(&tract).copied()
        })
    }

    pub fn of(&self, tract: Tract) -> Option<&Offer> {
        self.offers.get(&tract)
    }

    pub fn invalidate(&mut self, touched: &Touched) {
        if touched.is_new_year {
            self.fresh.clear();
        }
        for &patch in &touched.patches {
            self.fresh.remove(&Tract::of_patch(patch));
        }
        if touched.has_changed_plants() {
            self.centre = None;
        }
    }

    pub fn follow(&mut self, world: &World, at: DVec2) {
        self.offers.extend(self.job.take().into_iter().flatten());
        if self
            .centre
            .is_none_or(|centre| centre.distance(at) > STRIDE_M)
        {
            self.replan(at);
        }
        if !self.job.is_running() && !self.wanted.is_empty() {
            let tracts = self
                .wanted
                .split_off(self.wanted.len().saturating_sub(TRACTS_A_JOB));
            self.fresh.extend(&tracts);
            let world = world.clone();
            self.job.start(move || {
                tracts
                    .into_iter()
                    .map(|tract| survey(&world, tract))
                    .collect()
            });
        }
    }

    /// Surveys all that is within reach, here and now.
    pub fn wait(&mut self, world: &World, at: DVec2) {
        *self = Self::default();
        self.replan(at);
        self.fresh.extend(&self.wanted);
        self.offers
            .par_extend(self.wanted.par_drain(..).map(|tract| survey(world, tract)));
    }

    fn replan(&mut self, at: DVec2) {
        let is_kept = |tract: &Tract| tract.middle().distance(at) < REACH_M * 1.5;
        self.centre = Some(at);
        self.offers.retain(|tract, _| is_kept(tract));
        self.fresh.retain(is_kept);
        self.wanted = Tract::within(at, REACH_M)
            .map(|(tract, _)| tract)
            .filter(|tract| !self.fresh.contains(tract))
            .collect();
        self.wanted
            .sort_by_key(|tract| std::cmp::Reverse(tract.middle().distance(at) as u32));
    }
}

/// It also makes the models of the animals that the climate allows, so that no frame has to.
fn survey(world: &World, tract: Tract) -> (Tract, Offer) {
    let offer = world.tended().survey(world.wilds(), tract);
    for kind in world.animals().iter() {
        if kind.climate_fit(offer.temperature, offer.rain_mm) > 0.0 {
            kind.model();
        }
    }
    (tract, offer)
}
