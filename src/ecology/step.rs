//! The one step that every patch takes each year, and the replay of a wild patch by it.
//!
//! This is the game's hottest code. Where several lots are needed, they are cut from one roll.

use super::calamities::Cause;
use super::disturbance::DEAD_YEARS;
use super::growth::{LANES, PlantBatch};
use super::member::{DIAMETER_STEP_M, Member, SEED_BANK, VETERAN_SERIAL};
use super::patch::{BURN_YEAR, Death, Patch};
use super::plot::{Plot, SQUARES};
use super::veteran;
use super::wilds::Wilds;
use crate::curve::ramp;
use crate::dice::Dice;
use crate::land::scar::ScarKind;
use glam::{IVec2, UVec4, Vec4};
use std::sync::Arc;

/// The first keys of the year's dice: for the batches' rolls for death, and for the seed bank's
/// seedlings.
const MORTALITY_DICE: u64 = 3;
const SEED_BANK_DICE: u64 = 100;

/// The share of light that a closed stand next door takes from a seedling.
const NEIGHBOUR_SHADE: f32 = 0.22;
/// The ages between which that stand closes.
const CANOPY_CLOSURE_YEARS: [f32; 2] = [5.0, 50.0];
/// A plant of this height is clear of its shade.
const NEIGHBOUR_SHADE_HEIGHT_M: f32 = 16.0;
/// A crown grows by a blend of the light above it and the light below it.
const WEIGHT_OF_LIGHT_ABOVE: f32 = 0.7;
const WEIGHT_OF_LIGHT_BELOW: f32 = 0.3;

/// The chance that rot and lianas kill a tree in a year, for each metre of its diameter, where pests
/// are at their worst. What the player has sown is kept clear of them.
const BLIGHT_DEATHS: f32 = 0.06;

/// The light that marks a plant as dead, until it is taken out. The living have at least 1.
const DEAD_MARK: u8 = 0;
const LIVING_LIGHT_STEPS: f32 = 254.0;
/// Each lane's lot for death has this many bits of the batch's roll, and so this many values.
const LOT_BITS: usize = 16;
const LOTS: f32 = 65_536.0;

impl Patch {
    /// A pure function of seed, species, place and year. Without `all_dead`, it may lack the snags
    /// and logs that the last disturbance left, and is quicker.
    pub fn wild(wilds: &Wilds, index: IVec2, year: i32, all_dead: bool) -> Self {
        let plot = Arc::new(Plot::new(wilds, index));
        if !plot.is_barren() {
            return Self::replayed(wilds, plot, year, all_dead, 0.0);
        }
        let has_snags = plot.scar == Some(ScarKind::Burn)
            && (BURN_YEAR..BURN_YEAR + DEAD_YEARS).contains(&year);
        let mut patch = match has_snags {
            true => Self::replayed(wilds, plot, BURN_YEAR, false, 1.0).burnt_down(wilds),
            false => Self::on(wilds, plot, year - 1),
        };
        while patch.year < year {
            patch.step(wilds);
        }
        patch
    }

    /// With its soil gone, and its trees left standing dead.
    fn burnt_down(mut self, wilds: &Wilds) -> Self {
        self.dead.clear();
        // Every other one has burnt away.
        for member in std::mem::take(&mut self.living)
            .into_iter()
            .skip(1)
            .step_by(2)
        {
            self.add_dead(wilds, member, Death::Charred);
        }
        self.healing = 0.0;
        self.update_occupied(wilds);
        self
    }

    /// From its last disturbance, with some `healing` all the while.
    fn replayed(wilds: &Wilds, plot: Arc<Plot>, year: i32, all_dead: bool, healing: f32) -> Self {
        let last_before = |year| plot.schedule.last(&wilds.land, wilds.ages, year).year;
        // Where nothing can grow there is no past to replay, but the shade from beside it is worked
        // out by a step.
        let start = if plot.unweeded == 0 && plot.veterans.is_none() {
            year - 1
        } else if all_dead {
            last_before(year - DEAD_YEARS)
        } else {
            last_before(year)
        };
        let mut patch = Self::on(wilds, plot, start);
        patch.healing = healing;
        if !patch.spell.seed_rain.is_empty() {
            patch.living.reserve(SQUARES + 1);
        }
        patch.add_veteran(wilds);
        while patch.year < year {
            if patch.is_lifeless() {
                patch.year = year.min(patch.spell.ends).min(patch.next_disturbance.year) - 1;
            }
            patch.step(wilds);
        }
        patch
    }

