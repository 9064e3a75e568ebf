//! A patch, and the one step that every patch takes each year.

use super::disturbance::Disturbance;
use super::genes::{Gene, Genes};
use super::growth::Four;
use super::member::{Member, least_light};
use super::plot::{Plot, SITES, VACANT_YEARS};
use super::{Plant, Storey, Wilds, niche};
use crate::botany::life::Stage;
use crate::curve::{byte, smoothstep};
use crate::dice::Dice;
use glam::{IVec2, UVec4, Vec4};
use std::sync::Arc;

/// How long the dead stay, and the least height of one that is left as a snag or a log.
const DEAD_YEARS: i32 = 32;
const DEAD_M: f32 = 7.0;
/// A patch keeps no more snags and logs than this, however fast its trees grow and die.
const MAX_DEAD: usize = 32;
/// Wild seeds that get their chance in a year.
const WILD_SEEDS: u64 = 3;
/// The serial of a veteran. A plant that seeded itself onto a site has that site's number.
const VETERAN: u8 = SITES as u8;
/// How many seedlings of a lineage come up from the soil after a disturbance.
const SEED_BANK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dead {
    pub member: Member,
    pub died: i32,
    /// The year in which it falls.
    pub falls: i32,
}

#[derive(Clone)]
pub struct Patch {
    pub(super) plot: Arc<Plot>,
    pub year: i32,
    /// The tallest first.
    pub living: Vec<Member>,
    /// In the order of their deaths.
    pub dead: Vec<Dead>,
    /// What reached the ground last year.
    pub floor_light: f32,
    /// A disturbance before this year leaves the patch unlike the wild one: it is touched later, or lacks a felled veteran.
    pub felled_until: i32,
    disturbed: i32,
    coming: Disturbance,
    /// A bit for each site that holds a tree or a shrub.
    pub(super) taken: u32,
}

impl Patch {
    /// A patch with nothing on it.
    pub fn bare(wilds: &Wilds, index: IVec2, year: i32) -> Self {
        Self::on(wilds, Arc::new(Plot::new(wilds, index)), year)
    }

    pub(super) fn on(wilds: &Wilds, plot: Arc<Plot>, year: i32) -> Self {
        let (disturbed, coming) = (
            plot.schedule.last(wilds, year).year,
            plot.schedule.next(wilds, year),
        );
        Self {
            plot,
            year,
            living: Vec::new(),
            dead: Vec::new(),
            floor_light: 1.0,
            felled_until: 0,
            disturbed,
            coming,
            taken: 0,
        }
    }

    /// A pure function of seed, species, place and year. Without `all_dead`, it may lack the snags and logs
    /// that the last disturbance left, and is quicker.
    pub fn wild(wilds: &Wilds, index: IVec2, year: i32, all_dead: bool) -> Self {
        let plot = Arc::new(Plot::new(wilds, index));
        let is_barren = plot.claims.is_empty() && plot.veteran.is_none();
        // Where nothing grows there is no past to replay, but the shade from beside it is worked out by a step.
        let start = if is_barren {
            year - 1
        } else {
            plot.schedule
                .last(wilds, year - if all_dead { DEAD_YEARS } else { 0 })
                .year
        };
        let mut patch = Self::on(wilds, plot, start);
        patch.living.reserve(if is_barren { 0 } else { SITES + 1 });
        patch.living.extend(patch.veteran(wilds));
        patch.mark_sites(wilds);
        while patch.year < year {
            patch.step(wilds);
        }
        patch
    }

    /// Puts stored plants back on a bare patch.
    pub fn restore(&mut self, wilds: &Wilds, living: impl IntoIterator<Item = Member>) {
        self.living = living
            .into_iter()
            .map(|member| self.settle(wilds, member))
            .collect();
        self.mark_sites(wilds);
    }

    pub fn index(&self) -> IVec2 {
        self.plot.index
    }

    /// The site at its middle, which all its plants share.
    pub fn site(&self) -> &crate::land::Site {
        &self.plot.site
    }

