//! A patch: its living and dead plants, and the upkeep of those two lists. `step.rs` has its year.

use super::calamities::Cause;
use super::disturbance::{DEAD_YEARS, Disturbance};
use super::member::{FIRST_FREE_SERIAL, Member};
use super::neighbourhood::Neighbourhood;
use super::niche;
use super::plant::Plant;
use super::plot::{Microsites, Plot};
use super::soil;
use super::spell::Spell;
use super::wilds::Wilds;
use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::curve::{between, byte, ramp};
use crate::dice::Dice;
use crate::land::Site;
use crate::land::scar::ScarKind;
use glam::IVec2;
use std::sync::Arc;

/// A plant must be taller than this to be left as a snag or a log.
const DEAD_WOOD_HEIGHT_M: f32 = 7.0;
/// A patch keeps no more snags and logs than this, however fast its trees grow and die.
const MAX_DEAD: usize = 32;
/// The woodedness over which trees go from the form of the open to that of a stand.
const CROWDING_BY_WOODED: [f32; 2] = [0.3, 0.85];

/// The year of the fire that has left a world with its burn.
pub(super) const BURN_YEAR: i32 = -1;

/// A snag or a log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dead {
    pub member: Member,
    pub died: i32,
    /// The year in which it falls.
    pub falls: i32,
}

/// What a tree does as it dies.
#[derive(Clone, Copy)]
pub(super) enum Death {
    Standing,
    Fallen,
    /// It stands for as long as dead wood lasts, or nearly.
    Charred,
}

#[derive(Clone)]
pub struct Patch {
    pub(super) plot: Arc<Plot>,
    pub(super) spell: Arc<Spell>,
    pub year: i32,
    /// The tallest first.
    pub living: Vec<Member>,
    /// In the order of their deaths.
    pub dead: Vec<Dead>,
    /// What reached the ground last year.
    pub floor_light: f32,
    /// A disturbance before this year leaves the patch unlike the wild one: it is touched later, or
    /// lacks a felled veteran.
    pub felled_until: i32,
    /// In a scar, the share of its lost soil that it has got back.
    pub healing: f32,
    /// The year of the last disturbance.
    pub(super) disturbed: i32,
    /// Whether that was a fire.
    pub(super) was_burnt: bool,
    pub(super) next_disturbance: Disturbance,
    /// Those that hold a tree or a shrub.
    occupied: Microsites,
}

impl Patch {
    /// A patch with nothing on it.
    pub fn bare(wilds: &Wilds, index: IVec2, year: i32) -> Self {
        Self::on(wilds, Arc::new(Plot::new(wilds, index)), year)
    }

    /// The same, on a plot that is given.
    pub(super) fn on(wilds: &Wilds, plot: Arc<Plot>, year: i32) -> Self {
        let last = plot.schedule.last(&wilds.land, wilds.ages, year);
        let next_disturbance = plot.schedule.next(&wilds.land, wilds.ages, year);
        Self {
            spell: Arc::new(Spell::new(wilds, &plot, year)),
            plot,
            year,
            living: Vec::new(),
            dead: Vec::new(),
            floor_light: 1.0,
            felled_until: 0,
            healing: 0.0,
            disturbed: last.year,
            was_burnt: last.cause == Cause::Fire,
            next_disturbance,
            occupied: 0,
        }
    }

    /// Puts stored plants back on a bare patch.
    pub fn restore(&mut self, wilds: &Wilds, living: impl IntoIterator<Item = Member>) {
        self.living = living
            .into_iter()
            .map(|member| self.with_phenotype(wilds, member))
            .collect();
        self.update_occupied(wilds);
    }

    pub fn index(&self) -> IVec2 {
        self.plot.index
    }

    /// The site at its middle, which all its plants share, in this year's climate.
    pub fn site(&self) -> &Site {
        &self.spell.site
    }

