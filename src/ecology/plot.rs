//! What never changes about a patch: its site, its microsites and its wild seed rain. `survey.rs`
//! works them out.
//!
//! A microsite is a place where one tree or shrub can stand. They are a jittered grid across the
//! whole world. Each has a hashed priority, and its rank among its eight neighbours keeps big trees
//! apart across the borders of patches.

use super::disturbance::Schedule;
use super::grid::{OFFSET_STEPS, PATCH_M};
use super::niche;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::land::{Site, Spot};
use glam::{DVec2, IVec2};

pub(super) const MICROSITES_A_SIDE: usize = 5;
pub(super) const MICROSITES: usize = MICROSITES_A_SIDE * MICROSITES_A_SIDE;
/// From this much of a village's clearing on, trees and shrubs that seed themselves are weeded out.
pub(super) const WEEDED_CLEARING: f32 = 0.5;

/// A species in the wild seed rain.
pub(super) struct SeedSource {
    pub species: u16,
    pub ground_fit: f32,
    /// The sum of the weights up to and with this one's.
    pub cumulative_weight: f32,
    /// A bit for each microsite that it may take.
    pub microsites: u32,
}

/// A line of ancient trees, one after another on the same spot, that outlive every disturbance.
#[derive(Clone, Copy)]
pub(super) struct VeteranLine {
    pub species: u16,
    pub ground_fit: f32,
    pub offset: [u8; 2],
    /// A year in which one of them was born.
    pub born: i32,
    /// From one birth to the next.
    pub cycle_years: i32,
}

pub(super) struct Plot {
    pub index: IVec2,
    pub dice: Dice,
    pub site: Site,
    /// How far the ground is left to trees, from 0 to 1.
    pub wooded: f32,
    /// Whether no water or village is near. If one is, each place must be looked at.
    pub is_uniform: bool,
    /// Where each microsite lies.
    pub offsets: [[u8; 2]; MICROSITES],
    /// For each microsite, how many of the eight around it are better.
    pub ranks: [u8; MICROSITES],
    pub seed_rain: Vec<SeedSource>,
    pub veterans: Option<VeteranLine>,
    pub schedule: Schedule,
}

/// Whether water may lie within a patch whose middle is `spot`.
pub(super) fn is_waterside(spot: &Spot) -> bool {
    /// Ground that is farther above the nearest water than this is dry throughout.
    const HIGH_AND_DRY_M: f32 = 24.0;

    spot.river.is_some() || spot.depth > -HIGH_AND_DRY_M
}

/// Whether the water at a spot, or the lack of it, lets a species root.
pub(super) fn can_root(species: &Species, spot: &Spot) -> bool {
    const LEAST_FOOTING: f32 = 0.5;

    niche::footing(species, spot.depth, spot.is_salt()) > LEAST_FOOTING
}

impl Plot {
    pub fn position(&self, offset: [u8; 2]) -> DVec2 {
        let within = (DVec2::from(offset.map(f64::from)) + 0.5) / OFFSET_STEPS as f64;
        (self.index.as_dvec2() + within) * PATCH_M
    }

    pub fn offset_of(&self, at: DVec2) -> [u8; 2] {
        let steps = (at / PATCH_M - self.index.as_dvec2()) * OFFSET_STEPS as f64;
        steps.to_array().map(|step| step as u8)
    }

    pub fn microsite_of(&self, offset: [u8; 2]) -> u8 {
        let [x, z] = offset.map(|step| usize::from(step) * MICROSITES_A_SIDE / OFFSET_STEPS);
        (z * MICROSITES_A_SIDE + x) as u8
    }

    /// Whether a species can root all over a uniform plot: a water plant in water, or another on
    /// land.
    pub fn can_root_throughout(&self, species: &Species) -> bool {
        (species.habitat.water_depth > 0.0) == (self.site.depth > 0.0)
    }

    /// Whether a species can root at a place: not in the water, unless it lives there, and not in a
    /// house or on a path.
    pub fn has_footing(&self, wilds: &Wilds, species: u16, offset: [u8; 2]) -> bool {
        let species = &wilds.species[usize::from(species)];
        if self.is_uniform {
            return self.can_root_throughout(species);
        }
        let at = self.position(offset);
        can_root(species, &wilds.land.spot(at)) && wilds.land.settlement(at).trodden == 0.0
    }

    /// How far a village keeps a place free of wild trees and shrubs, from 0 to 1.
    pub fn clearing_at(&self, wilds: &Wilds, offset: [u8; 2]) -> f32 {
        wilds.land.settlement(self.position(offset)).clearing
    }
}