    /// Whether nothing can happen until the next spell.
    #[inline]
    fn is_lifeless(&self) -> bool {
        self.living.is_empty()
            && self.dead.is_empty()
            && self.spell.seed_rain.is_empty()
            && self.plot.veterans.is_none()
    }

    /// One year: the plants shade one another, grow and die, and then wild seed falls.
    pub fn step(&mut self, wilds: &Wilds) {
        self.step_keeping(wilds, |_| true);
    }

    /// The same, but after a disturbance only the plants that `is_kept` picks come up again.
    pub(super) fn step_keeping(&mut self, wilds: &Wilds, is_kept: impl Fn(&Member) -> bool) {
        self.year += 1;
        if self.year == self.spell.ends {
            self.begin_spell(wilds);
        }
        let dice = self.plot.dice.key(self.year as u64);
        self.rot();
        let is_disturbed = self.year == self.next_disturbance.year;
        if is_disturbed {
            self.disturb(wilds, dice, &is_kept);
        }
        self.grow(wilds, dice);
        if self.is_veteran_due() {
            self.add_veteran(wilds);
        }
        if is_disturbed {
            self.floor_light = 1.0;
        } else {
            self.take_wild_seed(wilds, dice);
        }
    }

    #[inline]
    fn rot(&mut self) {
        let year = self.year;
        if self
            .dead
            .first()
            .is_some_and(|oldest| year - oldest.died >= DEAD_YEARS)
        {
            self.dead.retain(|dead| year - dead.died < DEAD_YEARS);
        }
    }

    #[inline]
    fn is_veteran_due(&self) -> bool {
        self.plot
            .veterans
            .is_some_and(|line| (self.year - line.born) % line.cycle_years == 0)
    }

    /// Adds this year's veteran, if one is alive.
    fn add_veteran(&mut self, wilds: &Wilds) {
        self.living
            .extend(veteran::alive_in(wilds, &self.plot, self.year));
        self.update_occupied(wilds);
    }

    /// From the tallest plant down, each takes its share of the light, and grows or dies.
    fn grow(&mut self, wilds: &Wilds, dice: Dice) {
        let year = self.year;
        let cover = 1.0 - self.floor_light;
        // The neighbours are never read: their shade is judged from the site and the stand's age.
        let closure = ramp(CANOPY_CLOSURE_YEARS, (year - self.disturbed) as f32);
        let neighbour_shade = NEIGHBOUR_SHADE * self.spell.wooded * closure * self.soil();
        let blight = BLIGHT_DEATHS * self.spell.pests;
        let rounding = (f32::from(dice.0 as u8) + 0.5) / 256.0;
        let largest = Vec4::splat(f32::from(u16::MAX));

        let mut light = 1.0f32;
        let mut first_dead = usize::MAX;
        let mut is_sorted = true;
        let mut last_height = u16::MAX;
        for (number, members) in self.living.chunks_mut(LANES).enumerate() {
            let batch = PlantBatch::of(members, &wilds.traits);
            let transmittance = batch.transmittance(self.spell.shading);
            let from_above = past_the_taller(transmittance) * light;
            let shortest = members.len() - 1;
            light = from_above[shortest] * transmittance[shortest];
            let at_top = from_above * past_the_neighbours(neighbour_shade, batch.heights_m());
            let in_crown = at_top * (WEIGHT_OF_LIGHT_ABOVE + WEIGHT_OF_LIGHT_BELOW * transmittance);
            let outcome = batch.grow(year, in_crown, cover, rounding);

            let lots = dice.key(MORTALITY_DICE + number as u64).0;
            let heights = whole_parts(outcome.height.min(largest));
            let diameters = whole_parts(outcome.diameter.min(largest));
            let fatal_lots = whole_parts(outcome.mortality * LOTS);
            let blighted_lots = whole_parts(outcome.diameter * (blight * DIAMETER_STEP_M * LOTS));
            let lights = whole_parts(at_top * LIVING_LIGHT_STEPS + 1.0);
            for (lane, member) in members.iter_mut().enumerate() {
                let lot = (lots >> (LOT_BITS * lane)) as u16;
                let blighted = blighted_lots[lane] * u32::from(!member.is_sown());
                let mut dies = u32::from(lot) < fatal_lots[lane] + blighted;
                member.height = heights[lane] as u16;
                member.diameter = diameters[lane] as u16;
                if member.is_veteran() {
                    let age = year - member.born;
                    veteran::size_for_age(member, wilds, age as f32);
                    dies = age >= member.traits_in(wilds).lifespan as i32;
                }
                // Death is hard to predict, so these are written to need no branch.
                member.light = if dies { DEAD_MARK } else { lights[lane] as u8 };
                first_dead = first_dead.min(if dies {
                    number * LANES + lane
                } else {
                    usize::MAX
                });
                is_sorted &= member.height <= last_height;
                last_height = member.height;
            }
        }
        self.floor_light = light * (1.0 - neighbour_shade);
        if first_dead != usize::MAX {
            self.take_out_dead(wilds, first_dead);
        }
        if !is_sorted {
            sort_tallest_first(&mut self.living);
        }
    }

