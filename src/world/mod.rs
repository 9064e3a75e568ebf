//! The one owner of what is true: the land, its species and their ranges, the tended plants and
//! the calendar.
//!
//! A [`World`] can be read by anyone, and changes only through its named actions. The command
//! line, the player's tools and the tests all call the same ones. An action that changes plants or
//! species returns what it [`Touched`], and caches invalidate from that alone. The calendar is in
//! no cache, so the actions that only move it return nothing.
//!
//! A clone shares all that is large, and an action copies only what it changes. So a worker can
//! save or grow a clone while play goes on.

mod animals;
mod planting;
mod time;
mod touched;

use crate::dice::Dice;
use crate::ecology::ranges::Range;
use crate::ecology::{Tended, Wilds};
use crate::land::calendar::Calendar;
use crate::land::{Land, Seed, Site};
use glam::DVec2;
use std::sync::Arc;
pub use time::NextYear;
pub use touched::Touched;

#[derive(Clone)]
pub struct World {
    seed: Seed,
    wilds: Arc<Wilds>,
    tended: Arc<Tended>,
    calendar: Calendar,
    /// Counts the changes to `tended`, so that a [`NextYear`] that has missed one is known.
    revision: u64,
}

impl World {
    /// Wholly wild, on a summer morning in its first year.
    pub fn new(seed: Seed, mut wilds: Arc<Wilds>) -> Self {
        if wilds.ranges.now.year > 0 {
            Arc::make_mut(&mut wilds).ranges = Arc::new(wilds.ranges.at_first());
        }
        Self::from_parts(seed, wilds, Tended::new(0), Calendar::default())
    }

    /// `calendar` must be in the year of `tended`, and the ranges in its decade.
    pub fn from_parts(
        seed: Seed,
        wilds: Arc<Wilds>,
        mut tended: Tended,
        calendar: Calendar,
    ) -> Self {
        // Nothing is cached from a new world, so nothing need hear how its land was made.
        tended.take_touched();
        Self {
            seed,
            wilds,
            tended: Arc::new(tended),
            calendar,
            revision: 0,
        }
    }

    /// As it would be now, had the player tended nothing.
    #[must_use]
    pub fn untouched(&self) -> Self {
        Self::from_parts(
            self.seed.clone(),
            self.wilds.clone(),
            Tended::new(self.year()),
            self.calendar,
        )
    }

    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.wilds.land
    }

    /// The land with its species, from which any wild plant can be worked out.
    pub fn wilds(&self) -> &Arc<Wilds> {
        &self.wilds
    }

    pub fn tended(&self) -> &Arc<Tended> {
        &self.tended
    }

    /// It grows whenever tended land changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// The year that the plants are in.
    pub fn year(&self) -> i32 {
        self.tended.year
    }

    /// What a place offers a plant this year.
    pub fn site(&self, at: DVec2) -> Site {
        self.wilds.site(at, self.year())
    }

    /// Whether any plant of a species lives in it, wild or tended.
    pub fn grows(&self, species: usize) -> bool {
        let mut ranges = self.wilds.ranges.now.ranges.iter();
        let mut tended = self.tended.patches().flat_map(|patch| &patch.living);
        ranges.any(|range| usize::from(range.population.species) == species && !range.is_empty())
            || tended.any(|member| usize::from(member.species) == species)
    }

    /// Of a lineage that has gone wild, by its number.
    pub fn wild_range_of(&self, lineage: usize) -> Option<&Range> {
        let ranges = &self.wilds.ranges;
        let own = ranges
            .now
            .lineages()
            .find(|range| range.population.lineage_number() == Some(lineage));
        own.filter(|range| ranges.stories.contains_key(&range.population))
    }

    /// How much ground it holds there.
    pub fn wild_area_km2(&self, lineage: usize) -> f32 {
        let extent = |range| self.wilds.extent(&self.wilds.ranges.now, range);
        self.wild_range_of(lineage)
            .map_or(0.0, |range| extent(range).area_km2)
    }

    /// Of the ranges as they are now.
    pub fn ranges_hash(&self) -> u64 {
        let mut hash = Dice(0);
        for range in &self.wilds.ranges.now.ranges {
            for (number, deme) in range.demes() {
                let genes = deme.genes.0.map(i8::cast_unsigned);
                hash = hash.key(number as u64).bytes(&deme.stocking).bytes(&genes);
            }
            hash = hash.bytes(range.all_frequencies());
        }
        hash.0
    }

    /// Adds every tended plant, living or dead, to a hash.
    pub fn hash_plants(&self, mut hash: Dice) -> Dice {
        for patch in self.tended.patches() {
            for plant in patch.plants().chain(patch.snags_and_logs()) {
                let height = u64::from(plant.height_m.to_bits());
                let diameter = u64::from(plant.diameter_m.to_bits());
                let genes = u64::from_le_bytes(plant.genes.0.map(|gene| gene as u8));
                hash = hash
                    .key(plant.id)
                    .key(height << 32 | diameter)
                    .key(plant.parent.unwrap_or(0))
                    .key(genes)
                    .bytes(self.wilds.species[plant.species].id.as_bytes());
                if !plant.alleles.is_plain() {
                    hash = hash.bytes(bytemuck::cast_slice(&plant.alleles.to_bits()));
                }
            }
        }
        hash
    }
}
