//! The player's plants heal a scar: each year they build the soil of the patches around them.

use super::grid::{PATCH_M, middle_of, patch_at, patches_within};
use super::offers::plant_area_m2;
use super::patch::Patch;
use super::soil::{self, Builder};
use super::tended::Tended;
use super::wilds::Wilds;
use crate::curve::ramp;
use crate::land::fence::Fence;
use crate::land::scar::{Scar, ScarKind};
use glam::{DVec2, IVec2};

/// Litter, shelter and seed reach this far from a plant, less and less.
const REACH_M: f64 = 60.0;
/// With this much ground under its builders close by, a patch heals at the full rate.
const AMPLE_M2: f32 = 70.0;
const HEALING_A_YEAR: f32 = 0.05;
/// What a plant counts for on an overgrazed hill, outside any fence.
const GRAZED_WORTH: f32 = 0.06;
/// A step is done once it has been on this share of a scar.
pub const ENOUGH_GROUND: f32 = 0.7;

/// How far a scar has healed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recovery {
    /// For each [`Builder`], the share of the ground on which its work is done.
    pub shares: [f32; Builder::ALL.len()],
}

impl Recovery {
    pub const STAGES: [&str; 4] = ["barren", "bound", "fed", "healed"];

    /// How many steps are done.
    pub fn stage(&self) -> usize {
        self.shares
            .iter()
            .filter(|share| **share >= ENOUGH_GROUND)
            .count()
    }

    /// Nothing, once it has healed.
    pub fn next(&self) -> Option<Builder> {
        Builder::ALL.get(self.stage()).copied()
    }
}

/// Each with its severity.
fn patches_of(scar: &Scar) -> impl Iterator<Item = (IVec2, f32)> {
    let all = patches_within(scar.middle, scar.reach_m());
    all.map(|patch| (patch, scar.severity(middle_of(patch))))
        .filter(|(_, severity)| *severity > 0.0)
}

impl Patch {
    /// For each [`Builder`], the ground that the player's thriving plants stand over.
    fn builders_m2(&self, wilds: &Wilds, scar: ScarKind, fences: &[Fence]) -> [f32; 3] {
        let mut areas = [0.0; Builder::ALL.len()];
        for plant in self.plants().filter(|plant| plant.generation > 0) {
            let species = &wilds.species[plant.species];
            let is_grazed =
                scar == ScarKind::Hill && !fences.iter().any(|fence| fence.encloses(plant.at));
            let worth = plant.fit * if is_grazed { GRAZED_WORTH } else { 1.0 };
            for builder in Builder::ALL
                .into_iter()
                .filter(|builder| builder.includes(species, scar))
            {
                let pace = match builder {
                    Builder::Fixer => species.habitat.nitrogen_fixing,
                    _ => 1.0,
                };
                areas[builder as usize] += plant_area_m2(species, &plant) * worth * pace;
            }
        }
        areas
    }

    /// Its plants feel the new soil at once.
    pub(super) fn set_healing(&mut self, wilds: &Wilds, healing: f32) {
        self.healing = healing;
        self.renew_phenotypes(wilds);
    }
}

impl Tended {
    /// One year's, on every scar.
    pub(super) fn build_soil(&mut self, wilds: &Wilds) {
        for scar in &wilds.land.atlas.scars {
            if !self.has_worked_on(scar) {
                continue;
            }
            let builders: Vec<_> = patches_of(scar)
                .filter_map(|(index, _)| {
                    let areas = self.get(index)?.builders_m2(wilds, scar.kind, &self.fences);
                    Some((middle_of(index), areas))
                })
                .collect();
            for (index, _) in patches_of(scar) {
                let before = self.healing_of(index);
                let after = a_year_on(before, middle_of(index), &builders);
                if after > before {
                    self.set_healing(wilds, index, after);
                }
            }
        }
    }

