//! The seed of the player's lineages: who sheds it, where it lands, and whether it takes root.

use super::genes::Genes;
use super::member::Member;
use super::{PATCH_M, Patch, Storey, Wilds};
use crate::curve::mix;
use crate::dice::Dice;
use crate::land::WORLD_M;
use glam::{DVec2, IVec2};

/// A patch holds this many herbs of lineages; each stands for a drift.
const HERBS: usize = 6;
/// The share of seedlings that grazing spares on open ground.
const UNGRAZED: f32 = 0.22;

#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub patch: IVec2,
    /// With its mother's genes.
    member: Member,
    father: Genes,
    dice: Dice,
}

impl Patch {
    /// The genes of a plant other than `mother` that could father her seed: the next one on from a chance place.
    fn mate(&self, mother: &Member, latest_birth: i32, lot: u16) -> Option<Genes> {
        let (before, after) = self
            .living
            .split_at((usize::from(lot) * self.living.len()) >> 16);
        let suits = |other: &&Member| {
            other.species == mother.species
                && other.born <= latest_birth
                && !std::ptr::eq(*other, mother)
        };
        after
            .iter()
            .chain(before)
            .find(suits)
            .map(|father| father.genes)
    }

    /// The plants of lineages that are old enough, each with the seeds that it sheds in a year.
    fn mothers(&self, wilds: &Wilds) -> impl Iterator<Item = (&Member, f32)> {
        self.living
            .iter()
            .filter(|member| member.generation > 0)
            .filter_map(|member| {
                let traits = &wilds.traits[usize::from(member.species)];
                let is_ripe = self.year + 1 - member.born >= traits.seed_age;
                is_ripe.then(|| (member, member.seeds(traits, member.seed_size(wilds))))
            })
    }