    pub(super) fn settle(&self, wilds: &Wilds, member: Member) -> Member {
        let known = self
            .plot
            .claims
            .iter()
            .find(|claim| claim.species == member.species)
            .map(|claim| claim.ground_fit);
        let fit = known.unwrap_or_else(|| {
            niche::ground_fit(&wilds.species[usize::from(member.species)], &self.plot.site)
        });
        member.settled(wilds, &self.plot, fit)
    }

    pub(super) fn mark_sites(&mut self, wilds: &Wilds) {
        let is_woody =
            |member: &&Member| wilds.traits[usize::from(member.species)].storey != Storey::Ground;
        self.taken = self
            .living
            .iter()
            .filter(is_woody)
            .fold(0, |taken, member| taken | 1 << member.build.site);
    }

    /// This year's veteran, if one is alive. Nothing holds it back, so its size follows from its age.
    fn veteran(&self, wilds: &Wilds) -> Option<Member> {
        let line = self.plot.veteran?;
        let (species, age) = (
            &wilds.species[usize::from(line.species)],
            (self.year - line.born).rem_euclid(line.cycle),
        );
        let born = self.year - age;
        let genes = Genes::wild(species, &self.plot.site, self.plot.dice.key(born as u64));
        let member = Member {
            born,
            genes,
            species: line.species,
            offset: line.offset,
            serial: VETERAN,
            light: 255,
            ..Member::default()
        };
        let mut member = member.settled(wilds, &self.plot, line.ground_fit);
        size_veteran(&mut member, wilds, age as f32);
        (age < line.cycle - VACANT_YEARS).then_some(member)
    }

    /// One year: the plants shade one another, grow and die, and then wild seed falls.
    pub fn step(&mut self, wilds: &Wilds) {
        self.year += 1;
        let (year, dice) = (self.year, self.plot.dice.key(self.year as u64));
        if self
            .dead
            .first()
            .is_some_and(|oldest| year - oldest.died >= DEAD_YEARS)
        {
            self.dead.retain(|dead| year - dead.died < DEAD_YEARS);
        }
        let is_struck = year == self.coming.year;
        if is_struck {
            self.disturb(wilds, dice);
        }
        self.grow(wilds, dice);
        if self
            .plot
            .veteran
            .is_some_and(|line| (year - line.born) % line.cycle == 0)
        {
            self.living.extend(self.veteran(wilds));
            self.mark_sites(wilds);
        }
        if is_struck {
            self.floor_light = 1.0;
        } else if let Some(last) = self.plot.claims.last() {
            let total = last.up_to;
            (0..WILD_SEEDS).for_each(|seed| self.wild_seed(wilds, dice.key(seed), total));
        }
    }