    /// Whether any of it is tended.
    pub fn has_worked_on(&self, scar: &Scar) -> bool {
        patches_within(scar.middle, scar.reach_m()).any(|patch| self.get(patch).is_some())
    }

    /// The share of its lost soil that a patch has got back.
    pub fn healing_of(&self, patch: IVec2) -> f32 {
        self.get(patch).map_or(0.0, |patch| patch.healing)
    }

    /// The share of a place in a scar that turf has yet to take back. It is blended among the
    /// patches, so that they do not show.
    pub fn bareness(&self, scar: &Scar, at: DVec2) -> f32 {
        const TURF_SOIL: [f32; 2] = [0.05, 1.0];

        let first = patch_at(at - PATCH_M / 2.0);
        let (mut sum, mut total) = (0.0, f32::EPSILON);
        for index in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| first + step) {
            let patch = self.get(index);
            if patch.is_none_or(|patch| patch.plot.severity > 0.0) {
                let weight =
                    (1.0 - (at - middle_of(index)).abs() / PATCH_M).element_product() as f32;
                sum += self.healing_of(index) * weight;
                total += weight;
            }
        }
        1.0 - ramp(TURF_SOIL, soil::left(scar.severity(at), sum / total))
    }

    pub fn recovery(&self, scar: &Scar) -> Recovery {
        let (mut recovery, mut total) = (Recovery::default(), 0.0);
        for (patch, severity) in patches_of(scar) {
            total += severity;
            for builder in Builder::ALL {
                let is_done = builder.is_done(self.healing_of(patch));
                recovery.shares[builder as usize] += severity * f32::from(is_done);
            }
        }
        Recovery {
            shares: recovery.shares.map(|share| share / total),
        }
    }

    /// The place of a scar that most wants a builder: it is ready for one, and far from any.
    pub fn neediest(&self, wilds: &Wilds, scar: &Scar, builder: Builder) -> Option<DVec2> {
        const LEAST_SEVERITY: f32 = 0.95;

        let has_it = |patch: &Patch| {
            let mut own = patch
                .plants()
                .filter(|plant| plant.generation > 0 && plant.fit > 0.5);
            own.any(|plant| builder.includes(&wilds.species[plant.species], scar.kind))
        };
        let planted: Vec<_> = patches_of(scar)
            .filter(|(patch, _)| self.get(*patch).is_some_and(has_it))
            .map(|(patch, _)| middle_of(patch))
            .collect();
        let is_ready = |&(patch, severity): &(IVec2, f32)| {
            let healing = self.healing_of(patch);
            severity > LEAST_SEVERITY && builder.can_begin(healing) && healing < builder.limit()
        };
        let places = patches_of(scar)
            .filter(is_ready)
            .map(|(patch, _)| middle_of(patch));
        let want = |at: DVec2| {
            let gap_m = planted
                .iter()
                .map(|other| other.distance(at))
                .fold(REACH_M, f64::min);
            // Of two that are as bare, the one nearer the middle does more good.
            (gap_m as i32, -at.distance(scar.middle) as i32)
        };
        places
            .filter(|at| wilds.land.smooth_spot(*at).depth < 0.0)
            .max_by_key(|at| want(*at))
    }
}

/// `builders` are the middles of patches, each with its [`Patch::builders_m2`].
fn a_year_on(healing: f32, at: DVec2, builders: &[(DVec2, [f32; 3])]) -> f32 {
    let work_of = |builder: Builder| {
        let felt = |(place, areas): &(DVec2, [f32; 3])| {
            areas[builder as usize] * (1.0 - place.distance(at) / REACH_M).max(0.0) as f32
        };
        let near_m2: f32 = builders.iter().map(felt).sum();
        (healing + HEALING_A_YEAR * (near_m2 / AMPLE_M2).min(1.0)).min(builder.limit())
    };
    let at_work = Builder::ALL
        .into_iter()
        .filter(|builder| builder.can_begin(healing) && healing < builder.limit());
    at_work.map(work_of).fold(healing, f32::max)
}
