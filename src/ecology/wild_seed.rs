//! A year's wild seed on one patch: which falls where, and whether it comes up.

use super::member::{Member, serial_on};
use super::patch::Patch;
use super::plot::{MICROSITES, SQUARES};
use super::soil::WILD_SOIL;
use super::traits::least_light;
use super::wilds::Wilds;
use crate::dice::Dice;
use crate::genetics::Look;
use crate::genetics::genes::Genes;

/// The seeds that get their chance in any year.
const WILD_SEEDS: u64 = 3;
/// The light on the floor from which a thicket comes up. In a closed wood, so many more seeds then
/// get their chance, on any microsite.
pub(super) const THICKET_LIGHT: f32 = 0.6;
const THICKET_SEEDS: f32 = 9.0;
/// Seed also takes the second microsites of a stand that is no taller than this, and always in a
/// rainforest, which pests keep open.
const POLE_HEIGHT_M: f32 = 20.0;
const LAYERED_PESTS: f32 = 0.5;
/// Their first key of the year's dice.
const SEED_DICE: u64 = 300;

impl Patch {
    /// `dice` are those of the year.
    #[inline]
    pub(super) fn take_wild_seed(&mut self, wilds: &Wilds, dice: Dice) {
        if self.spell.seed_rain.is_empty() || self.soil() < WILD_SOIL {
            return;
        }
        let is_open = self.floor_light >= THICKET_LIGHT;
        let is_layered = self.spell.pests > LAYERED_PESTS
            || self
                .living
                .first()
                .is_none_or(|tallest| tallest.height_m() < POLE_HEIGHT_M);
        let more = (THICKET_SEEDS * self.spell.wooded * f32::from(is_open)) as u64;
        for seed in 0..WILD_SEEDS + more {
            let microsites = if seed < WILD_SEEDS && !is_layered {
                SQUARES
            } else {
                MICROSITES
            };
            self.try_wild_seed(
                wilds,
                SeedLots::of(dice.key(SEED_DICE + seed), microsites),
                is_open,
            );
        }
    }

    /// One seed tries its luck.
    #[inline]
    fn try_wild_seed(&mut self, wilds: &Wilds, lots: SeedLots, is_open: bool) {
        let SeedLots {
            microsite, dice, ..
        } = lots;
        if self.is_occupied(microsite) {
            return;
        }
        let drawn_weight = lots.species * self.spell.total_weights[usize::from(is_open)];
        let mut sources = self.spell.seed_rain.iter();
        let Some(source) =
            sources.find(|source| source.cumulative_weights[usize::from(is_open)] > drawn_weight)
        else {
            return;
        };
        let population = source.population;
        let shade_tolerance = wilds.traits[usize::from(population.species)].shade_tolerance;
        if source.microsites >> microsite & 1 == 0
            || self.floor_light < least_light(shade_tolerance)
        {
            return;
        }
        let seed = Member {
            genes: Genes::around(source.genes.values(), dice),
            species: population.species,
            lineage: population.lineage,
            offset: self.plot.offsets[microsite],
            serial: serial_on(microsite),
            ..Member::default()
        };
        let seedling = (self.sprouted(wilds, seed)).with_phenotype(
            wilds,
            &self.plot,
            self.site(),
            source.ground_fit,
        );
        let chance = seedling.establishment_chance(self.floor_light, seed.seed_size(wilds));
        if lots.luck >= chance || lots.luck >= chance * self.escape_from_pests(population.species) {
            return;
        }
        // Few seeds come up, so only those draw their alleles.
        let at = self.plot.position(seed.offset);
        let alleles = self.neighbourhood(wilds).alleles(population, at, dice);
        let mut seedling = Member {
            alleles,
            ..seedling
        };
        if !Look::of(alleles).is_plain() {
            seedling = self.with_phenotype(wilds, self.sprouted(wilds, seedling));
        }
        self.living.push(seedling);
        self.occupy(microsite);
    }

    /// The share of a species' seedlings that outlive the pests of its own kind around them, as
    /// Janzen and Connell saw. It keeps any one tree from taking a rainforest.
    #[inline]
    pub(super) fn escape_from_pests(&self, species: u16) -> f32 {
        /// The odds of dying, for each plant of its kind in the patch, where pests are at their worst.
        const ODDS_A_HOST: f32 = 0.4;

        if self.spell.pests == 0.0 {
            return 1.0;
        }
        let hosts = self
            .living
            .iter()
            .filter(|member| member.species == species)
            .count();
        1.0 / (1.0 + ODDS_A_HOST * self.spell.pests * hosts as f32)
    }
}

/// What chance decides for a wild seed.
struct SeedLots {
    microsite: usize,
    /// Each from 0 up to 1.
    species: f32,
    luck: f32,
    dice: Dice,
}

impl SeedLots {
    /// The roll's lowest 16 bits pick one of the first so many `microsites`, and the other two have 24 each.
    #[inline(always)]
    fn of(dice: Dice, microsites: usize) -> Self {
        let share_at = |shift: u32| (dice.0 >> shift & 0xff_ffff) as f32 / 0x100_0000 as f32;
        Self {
            microsite: (((dice.0 & 0xffff) * microsites as u64) >> 16) as usize,
            species: share_at(16),
            luck: share_at(40),
            dice,
        }
    }
}