    /// The wild populations around it this year.
    pub fn neighbourhood<'a>(&self, wilds: &'a Wilds) -> Neighbourhood<'a> {
        wilds.neighbourhood_by(self.plot.reading, self.year - self.plot.lag_years())
    }

    /// Takes up the climate and the seed rain of this year.
    pub(super) fn begin_spell(&mut self, wilds: &Wilds) {
        let last = std::mem::replace(
            &mut self.spell,
            Arc::new(Spell::new(wilds, &self.plot, self.year)),
        );
        if (last.site.temperature, last.site.rain_mm)
            != (self.site().temperature, self.site().rain_mm)
        {
            self.renew_phenotypes(wilds);
        }
    }

    /// For when its climate or its soil has changed.
    pub(super) fn renew_phenotypes(&mut self, wilds: &Wilds) {
        for place in 0..self.living.len() {
            self.living[place] = self.with_phenotype(wilds, self.living[place]);
        }
    }

    /// Whether it lies in the burn. Its snags are then seen from as far as trees are.
    pub fn is_burnt_out(&self) -> bool {
        self.plot.scar == Some(ScarKind::Burn) && self.plot.is_barren()
    }

    /// 1, but in a scar.
    #[inline]
    pub(super) fn soil(&self) -> f32 {
        soil::left(self.plot.severity, self.healing)
    }

    /// How well a species roots in that.
    #[inline]
    pub(super) fn soil_fit(&self, species: &Species) -> f32 {
        self.plot
            .scar
            .map_or(1.0, |scar| soil::fit(species, scar, self.soil()))
    }

    /// The living, the tallest first.
    pub fn plants(&self) -> impl Iterator<Item = Plant> {
        self.living
            .iter()
            .map(|member| self.plant(member, Stage::Living))
    }

    pub fn snags_and_logs(&self) -> impl Iterator<Item = Plant> {
        self.dead.iter().map(|dead| {
            let stage = if self.year < dead.falls {
                Stage::Snag
            } else {
                Stage::Log
            };
            Plant {
                is_charred: (self.was_burnt && dead.died <= self.disturbed)
                    || (self.is_burnt_out() && dead.died == BURN_YEAR),
                is_uprooted: stage == Stage::Log && self.was_uprooted(dead),
                rot: ((self.year - dead.died) as f32 / DEAD_YEARS as f32).min(1.0),
                ..self.plant(&dead.member, stage)
            }
        })
    }

    /// A storm tears trees up, and one dead tree in a few falls with its roots. An axe does not.
    fn was_uprooted(&self, dead: &Dead) -> bool {
        const UPROOTED_SNAGS: f32 = 0.35;

        match dead.falls == dead.died {
            true => dead.died <= self.disturbed,
            false => Dice(dead.member.id(self.index())).unit(1) < UPROOTED_SNAGS,
        }
    }

    /// How closely its trees stand. Along water they have the light from one side.
    fn crowding(&self) -> f32 {
        const BANK_DEPTH_M: [f32; 2] = [-0.3, -1.0];
        const ON_A_BANK: [f32; 2] = [0.15, 1.0];

        ramp(CROWDING_BY_WOODED, self.plot.wooded)
            * between(ON_A_BANK, ramp(BANK_DEPTH_M, self.plot.wettest_depth()))
    }

    /// The plant with this id, living or dead.
    pub fn find(&self, id: u64) -> Option<Plant> {
        let index = self.index();
        let living = self.living.iter().find(|member| member.id(index) == id);
        living
            .map(|member| self.plant(member, Stage::Living))
            .or_else(|| self.snags_and_logs().find(|plant| plant.id == id))
    }

    pub(super) fn plant(&self, member: &Member, stage: Stage) -> Plant {
        Plant {
            id: member.id(self.index()),
            species: member.species.into(),
            at: self.plot.position(member.offset),
            stage,
            is_charred: false,
            is_uprooted: false,
            rot: 0.0,
            age: (self.year - member.born) as f32,
            height_m: member.height_m(),
            diameter_m: member.diameter_m(),
            generation: member.generation,
            parent: (member.parent > 0).then_some(member.parent),
            genes: member.genes,
            alleles: member.alleles,
            lineage: usize::from(member.lineage).checked_sub(1),
            crowding: self.crowding(),
            light: [self.floor_light, f32::from(member.light) / 255.0],
            fit: member.fit(),
            light_ratio: member.light_ratio(),
        }
    }

    /// A plant of any species, with what this patch's site makes of it.
    pub(super) fn with_phenotype(&self, wilds: &Wilds, member: Member) -> Member {
        let sources = &self.spell.seed_rain;
        let ground_fit = match sources
            .iter()
            .find(|source| source.population.species == member.species)
        {
            Some(source) => source.ground_fit,
            None => niche::ground_fit(member.species_in(wilds), &self.plot.site),
        };
        let site = match member.is_veteran() {
            true => &self.plot.site,
            false => self.site(),
        };
        let soil_fit = self.soil_fit(member.species_in(wilds));
        member.with_phenotype(wilds, &self.plot, site, ground_fit * soil_fit)
    }

    /// A plant as it is when it comes up this year.
    pub(super) fn sprouted(&self, wilds: &Wilds, mut member: Member) -> Member {
        /// Against the full-grown height. What is full-grown within a year is nearly so by its
        /// first summer.
        const ANNUAL_HEIGHT: f32 = 0.8;
        const SEEDLING_HEIGHT: f32 = 0.25;
        const TALLEST_SEEDLING_M: f32 = 0.15;
        const SHORTEST_SEEDLING_M: f32 = 0.01;
        /// Its diameter for its height, against a full-grown plant's.
        const STOUTNESS: f32 = 0.3;

        let traits = member.traits_in(wilds);
        let height_m = if traits.mature_years <= 1.0 {
            traits.height_m * ANNUAL_HEIGHT
        } else {
            (traits.height_m * SEEDLING_HEIGHT).min(TALLEST_SEEDLING_M)
        };
        let height_m = height_m * member.genome().look().effects().height;
        let diameter_m = traits.diameter_m * STOUTNESS * height_m / traits.height_m;
        member.set_size(height_m.max(SHORTEST_SEEDLING_M), diameter_m);
        Member {
            born: self.year,
            light: byte(self.floor_light),
            ..member
        }
    }

    /// A serial that no plant born here this year has, and that is not kept for a microsite, a
    /// veteran or the seed bank.
    pub(super) fn free_serial(&self) -> Option<u8> {
        self.living
            .iter()
            .filter(|member| member.born == self.year)
            .map(|member| member.serial)
            .fold(FIRST_FREE_SERIAL - 1, u8::max)
            .checked_add(1)
    }

    #[inline]
    pub(super) fn is_occupied(&self, microsite: usize) -> bool {
        self.occupied >> microsite & 1 == 1
    }

    #[inline]
    pub(super) fn occupy(&mut self, microsite: usize) {
        self.occupied |= 1 << microsite;
    }

    pub(super) fn update_occupied(&mut self, wilds: &Wilds) {
        self.occupied = self
            .living
            .iter()
            .filter(|member| !member.is_herb(wilds))
            .fold(0, |occupied, member| {
                occupied | 1 << member.phenotype.microsite
            });
    }

    /// Leaves a plant that has died as a snag or a log, if it is tall enough.
    pub(super) fn add_dead(&mut self, wilds: &Wilds, member: Member, death: Death) {
        /// A snag spends at least half of its time as a log.
        const MAX_SNAG_YEARS: f32 = DEAD_YEARS as f32 / 2.0;

        if member.height_m() <= DEAD_WOOD_HEIGHT_M {
            return;
        }
        let standing_years = match death {
            Death::Standing => {
                let longest = member.species_in(wilds).life.snag_years.min(MAX_SNAG_YEARS);
                let luck = Dice(member.id(self.index())).unit(0);
                (longest * luck.powi(2)) as i32
            }
            Death::Fallen => 0,
            Death::Charred => (DEAD_YEARS as f32 * Dice(member.id(self.index())).unit(0)) as i32,
        };
        self.rot_down_to(MAX_DEAD - 1);
        self.dead.push(Dead {
            member,
            died: self.year,
            falls: self.year + standing_years,
        });
    }

    /// Leaves only so many snags and logs, the newest.
    pub(super) fn rot_down_to(&mut self, most: usize) {
        self.dead.drain(..self.dead.len().saturating_sub(most));
    }

    /// Notes that the patch differs from the wild one this year.
    pub(super) fn mark_touched(&mut self) {
        self.felled_until = self.felled_until.max(self.year + 1);
    }

    /// Whether a disturbance has left nothing that the wild patch would not have, and its dead have
    /// rotted.
    pub(super) fn has_turned_wild(&self) -> bool {
        self.year == self.disturbed + DEAD_YEARS
            && self.disturbed >= self.felled_until
            && self.healing == 0.0
    }

    /// Reads what shedding seed will need, so that the waits for many patches' memory overlap.
    #[inline]
    pub(super) fn prefetch_for_shedding(&self) {
        let members = self.living.iter().fold(0, |sum, member| sum ^ member.born);
        std::hint::black_box((members, self.plot.dice, self.plot.index));
    }

    /// The same for a step.
    #[inline]
    pub(super) fn prefetch_for_step(&self) {
        self.prefetch_for_shedding();
        std::hint::black_box((
            self.dead.first().map(|dead| dead.died),
            self.plot.offsets[0],
            self.spell.seed_rain.last().map(|source| source.microsites),
        ));
    }
}