    /// Adds this year's seed to `seeds`, thinned evenly to about `most`. A mate comes from this patch or, failing that,
    /// from one `beside` it.
    pub(super) fn shed<'a>(
        &self,
        wilds: &Wilds,
        beside: impl Fn(IVec2) -> Option<&'a Patch>,
        most: f32,
        seeds: &mut Vec<Seed>,
    ) {
        let year = self.plot.dice.key(self.year as u64).key(200);
        let all: f32 = self.mothers(wilds).map(|(_, seeds)| seeds).sum();
        let share = if all > most { most / all } else { 1.0 };
        for (mother, unthinned) in self.mothers(wilds) {
            let (traits, id) = (
                &wilds.traits[usize::from(mother.species)],
                mother.id(self.index()),
            );
            let seed_size = mother.seed_size(wilds);
            let expected = unthinned * share;
            let dice = year.key(id);
            let count = (expected + (dice.0 >> 40) as f32 / 0x100_0000 as f32) as u32;
            if count == 0 {
                continue;
            }
            let mate_in =
                |patch: &Patch| patch.mate(mother, self.year + 1 - traits.seed_age, dice.0 as u16);
            let next_door = || {
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                    .into_iter()
                    .find_map(|step| mate_in(beside(self.index() + step)?))
            };
            let father = mate_in(self).or_else(next_door).unwrap_or(mother.genes);
            let reach = traits.travel_m
                * mix(0.4, 1.0, mother.height_m() / traits.height_m)
                * (1.0 - 0.3 * seed_size);
            for dice in (0..count).map(|seed| dice.key(seed.into())) {
                // Most land near, and a few very far.
                let lots = dice.offset(0);
                let far = lots.z.abs().min(0.985);
                let at = self.plot.position(mother.offset)
                    + (lots.truncate().normalize_or_zero() * reach * (far / (1.0 - far)).sqrt())
                        .as_dvec2();
                if at.cmpge(DVec2::ZERO).all() && at.cmplt(DVec2::splat(WORLD_M)).all() {
                    let steps = (at * (256.0 / PATCH_M)).as_ivec2();
                    let offset = steps.to_array().map(|step| step as u8);
                    let member = Member {
                        parent: id,
                        generation: mother.generation.saturating_add(1),
                        offset,
                        ..*mother
                    };
                    seeds.push(Seed {
                        patch: steps >> 8,
                        member,
                        father,
                        dice,
                    });
                }
            }
        }
    }

    /// Gives a seed its chance, and returns whether it has taken root.
    pub(super) fn receive(&mut self, wilds: &Wilds, seed: &Seed) -> bool {
        let is_herb =
            |member: &Member| wilds.traits[usize::from(member.species)].storey == Storey::Ground;
        let (mut member, site) = (seed.member, self.plot.site_of(seed.member.offset));
        let (has_room, ungrazed) = if is_herb(&member) {
            (
                self.living.iter().filter(|member| is_herb(member)).count() < HERBS,
                0.5,
            )
        } else {
            if self.taken >> site & 1 == 1 {
                return false;
            }
            (member.offset, member.serial) = (self.plot.offsets[usize::from(site)], site);
            let is_a_veterans = self
                .plot
                .veteran
                .is_some_and(|line| self.plot.site_of(line.offset) == site);
            (!is_a_veterans, mix(UNGRAZED, 1.0, self.plot.wooded))
        };
        let luck = seed.dice.unit(3) / ungrazed;
        if !has_room || luck >= 1.0 {
            return false;
        }
        member.genes = member.genes.child(seed.father, seed.dice);
        let mut member = self.settle(wilds, self.sprouted(wilds, member));
        let seed_size = seed.member.seed_size(wilds);
        let is_weeded = || {
            self.plot.is_broken
                && !is_herb(&member)
                && wilds
                    .land
                    .settlement(self.plot.position(member.offset))
                    .clearing
                    > 0.5
        };
        if luck >= member.rooting(self.floor_light, seed_size)
            || !self.plot.has_footing(wilds, member.species, member.offset)
            || is_weeded()
        {
            return false;
        }
        if is_herb(&member) {
            let Some(serial) = self.free_serial() else {
                return false;
            };
            member.serial = serial;
        } else {
            self.taken |= 1 << site;
        }
        self.living.push(member);
        self.mark_touched();
        true
    }

    /// Sets out a plant that is already `age` years old.
    pub(super) fn plant_grown(
        &mut self,
        wilds: &Wilds,
        species: usize,
        at: DVec2,
        genes: Genes,
        age: f32,
    ) -> bool {
        let serial = self
            .living
            .iter()
            .map(|member| member.serial)
            .fold(128, u8::max)
            .checked_add(1);
        let Some(serial) = serial.filter(|_| self.sow(wilds, species, at, genes)) else {
            return false;
        };
        let (traits, growth, last) = (
            &wilds.traits[species],
            wilds.species[species].growth(age.max(1.0)),
            self.living.len() - 1,
        );
        let member = &mut self.living[last];
        (member.born, member.serial, member.light) = (self.year - age as i32, serial, 255);
        member.set_size(
            traits.height_m * growth * member.stature(),
            traits.diameter_m * growth * growth.sqrt(),
        );
        self.living
            .sort_by_key(|member| std::cmp::Reverse(member.height));
        true
    }

    /// Sows one seed by hand. It always comes up, if it has ground to stand on and the patch has room.
    pub(super) fn sow(&mut self, wilds: &Wilds, species: usize, at: DVec2, genes: Genes) -> bool {
        let (species, offset) = (species as u16, self.plot.offset_of(at));
        let Some(serial) = self
            .free_serial()
            .filter(|_| self.plot.has_footing(wilds, species, offset))
        else {
            return false;
        };
        let member = Member {
            genes,
            species,
            offset,
            serial,
            generation: 1,
            ..Member::default()
        };
        self.living
            .push(self.settle(wilds, self.sprouted(wilds, member)));
        self.mark_sites(wilds);
        self.mark_touched();
        true
    }
}
