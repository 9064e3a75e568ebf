//! The seed of the player's lineages: who sheds it, where it lands, and whether it takes root.

use super::grid::{OFFSET_BITS, OFFSET_STEPS, PATCH_M, is_in_world};
use super::member::{Member, serial_on};
use super::patch::Patch;
use super::plot::{SQUARES, WEEDED_CLEARING};
use super::ranges::Population;
use super::visitors::Visitors;
use super::wild_seed::THICKET_LIGHT;
use super::wilds::Wilds;
use crate::curve::between;
use crate::dice::Dice;
use crate::genetics::Genome;
use crate::land::fence::Fence;
use glam::{DVec2, IVec2};

/// A key of a patch's dice for the year, beyond those of its step.
const SHEDDING_DICE: u64 = 200;
/// A patch holds this many herbs of lineages; each stands for a drift.
const MAX_HERBS: usize = 6;
/// The share of seedlings that grazing spares: of herbs, and of others from open ground to forest.
const UNGRAZED_HERBS: f32 = 0.5;
const UNGRAZED_BY_WOODED: [f32; 2] = [0.22, 1.0];

#[derive(Clone, Copy)]
pub(super) struct Seed {
    /// Where it lands.
    pub patch: IVec2,
    /// With its mother's genome.
    member: Member,
    father: Genome,
    dice: Dice,
}

impl Seed {
    pub fn population(&self) -> Population {
        self.member.population()
    }
}

