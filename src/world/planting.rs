//! The actions that add species, sow, fell and fence, and that adorn a village.
//!
//! Any change to the tended land goes through `tend`, which reports it. An action that changes
//! something else, such as the ground, needs a field of its own in [`Touched`], and
//! `Stream::invalidate` must act on that: it renews only stands and shapes.

use super::World;
use super::touched::Touched;
use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::ecology::favours::{Adopted, Favour, Favours};
use crate::ecology::{Plant, Stock, Tended, Wilds, patches_within};
use crate::land::fence::Fence;
use crate::land::village::Village;
use anyhow::{Result, ensure};
use glam::DVec2;
use std::sync::Arc;

impl World {
    /// The index of a species, which is added if need be. It then grows only where it is sown.
    pub fn introduce(&mut self, species: &Species) -> Result<(usize, Touched)> {
        let known = self.wilds.species.len();
        let index = Arc::make_mut(&mut self.wilds).take_in(species)?;
        let touched = Touched {
            has_new_species: index >= known,
            ..Touched::default()
        };
        Ok((index, touched))
    }

    /// Sows one seed or sets out one sapling, and gives its id if it finds ground.
    pub fn sow(&mut self, stock: impl Into<Stock>, at: DVec2) -> (Option<u64>, Touched) {
        let mut id = None;
        let touched = self.tend(|wilds, tended| {
            id = tended.sow_one(wilds, stock.into(), at);
            id.is_some().into()
        });
        (id, touched)
    }

    /// Takes up what was sown at a place, if it is still there.
    pub fn unsow(&mut self, at: DVec2, id: u64) -> Touched {
        self.tend(|wilds, tended| tended.unsow(wilds, at, id).into())
    }

    /// Sows `count` seeds with ordinary genes in a disc around a place, as far as they find ground.
    pub fn sow_around(&mut self, stock: impl Into<Stock>, at: DVec2, count: u32) -> Touched {
        self.tend(|wilds, tended| tended.sow(wilds, stock, at, count) as usize)
    }

    /// Clears a circle, and fills it with plants of every age up to full-grown.
    pub fn plant_stand(&mut self, stock: impl Into<Stock>, at: DVec2, radius_m: f64) -> Touched {
        self.tend(|wilds, tended| tended.plant_stand(wilds, stock, at, radius_m) as usize)
    }

    /// Fells one plant, or carts off a dead one, if it is still there.
    pub fn fell(&mut self, plant: &Plant) -> Touched {
        let is_living = plant.stage == Stage::Living;
        self.tend(|wilds, tended| (tended.fell(wilds, plant) && is_living).into())
    }

    /// Fells and carts off all within a circle.
    pub fn clear(&mut self, at: DVec2, radius_m: f64) -> Touched {
        self.tend(|wilds, tended| tended.clear(wilds, at, radius_m))
    }

    pub fn put_up_fence(&mut self, fence: Fence) -> Result<Touched> {
        const MOST_FENCES: usize = 500;

        ensure!(
            self.tended.fences.len() < MOST_FENCES,
            "a world has at most {MOST_FENCES} fences"
        );
        Ok(self.mend_fences(|fences| fences.push(fence)))
    }

    pub fn take_down_fence(&mut self, fence: &Fence) -> Touched {
        self.mend_fences(|fences| fences.retain(|other| other != fence))
    }

    /// Counts a village's thanks. It takes a `flower` into its gardens, and lines its lanes with
    /// `blossom`.
    pub fn be_thanked(
        &mut self,
        village: &Village,
        flower: Option<Adopted>,
        blossom: Option<Adopted>,
    ) -> Touched {
        const MOST_FLOWERS: usize = 4;

        let Favours(favours) = Arc::make_mut(&mut Arc::make_mut(&mut self.tended).favours);
        favours.resize(favours.len().max(village.number + 1), Favour::default());
        let favour = &mut favours[village.number];
        favour.thanks += 1;
        favour.flowers.extend(flower);
        favour
            .flowers
            .drain(..favour.flowers.len().saturating_sub(MOST_FLOWERS));
        favour.blossom = blossom.or(favour.blossom);
        self.revision += 1;
        Touched {
            patches: patches_within(village.middle, Village::RADIUS_M).collect(),
            has_changed_village: true,
            ..Touched::default()
        }
    }

    fn mend_fences(&mut self, work: impl FnOnce(&mut Vec<Fence>)) -> Touched {
        work(&mut Arc::make_mut(&mut self.tended).fences);
        self.revision += 1;
        Touched {
            has_changed_fences: true,
            ..Touched::default()
        }
    }

    /// `work` returns how many plants it has sown or felled.
    fn tend(&mut self, work: impl FnOnce(&Wilds, &mut Tended) -> usize) -> Touched {
        let tended = Arc::make_mut(&mut self.tended);
        let plants = work(&self.wilds, tended);
        let patches = tended.take_touched();
        if !patches.is_empty() {
            self.revision += 1;
        }
        Touched {
            patches,
            plants,
            ..Touched::default()
        }
    }
}