    /// Takes those that are marked as dead, from `first` on, out of the living.
    #[inline]
    fn take_out_dead(&mut self, wilds: &Wilds, first: usize) {
        let mut living = std::mem::take(&mut self.living);
        for member in living.extract_if(first.., |member| member.light == DEAD_MARK) {
            self.add_dead(wilds, member, Death::Standing);
        }
        self.living = living;
        self.update_occupied(wilds);
    }

    /// All die but a veteran and what was sown. A lineage comes up again from seed in the soil.
    fn disturb(&mut self, wilds: &Wilds, dice: Dice, is_kept: &dyn Fn(&Member) -> bool) {
        let death = if self.next_disturbance.cause == Cause::Storm {
            Death::Fallen
        } else {
            Death::Standing
        };
        self.disturbed = self.year;
        self.was_burnt = self.next_disturbance.cause == Cause::Fire;
        self.next_disturbance = self.plot.schedule.next(&wilds.land, wilds.ages, self.year);
        let mut seed_bank = Vec::new();
        for member in std::mem::take(&mut self.living) {
            if member.is_veteran() || member.is_sown() {
                self.living.push(member);
                continue;
            }
            if member.is_of_lineage() && seed_bank.len() < SEED_BANK && is_kept(&member) {
                let dice = dice.key(SEED_BANK_DICE + seed_bank.len() as u64);
                seed_bank.push(self.selfed_seedling(wilds, &member, dice));
            }
            self.add_dead(wilds, member, death);
        }
        for (serial, seedling) in (VETERAN_SERIAL + 1..).zip(seed_bank) {
            // It is a year old once this step is over.
            let seedling = Member {
                serial,
                born: self.year - 1,
                ..seedling
            };
            self.living.push(self.with_phenotype(wilds, seedling));
        }
        if self.living.iter().any(Member::is_of_lineage) {
            self.mark_touched();
        }
        self.update_occupied(wilds);
    }

    /// A child of one of this patch's plants alone, where its parent stands.
    fn selfed_seedling(&self, wilds: &Wilds, parent: &Member, dice: Dice) -> Member {
        let suited = wilds.loci(parent.species.into());
        let member = Member {
            parent: parent.id(self.index()),
            generation: parent.generation.saturating_add(1),
            ..parent.with_genome(parent.genome().child(parent.genome(), suited, dice))
        };
        self.sprouted(wilds, member)
    }
}

/// For each plant of a batch, the share of the light that gets past those before it.
#[inline(always)]
fn past_the_taller(transmittance: Vec4) -> Vec4 {
    let past_one = transmittance.x;
    let past_two = past_one * transmittance.y;
    let past_three = past_two * transmittance.z;
    Vec4::new(1.0, past_one, past_two, past_three)
}

/// The share of the light that the stand next door leaves to plants of these heights.
#[inline(always)]
fn past_the_neighbours(neighbour_shade: f32, heights_m: Vec4) -> Vec4 {
    let overtopped = (1.0 - heights_m * (1.0 / NEIGHBOUR_SHADE_HEIGHT_M)).max(Vec4::ZERO);
    1.0 - neighbour_shade * overtopped
}

/// An insertion sort, since the order hardly changes from year to year.
#[inline]
fn sort_tallest_first(members: &mut [Member]) {
    for index in 1..members.len() {
        let mut place = index;
        while place > 0 && members[place - 1].height < members[place].height {
            members.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// The whole parts of numbers from 0 to about a million. Unlike a cast, this works on four at once.
#[inline(always)]
fn whole_parts(numbers: Vec4) -> [u32; LANES] {
    /// From 2^23 on, a float has no fraction, and its lowest bits count whole numbers.
    const SHIFT: f32 = 8_388_608.0;

    let shifted: UVec4 = bytemuck::cast((numbers - 0.5 + SHIFT).max(Vec4::splat(SHIFT)));
    (shifted - SHIFT.to_bits()).to_array()
}