impl Patch {
    /// Adds this year's seed to `seeds`, thinned evenly to about `most`. A mate comes from this
    /// patch or, failing that, from one `beside` it.
    pub(super) fn shed<'a>(
        &self,
        wilds: &Wilds,
        beside: impl Fn(IVec2) -> Option<&'a Patch>,
        visitors: &Visitors,
        most: f32,
        seeds: &mut Vec<Seed>,
    ) {
        let year_dice = self.plot.dice.key(self.year as u64).key(SHEDDING_DICE);
        let total: f32 = self.mothers(wilds, visitors).map(|(_, crop)| crop).sum();
        let kept_share = if total > most { most / total } else { 1.0 };
        for (mother, crop) in self.mothers(wilds, visitors) {
            let id = mother.id(self.index());
            // The roll's top 24 bits round the crop up or down, and its lowest 16 pick the mate.
            let dice = year_dice.key(id);
            let rounding = (dice.0 >> 40) as f32 / 0x100_0000 as f32;
            let count = (crop * kept_share + rounding) as u32;
            if count == 0 {
                continue;
            }
            let latest_birth = self.year + 1 - mother.traits_in(wilds).seed_age;
            let mate_in = |patch: &Patch| patch.mate(mother, latest_birth, dice.0 as u16);
            let next_door = || {
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                    .into_iter()
                    .find_map(|step| mate_in(beside(self.index() + step)?))
            };
            let father = mate_in(self).or_else(next_door).unwrap_or(mother.genome());
            let median_m = median_dispersal_m(wilds, mother, visitors);
            for number in 0..count {
                let dice = dice.key(number.into());
                let at = self.plot.position(mother.offset) + flight(median_m, dice);
                if !is_in_world(at) {
                    continue;
                }
                let steps = (at * (OFFSET_STEPS as f64 / PATCH_M)).as_ivec2();
                let member = Member {
                    parent: id,
                    generation: mother.generation.saturating_add(1),
                    offset: steps.to_array().map(|step| step as u8),
                    ..*mother
                };
                seeds.push(Seed {
                    patch: steps >> OFFSET_BITS,
                    member,
                    father,
                    dice,
                });
            }
        }
    }

    /// The plants of lineages that are old enough, each with the seeds that it sheds in a year.
    fn mothers(&self, wilds: &Wilds, visitors: &Visitors) -> impl Iterator<Item = (&Member, f32)> {
        self.living
            .iter()
            .filter(|member| member.is_of_lineage())
            .filter_map(|member| {
                let traits = member.traits_in(wilds);
                let is_ripe = self.year + 1 - member.born >= traits.seed_age;
                is_ripe.then(|| {
                    (
                        member,
                        member.seed_crop(wilds) * visitors.seed_set(wilds, member),
                    )
                })
            })
    }

    /// The genome of a plant other than `mother` that could father her seed: the next one on from
    /// the place in the list that `lot` picks.
    fn mate(&self, mother: &Member, latest_birth: i32, lot: u16) -> Option<Genome> {
        let start = (usize::from(lot) * self.living.len()) >> u16::BITS;
        let (before, after) = self.living.split_at(start);
        let suits = |other: &&Member| {
            other.species == mother.species
                && other.born <= latest_birth
                && !std::ptr::eq(*other, mother)
        };
        after.iter().chain(before).find(suits).map(Member::genome)
    }

    /// Gives a seed its chance, and returns whether it has taken root.
    pub(super) fn receive(&mut self, wilds: &Wilds, seed: &Seed, fences: &[Fence]) -> bool {
        let mut member = seed.member;
        let is_herb = member.is_herb(wilds);
        let microsite = self.vacancy(self.plot.microsite_of(member.offset).into());
        if is_herb {
            let Some(serial) = self
                .has_room_for_herb(wilds)
                .then(|| self.free_serial())
                .flatten()
            else {
                return false;
            };
            member.serial = serial;
        } else {
            let Some(microsite) = microsite else {
                return false;
            };
            member.offset = self.plot.offsets[microsite];
            member.serial = serial_on(microsite);
        }
        let is_fenced = || {
            fences
                .iter()
                .any(|fence| fence.encloses(self.plot.position(member.offset)))
        };
        let ungrazed = if is_fenced() {
            1.0
        } else if is_herb {
            UNGRAZED_HERBS
        } else {
            between(UNGRAZED_BY_WOODED, self.spell.wooded)
        };
        // One roll decides both grazing and establishment.
        let luck = seed.dice.unit(3) / ungrazed;
        if luck >= 1.0 {
            return false;
        }

        let suited = wilds.loci(member.species.into());
        let member = member.with_genome(member.genome().child(seed.father, suited, seed.dice));
        let seedling = self.with_phenotype(wilds, self.sprouted(wilds, member));
        // A seed's size comes from its mother.
        let chance = seedling.establishment_chance(self.floor_light, seed.member.seed_size(wilds));
        if luck >= chance
            || !self
                .plot
                .has_footing(wilds, seedling.species, seedling.offset)
            || (!is_herb && self.is_weeded(wilds, seedling.offset))
        {
            return false;
        }

        if !is_herb {
            self.occupy(seedling.phenotype.microsite.into());
        }
        self.living.push(seedling);
        self.mark_touched();
        true
    }

    #[inline]
    fn has_room_for_herb(&self, wilds: &Wilds) -> bool {
        let herbs = self.living.iter().filter(|member| member.is_herb(wilds));
        herbs.count() < MAX_HERBS
    }

    /// An empty microsite of a square, unless that is kept for a line of veterans.
    #[inline]
    fn vacancy(&self, square: usize) -> Option<usize> {
        let plot = &self.plot;
        if (plot.veterans).is_some_and(|line| usize::from(plot.microsite_of(line.offset)) == square)
        {
            return None;
        }
        let second = Some(square + SQUARES).filter(|_| self.floor_light >= THICKET_LIGHT);
        [Some(square), second]
            .into_iter()
            .flatten()
            .find(|&microsite| !self.is_occupied(microsite))
    }

    #[inline]
    fn is_weeded(&self, wilds: &Wilds, offset: [u8; 2]) -> bool {
        !self.plot.is_uniform() && self.plot.clearing_at(wilds, offset) > WEEDED_CLEARING
    }
}

/// How far half of a plant's seeds go.
#[inline]
fn median_dispersal_m(wilds: &Wilds, mother: &Member, visitors: &Visitors) -> f32 {
    /// From a plant of no height to a full-grown one.
    const REACH_BY_HEIGHT: [f32; 2] = [0.4, 1.0];
    /// The share of the distance that a gene of 1 for seed size costs.
    const LARGE_SEED_LOSS: f32 = 0.3;

    let traits = mother.traits_in(wilds);
    (traits.dispersal_m + visitors.carried_m(traits))
        * between(REACH_BY_HEIGHT, mother.height_m() / traits.height_m)
        * (1.0 - LARGE_SEED_LOSS * mother.seed_size(wilds))
}

/// From a plant to where one of its seeds lands. The dispersal kernel has a fat tail: most land
/// near, and a few very far.
#[inline]
fn flight(median_m: f32, dice: Dice) -> DVec2 {
    /// Cuts the tail off, at about eight times the median.
    const MAX_QUANTILE: f32 = 0.985;

    let lots = dice.offset(0);
    let way = lots.truncate().normalize_or_zero();
    let quantile = lots.z.abs().min(MAX_QUANTILE);
    (way * median_m * (quantile / (1.0 - quantile)).sqrt()).as_dvec2()
}