    fn grow(&mut self, wilds: &Wilds, dice: Dice) {
        let (year, cover) = (self.year, 1.0 - self.floor_light);
        // The neighbours are never read: their shade is judged from the site and the stand's age.
        let beside =
            0.22 * self.plot.wooded * smoothstep(5.0, 50.0, (year - self.disturbed) as f32);
        let rounding = (f32::from(dice.0 as u8) + 0.5) / 256.0;
        let (mut light, mut first_dead, mut is_sorted, mut last_height) =
            (1.0, usize::MAX, true, u16::MAX);
        for (block, members) in self.living.chunks_mut(4).enumerate() {
            let four = Four::of(members, &wilds.traits);
            let passes = four.passes();
            let under = [
                passes.x,
                passes.x * passes.y,
                passes.x * passes.y * passes.z,
            ];
            let at_top = Vec4::new(1.0, under[0], under[1], under[2]) * light;
            light = at_top[members.len() - 1] * passes[members.len() - 1];
            let at_top =
                at_top * (1.0 - beside * (1.0 - four.heights_m() * (1.0 / 16.0)).max(Vec4::ZERO));
            let outcome = four.live(year, at_top * (0.7 + 0.3 * passes), cover, rounding);
            let rolls = dice.key(WILD_SEEDS + block as u64).0;
            let most = Vec4::splat(65_535.0);
            let (heights, diameters) = (
                whole(outcome.height.min(most)),
                whole(outcome.diameter.min(most)),
            );
            let (hazards, lights) = (
                whole(outcome.hazard * 65_536.0),
                whole(at_top * 254.0 + 1.0),
            );
            for (lane, member) in members.iter_mut().enumerate() {
                let mut dies = ((rolls >> (16 * lane)) as u16 as u32) < hazards[lane];
                (member.height, member.diameter) = (heights[lane] as u16, diameters[lane] as u16);
                if member.serial == VETERAN {
                    size_veteran(member, wilds, (year - member.born) as f32);
                    dies = year - member.born
                        >= wilds.traits[usize::from(member.species)].lifespan as i32;
                }
                // No light marks the dead, until they are taken out.
                member.light = if dies { 0 } else { lights[lane] as u8 };
                first_dead = first_dead.min(if dies { block * 4 + lane } else { usize::MAX });
                is_sorted &= member.height <= std::mem::replace(&mut last_height, member.height);
            }
        }
        self.floor_light = light * (1.0 - beside);
        if first_dead != usize::MAX {
            let mut living = std::mem::take(&mut self.living);
            living
                .extract_if(first_dead.., |member| member.light == 0)
                .for_each(|member| self.bury(wilds, member, false));
            self.living = living;
            self.mark_sites(wilds);
        }
        // The order hardly changes from year to year.
        for index in (1..self.living.len()).filter(|_| !is_sorted) {
            let mut place = index;
            while place > 0 && self.living[place - 1].height < self.living[place].height {
                self.living.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// Leaves only so many snags and logs, the newest.
    pub(super) fn rot_down_to(&mut self, most: usize) {
        self.dead.drain(..self.dead.len().saturating_sub(most));
    }

    fn bury(&mut self, wilds: &Wilds, member: Member, is_felled: bool) {
        if member.height_m() > DEAD_M {
            let standing = wilds.species[usize::from(member.species)]
                .life
                .snag_years
                .min(DEAD_YEARS as f32 / 2.0);
            let standing =
                standing * Dice(member.id(self.plot.index)).unit(0).powi(2) * f32::from(!is_felled);
            self.rot_down_to(MAX_DEAD - 1);
            self.dead.push(Dead {
                member,
                died: self.year,
                falls: self.year + standing as i32,
            });
        }
    }

    /// All die but a veteran and what was sown. A lineage comes up again from seed in the soil.
    fn disturb(&mut self, wilds: &Wilds, dice: Dice) {
        let (is_storm, mut bank) = (self.coming.is_storm, Vec::new());
        (self.disturbed, self.coming) = (self.year, self.plot.schedule.next(wilds, self.year));
        for member in std::mem::take(&mut self.living) {
            if member.serial == VETERAN || member.generation == 1 {
                self.living.push(member);
                continue;
            }
            if member.generation > 0 && bank.len() < SEED_BANK {
                bank.push(
                    self.seedling_of(
                        wilds,
                        &member,
                        member
                            .genes
                            .child(member.genes, dice.key(100 + bank.len() as u64)),
                    ),
                );
            }
            self.bury(wilds, member, is_storm);
        }
        for (serial, seedling) in (VETERAN + 1..).zip(bank) {
            // It is a year old once this step is over.
            self.living.push(self.settle(
                wilds,
                Member {
                    serial,
                    born: self.year - 1,
                    ..seedling
                },
            ));
        }
        if self.living.iter().any(|member| member.generation > 0) {
            self.mark_touched();
        }
        self.mark_sites(wilds);
    }

    /// A child of one of this patch's plants, where its parent stands.
    pub(super) fn seedling_of(&self, wilds: &Wilds, parent: &Member, genes: Genes) -> Member {
        let member = Member {
            genes,
            parent: parent.id(self.index()),
            generation: parent.generation.saturating_add(1),
            ..*parent
        };
        self.sprouted(wilds, member)
    }

    /// As it is when it comes up this year.
    pub(super) fn sprouted(&self, wilds: &Wilds, mut member: Member) -> Member {
        let traits = &wilds.traits[usize::from(member.species)];
        // What is full-grown within a year is so by its first summer.
        let height_m = if traits.mature_years <= 1.0 {
            traits.height_m * 0.8
        } else {
            (traits.height_m * 0.25).min(0.15)
        };
        member.set_size(
            height_m.max(0.01),
            traits.diameter_m * 0.3 * height_m / traits.height_m,
        );
        Member {
            born: self.year,
            light: byte(self.floor_light),
            ..member
        }
    }

    #[inline]
    fn wild_seed(&mut self, wilds: &Wilds, dice: Dice, total: f32) {
        let site = (((dice.0 & 0xffff) * SITES as u64) >> 16) as usize;
        if self.taken >> site & 1 == 1 {
            return;
        }
        let [lot, luck] =
            [16, 40].map(|shift| (dice.0 >> shift & 0xff_ffff) as f32 / 0x100_0000 as f32);
        let Some(claim) = self
            .plot
            .claims
            .iter()
            .find(|claim| claim.up_to > lot * total)
        else {
            return;
        };
        let species = usize::from(claim.species);
        if claim.sites >> site & 1 == 0
            || self.floor_light < least_light(wilds.traits[species].tolerance)
        {
            return;
        }
        let genes = Genes::wild(&wilds.species[species], &self.plot.site, dice);
        let member = Member {
            genes,
            species: claim.species,
            offset: self.plot.offsets[site],
            serial: site as u8,
            ..Member::default()
        };
        let member = self
            .sprouted(wilds, member)
            .settled(wilds, &self.plot, claim.ground_fit);
        if luck
            < member.rooting(
                self.floor_light,
                genes.get(Gene::SeedSize) * f32::from(wilds.selection),
            )
        {
            self.living.push(member);
            self.taken |= 1 << site;
        }
    }

    /// A serial that no plant born here this year has, apart from those of the sites.
    pub(super) fn free_serial(&self) -> Option<u8> {
        let used = self
            .living
            .iter()
            .filter(|member| member.born == self.year)
            .map(|member| member.serial);
        used.max()
            .unwrap_or(0)
            .max(VETERAN + SEED_BANK as u8)
            .checked_add(1)
    }

    /// Removes the living and the dead for which `is_cleared` holds, and returns how many were alive.
    pub(super) fn clear(
        &mut self,
        wilds: &Wilds,
        is_cleared: impl Fn(glam::DVec2) -> bool,
    ) -> usize {
        let plot = self.plot.clone();
        self.dead
            .retain(|dead| !is_cleared(plot.position(dead.member.offset)));
        self.remove_living(wilds, |member| is_cleared(plot.position(member.offset)))
            .len()
    }

    fn remove_living(
        &mut self,
        wilds: &Wilds,
        is_removed: impl Fn(&Member) -> bool,
    ) -> Vec<Member> {
        let removed: Vec<_> = self
            .living
            .extract_if(.., |member| is_removed(member))
            .collect();
        if let Some((veteran, line)) = removed
            .iter()
            .find(|member| member.serial == VETERAN)
            .zip(self.plot.veteran)
        {
            self.felled_until = self.felled_until.max(veteran.born + line.cycle);
        }
        self.mark_touched();
        self.floor_light = self
            .living
            .iter()
            .map(|member| {
                Four::of(std::slice::from_ref(member), &wilds.traits)
                    .passes()
                    .x
            })
            .product();
        self.mark_sites(wilds);
        removed
    }

    /// Fells a living plant, which lies where it stood if it is tall, or carts off a dead one. What shares its spot
    /// stays.
    pub(super) fn fell(&mut self, wilds: &Wilds, plant: &Plant) -> bool {
        let index = self.index();
        let is_it = |member: &Member| member.id(index) == plant.id;
        if plant.stage != Stage::Living {
            let Some(place) = self.dead.iter().position(|dead| is_it(&dead.member)) else {
                return false;
            };
            self.dead.remove(place);
            self.mark_touched();
            return true;
        }
        let is_there = self.living.iter().any(is_it);
        if is_there {
            for member in self.remove_living(wilds, is_it) {
                self.bury(wilds, member, true);
            }
        }
        is_there
    }

    /// Reads what shedding seed will need, so that the waits for many patches' memory overlap.
    #[inline]
    pub(super) fn fetch_living(&self) {
        let members = self.living.iter().fold(0, |sum, member| sum ^ member.born);
        std::hint::black_box((members, self.plot.dice, self.plot.index));
    }

    /// The same for a step.
    #[inline]
    pub(super) fn fetch(&self) {
        self.fetch_living();
        let (oldest, claim) = (self.dead.first(), self.plot.claims.last());
        std::hint::black_box((
            oldest.map(|dead| dead.died),
            self.plot.offsets[0],
            claim.map(|claim| claim.sites),
        ));
    }

    pub(super) fn mark_touched(&mut self) {
        self.felled_until = self.felled_until.max(self.year + 1);
    }

    /// Whether a disturbance has left nothing that the wild patch would not have, and its dead have rotted.
    pub(super) fn has_turned_wild(&self) -> bool {
        self.year == self.disturbed + DEAD_YEARS && self.disturbed >= self.felled_until
    }

    pub(super) fn plant(&self, member: &Member, stage: Stage) -> Plant {
        Plant {
            id: member.id(self.index()),
            species: member.species.into(),
            at: self.plot.position(member.offset),
            stage,
            age: (self.year - member.born) as f32,
            height_m: member.height_m(),
            diameter_m: member.diameter_m(),
            generation: member.generation,
            parent: (member.parent > 0).then_some(member.parent),
            genes: member.genes,
            crowding: smoothstep(0.3, 0.85, self.plot.wooded),
            light: [self.floor_light, f32::from(member.light) / 255.0],
            fit: member.fit(),
            ease: member.ease(),
        }
    }

    /// The living, the tallest first.
    pub fn plants(&self) -> impl Iterator<Item = Plant> {
        self.living
            .iter()
            .map(|member| self.plant(member, Stage::Living))
    }

    /// The plant with this id, living or dead.
    pub fn find(&self, id: u64) -> Option<Plant> {
        let index = self.index();
        let living = self.living.iter().find(|member| member.id(index) == id);
        living
            .map(|member| self.plant(member, Stage::Living))
            .or_else(|| self.snags_and_logs().find(|plant| plant.id == id))
    }

    pub fn snags_and_logs(&self) -> impl Iterator<Item = Plant> {
        self.dead.iter().map(|dead| {
            self.plant(
                &dead.member,
                if self.year < dead.falls {
                    Stage::Snag
                } else {
                    Stage::Log
                },
            )
        })
    }
}

fn size_veteran(member: &mut Member, wilds: &Wilds, age: f32) {
    let (species, traits) = (
        &wilds.species[usize::from(member.species)],
        &wilds.traits[usize::from(member.species)],
    );
    let stature = member.stature() * 1.12;
    let girth = (age / traits.mature_years).min((age / traits.mature_years).sqrt() * 1.1);
    member.set_size(
        traits.height_m * species.growth(age) * stature,
        traits.diameter_m * girth,
    );
}

/// The whole parts of numbers from 0 to about a million. Unlike a cast, this works on four at once.
#[inline(always)]
fn whole(numbers: Vec4) -> [u32; 4] {
    const SHIFT: f32 = 8_388_608.0;
    let shifted: UVec4 = bytemuck::cast((numbers - 0.5 + SHIFT).max(Vec4::splat(SHIFT)));
    (shifted - SHIFT.to_bits()).to_array()
}
