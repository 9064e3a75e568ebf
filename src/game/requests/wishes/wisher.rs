//! What all wishes share: how hard they are, and finding species that would grant them.

use crate::game::requests::plots::Outskirts;
use crate::game::requests::request::{Goal, Plot};
use crate::game::requests::stock::{Seedbed, can_be_had};
use crate::game::requests::want::Want;
use crate::genetics::{Alleles, Look};
use crate::land::toponym::{Feature, Toponym};

/// From these levels on, plants must show one variant, and two at once.
const VARIANT_LEVELS: [u32; 2] = [2, 4];
/// Amounts grow no further after this level.
const TOP_LEVEL: u32 = 6;
/// An example must thrive on this share of a field, and of a bank.
pub(super) const FIELD_SHARE: f32 = 0.6;
pub(super) const BANK_SHARE: f32 = 0.1;
/// So many species are looked for in the wild, before a wish is given up.
pub(super) const MOST_SOUGHT: usize = 5;
pub(super) const EXAMPLES: usize = 3;

/// A request, before it is numbered and has its gift.
pub struct Wish {
    pub title: String,
    pub text: String,
    pub plot: Plot,
    pub goal: Goal,
    pub examples: Vec<usize>,
    pub variants: Alleles,
}

pub struct Wisher<'a> {
    pub outskirts: Outskirts<'a>,
    pub level: u32,
    /// The ids of the species that the player has seed of.
    pub at_hand: &'a [String],
}

/// Species that would meet a want, and the variants that the first of them must be given.
pub(super) type Way = (Vec<usize>, Alleles);

impl Wisher<'_> {
    /// So much at first, and so much more with each level.
    pub(super) fn amount(&self, first: u32, more: u32) -> u32 {
        first + more * self.level.min(TOP_LEVEL)
    }

    pub(super) fn variants_wanted(&self) -> usize {
        VARIANT_LEVELS
            .iter()
            .filter(|level| self.level >= **level)
            .count()
    }

    /// The nearest named place of some kinds, if one is within a distance of the village.
    pub(super) fn neighbour(
        &self,
        within_m: f64,
        passes: impl Fn(Feature) -> bool,
    ) -> Option<&Toponym> {
        let Outskirts { world, village, .. } = &self.outskirts;
        world
            .land()
            .nearest_toponym(village.middle, within_m, passes)
    }

    pub(super) fn one_of<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.outskirts.dice.key(choices.len() as u64).0 as usize % choices.len()]
    }

    /// In the order in which they are thought of. At first, what the player holds comes first.
    pub(super) fn thriving(
        &self,
        plot: Plot,
        share: f32,
        passes: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let world = self.outskirts.world;
        let mut all = Seedbed::of(world, plot).thriving(share, self.outskirts.dice, passes);
        if self.level == 0 {
            all.sort_by_key(|&species| !self.at_hand.contains(&world.wilds().species[species].id));
        }
        all
    }

    pub(super) fn can_be_had(&self, species: usize, variants: Alleles) -> bool {
        can_be_had(
            self.outskirts.world,
            species,
            variants,
            self.outskirts.village.middle,
        )
    }

    /// Nothing, if too few species thrive there and can be had.
    pub(super) fn way_to(&self, want: &Want, plot: Plot, share: f32) -> Option<Way> {
        /// A plant that first bears later than this is too long to wait for.
        const LATEST_SEED_AGE: f32 = 15.0;

        let wilds = self.outskirts.world.wilds();
        let variants = Alleles::pure(&want.sports);
        let passes = |species: usize| {
            want.takes(
                wilds,
                species,
                Look::of(variants.within(wilds.loci(species))),
            ) && wilds.species[species].life.seed_age <= LATEST_SEED_AGE
        };
        let sought = self
            .thriving(plot, share, passes)
            .into_iter()
            .take(MOST_SOUGHT);
        let wanted = if variants.is_plain() { EXAMPLES } else { 1 };
        let examples: Vec<_> = sought
            .filter(|&species| self.can_be_had(species, variants))
            .take(wanted)
            .collect();
        (examples.len() >= want.kinds as usize).then_some((examples, variants))
    }
}
