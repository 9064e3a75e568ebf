//! Which animals come to each tract of tended land. It is worked out every few years, and stored.
//!
//! Replaying the wild is slow, so its part of a tract's offer comes from one patch, and is kept for
//! decades. The tended patches are counted anew each time.

use super::offers::{self, Tract};
use super::patch::Patch;
use super::visitors::Visitors;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::fauna::needs::Offer;
use glam::IVec2;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Animals come and go once in this many years.
pub const VISIT_YEARS: i32 = 5;
const WILD_SAMPLE_YEARS: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub visitors: Visitors,
    /// What a wild patch's trees and shrubs offered, and its herbs and its ground, in that year.
    pub wild_plants: Offer,
    pub floor: Offer,
    pub sampled: i32,
}

/// Of the tracts that have a tended patch, and those beside them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Visits(pub BTreeMap<Tract, Visit>);

impl Visits {
    pub fn to(&self, patch: IVec2) -> Visitors {
        self.0
            .get(&Tract::of_patch(patch))
            .map_or_else(Visitors::default, |visit| visit.visitors)
    }

    #[must_use]
    pub(super) fn renewed<'a>(
        &self,
        wilds: &Wilds,
        tended: impl Iterator<Item = &'a Patch>,
        year: i32,
    ) -> Self {
        let mut patches: BTreeMap<Tract, Vec<&Patch>> = BTreeMap::new();
        for patch in tended {
            patches
                .entry(Tract::of_patch(patch.index()))
                .or_default()
                .push(patch);
        }
        for tract in patches
            .keys()
            .flat_map(|tract| tract.with_neighbours())
            .collect::<Vec<_>>()
        {
            patches.entry(tract).or_default();
        }
        let surveyed: BTreeMap<Tract, (Visit, Offer)> = (patches.into_par_iter())
            .map(|(tract, patches)| {
                let kept = self
                    .0
                    .get(&tract)
                    .filter(|visit| year - visit.sampled < WILD_SAMPLE_YEARS);
                let visit = kept.copied().unwrap_or_else(|| sample(wilds, tract, year));
                (tract, (visit, visit.offer_with(wilds, &patches)))
            })
            .collect();
        let visited = |(&tract, &(visit, _)): (&Tract, &(Visit, Offer))| {
            let around: Vec<_> = tract
                .with_neighbours()
                .filter_map(|tract| surveyed.get(&tract))
                .collect();
            let mut offer = Offer::default();
            for (_, part) in &around {
                offer.add(part, 1.0 / around.len() as f32);
            }
            (
                tract,
                Visit {
                    visitors: Visitors::drawn_by(wilds, &offer),
                    ..visit
                },
            )
        };
        Self(surveyed.par_iter().map(visited).collect())
    }
}

fn sample(wilds: &Wilds, tract: Tract, year: i32) -> Visit {
    let index = super::grid::patch_at(tract.middle());
    let mut floor = offers::of_herbs(wilds, wilds.herbs(index, Storey::Ground.year_for(year)));
    floor.add(&offers::of_ground(wilds, index), 1.0);
    Visit {
        visitors: Visitors::default(),
        wild_plants: offers::of_plants(wilds, &Patch::wild(wilds, index, year, true)),
        floor,
        sampled: year,
    }
}

impl Visit {
    fn offer_with(&self, wilds: &Wilds, tended: &[&Patch]) -> Offer {
        let mut offer = Offer::default();
        let wild_share = 1.0 - tended.len() as f32 * Tract::PATCH_SHARE;
        offer.add(&offers::of_both(self.wild_plants, &self.floor), wild_share);
        for patch in tended {
            offer.add(
                &offers::of_both(offers::of_plants(wilds, patch), &self.floor),
                Tract::PATCH_SHARE,
            );
        }
        offer
    }
}
