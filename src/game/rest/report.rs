//! How the player's lineages and the wild plants around fared, year by year, through a rest.

use crate::ecology::{Storey, Wilds, patches_within};
use crate::game::journal::Journal;
use crate::game::lineages::Count;
use crate::world::World;
use glam::DVec2;
use std::collections::BTreeMap;

/// Wild plants are counted this far around the player.
pub const AROUND_M: f64 = 40.0;

/// One lineage or wild species through a rest.
pub struct Series {
    pub name: String,
    /// The living in each year.
    pub counts: Vec<u32>,
    /// Of a lineage, as it was at the start and at the end.
    pub ends: Option<[Count; 2]>,
}

impl Series {
    pub fn first_and_last(&self) -> (u32, u32) {
        (
            self.counts.first().copied().unwrap_or(0),
            self.counts.last().copied().unwrap_or(0),
        )
    }
}

#[derive(Default)]
pub struct Report {
    pub is_long: bool,
    pub first_year: i32,
    /// How many have been recorded.
    pub years: usize,
    /// By the lineage's number.
    pub own: BTreeMap<usize, Series>,
    /// By species: the trees and shrubs around the player.
    pub wild: BTreeMap<usize, Series>,
}

impl Report {
    /// Adds this year's counts, for a player who rests `at` a place.
    pub(crate) fn record_year(&mut self, world: &World, journal: &Journal, at: DVec2) {
        self.record_own(world.wilds(), journal);
        self.record_wild(world, at);
        self.years += 1;
    }

    fn record_own(&mut self, wilds: &Wilds, journal: &Journal) {
        for (number, lineage) in journal.lineages.iter().enumerate() {
            let Some(species) = wilds.find(&lineage.species) else {
                continue;
            };
            if lineage.count.living > 0 || self.own.contains_key(&number) {
                let series = self.own.entry(number).or_insert_with(|| Series {
                    name: journal.title(&wilds.species[species], lineage.variety),
                    counts: vec![0; self.years],
                    ends: Some([lineage.count; 2]),
                });
                series.counts.push(lineage.count.living);
                series.ends = series.ends.map(|[first, _]| [first, lineage.count]);
            }
        }
    }

    fn record_wild(&mut self, world: &World, at: DVec2) {
        let wilds = world.wilds();
        for series in self.wild.values_mut() {
            series.counts.push(0);
        }
        for index in patches_within(at, AROUND_M) {
            let patch = world.tended().patch(wilds, index);
            let around = patch
                .plants()
                .filter(|plant| plant.generation == 0 && plant.at.distance(at) < AROUND_M);
            for plant in around {
                let kind = &wilds.species[plant.species];
                if Storey::of(kind) != Storey::Ground {
                    let series = self.wild.entry(plant.species).or_insert_with(|| Series {
                        name: kind.about.name.clone(),
                        counts: vec![0; self.years + 1],
                        ends: None,
                    });
                    series.counts[self.years] += 1;
                }
            }
        }
    }
}
