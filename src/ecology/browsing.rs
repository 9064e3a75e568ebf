//! Deer and their like eat the saplings of the player's lineages, unless thorns or a fence keep
//! them off.

use super::grid::{OFFSET_STEPS, PATCH_M};
use super::member::Member;
use super::patch::Patch;
use super::plant::Plant;
use super::wilds::Wilds;
use crate::land::fence::Fence;
use glam::Vec2;

/// A key of a patch's dice for the year, beyond those of its step.
const BROWSING_DICE: u64 = 201;
/// A taller plant has its leader out of reach.
const REACH_M: f32 = 1.6;
/// A thorny plant of this height shelters those within this distance.
const NURSE_HEIGHT_M: f32 = 0.7;
const NURSE_REACH_M: f32 = 3.5;

impl Patch {
    /// One year's. `browsers` is from 0 to 1.
    pub(super) fn browse(&mut self, wilds: &Wilds, browsers: f32, fences: &[Fence]) {
        /// With the most browsers: the chance that a sapling is bitten, and that a seedling is killed.
        const BITE_CHANCE: f32 = 0.6;
        const KILL_CHANCE: f32 = 0.1;
        const SEEDLING_M: f32 = 0.5;
        /// What a bite leaves of its height.
        const LEFT: f32 = 0.6;

        let year_dice = self.plot.dice.key(self.year as u64).key(BROWSING_DICE);
        let first_low = self
            .living
            .partition_point(|member| member.height_m() >= REACH_M);
        let mut is_bitten = false;
        for place in (first_low..self.living.len()).rev() {
            let member = self.living[place];
            let lot = || year_dice.unit(member.id(self.index())) / browsers;
            if !member.is_of_lineage()
                || lot() >= BITE_CHANCE
                || !self.is_exposed(wilds, &member, fences)
            {
                continue;
            }
            is_bitten = true;
            // What the player has sown by hand is set back, but never lost.
            if lot() < KILL_CHANCE && member.height_m() < SEEDLING_M && !member.is_sown() {
                self.living.remove(place);
            } else {
                self.living[place]
                    .set_size(member.height_m() * LEFT, member.diameter_m() * LEFT.sqrt());
            }
        }
        if is_bitten {
            self.living
                .sort_by_key(|member| std::cmp::Reverse(member.height));
            self.update_occupied(wilds);
        }
    }

    /// Whether browsers would eat one of its plants.
    pub fn is_browsed(&self, wilds: &Wilds, plant: &Plant, fences: &[Fence]) -> bool {
        let is_it =
            |member: &&Member| member.id(self.index()) == plant.id && member.is_of_lineage();
        let member = self.living.iter().find(is_it);
        member.is_some_and(|member| {
            member.height_m() < REACH_M && self.is_exposed(wilds, member, fences)
        })
    }

    fn is_exposed(&self, wilds: &Wilds, member: &Member, fences: &[Fence]) -> bool {
        let place = |member: &Member| {
            Vec2::from(member.offset.map(f32::from)) * PATCH_M as f32 / OFFSET_STEPS as f32
        };
        let shelters = |other: &Member| {
            other.traits_in(wilds).is_thorny
                && other.height_m() > NURSE_HEIGHT_M
                && place(other).distance(place(member)) < NURSE_REACH_M
        };
        let at = self.plot.position(member.offset);
        !member.is_herb(wilds)
            && !member.traits_in(wilds).is_thorny
            && !fences.iter().any(|fence| fence.encloses(at))
            && !self.living.iter().any(shelters)
    }
}
