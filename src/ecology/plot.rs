//! What never changes about a patch: its ground and its microsites. `survey.rs` works them out.
//!
//! A microsite is a place where one tree or shrub can stand. They are a jittered grid across the
//! whole world. Each has a hashed priority, and its rank among its eight neighbours keeps big trees
//! apart across the borders of patches. Each square of the grid has a second, poorer one, which
//! only a thicket fills.

use super::canopy::Woodland;
use super::disturbance::Schedule;
use super::grid::{OFFSET_STEPS, PATCH_M};
use super::niche;
use super::ranges::Reading;
use super::soil::WILD_SOIL;
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::land::scar::ScarKind;
use crate::land::{Site, Spot};
use glam::{DVec2, IVec2};

pub(super) const MICROSITES_A_SIDE: usize = 5;
pub(super) const SQUARES: usize = MICROSITES_A_SIDE * MICROSITES_A_SIDE;
/// The first of each square, and then the second of each.
pub(super) const MICROSITES: usize = 2 * SQUARES;
/// From this much of a village's clearing on, trees and shrubs that seed themselves are weeded out.
pub(super) const WEEDED_CLEARING: f32 = 0.5;

/// A bit for each microsite.
pub(super) type Microsites = u64;

/// The water at one microsite.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// As [`Spot::depth`].
    pub depth: f32,
    pub is_salt: bool,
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
    /// In the land's own climate.
    pub site: Site,
    pub woodland: Woodland,
    /// How far the ground is left to trees in that climate, from 0 to 1.
    pub wooded: f32,
    pub reading: Reading,
    /// If water, a path or a village is near, each place must be looked at. These are the first
    /// microsites'.
    pub footings: Option<Box<[Footing; SQUARES]>>,
    /// Those that villagers and veterans leave to wild seed.
    pub unweeded: Microsites,
    /// Where each microsite lies.
    pub offsets: [[u8; 2]; MICROSITES],
    /// For each microsite, how many of the eight around it are better.
    pub ranks: [u8; MICROSITES],
    /// For each square, its lots for being open to trees, and to shrubs.
    pub tree_lots: [u16; SQUARES],
    pub shrub_lots: [u16; SQUARES],
    pub veterans: Option<VeteranLine>,
    pub schedule: Schedule,
    /// The scar that it lies in, and the share of its soil that it has lost to that.
    pub scar: Option<ScarKind>,
    pub severity: f32,
}

/// Whether water may lie within a patch whose middle is `spot`.
pub(super) fn is_waterside(spot: &Spot) -> bool {
    /// Ground that is farther above the nearest water than this is dry throughout.
    const HIGH_AND_DRY_M: f32 = 24.0;

    spot.river.is_some() || spot.depth > -HIGH_AND_DRY_M
}

impl Footing {
    pub fn of(spot: &Spot) -> Self {
        Self {
            depth: spot.depth,
            is_salt: spot.is_salt(),
        }
    }

    /// Whether the water, or the lack of it, lets a species root.
    #[inline]
    pub fn suits(self, species: &Species) -> bool {
        const LEAST_FOOTING: f32 = 0.5;

        niche::footing(species, self.depth, self.is_salt) > LEAST_FOOTING
    }
}

/// A bit for each of the first microsites that passes a test.
#[inline]
pub(super) fn squares_where(passes: impl Fn(usize) -> bool) -> Microsites {
    (0..SQUARES)
        .map(|square| Microsites::from(passes(square)) << square)
        .sum()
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

    /// Plots take up each spell in different years, which spreads the work.
    #[inline]
    pub fn lag_years(&self) -> i32 {
        const MOST_LAG_YEARS: u64 = 10;

        (self.dice.0 % MOST_LAG_YEARS) as i32
    }

    /// Whether a scar has left it too little soil for wild trees.
    pub fn is_barren(&self) -> bool {
        1.0 - self.severity < WILD_SOIL
    }

    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.footings.is_none()
    }

    /// The greatest [`Spot::depth`] in it.
    pub fn wettest_depth(&self) -> f32 {
        let depths = self
            .footings
            .iter()
            .flat_map(|all| all.iter().map(|footing| footing.depth));
        depths.fold(self.site.depth, f32::max)
    }

    /// The first microsite of the square that holds a place.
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
        if self.is_uniform() {
            return self.can_root_throughout(species);
        }
        let at = self.position(offset);
        Footing::of(&wilds.land.smooth_spot(at)).suits(species)
            && !wilds.land.settlement(at).is_paved()
    }

    /// How far people keep a place free of wild trees and shrubs, from 0 to 1.
    pub fn clearing_at(&self, wilds: &Wilds, offset: [u8; 2]) -> f32 {
        wilds.land.settlement(self.position(offset)).weeding()
    }
}
