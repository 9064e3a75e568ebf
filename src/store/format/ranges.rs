//! The ranges in a save: the present, the past that wild patches read, and the chronicle.

use super::tending::StoredTending;
use crate::ecology::LAST_YEAR;
use crate::ecology::ranges::chronicle::{Event, Happening};
use crate::ecology::ranges::{
    DEME_CELLS, Deme, DemeSet, Frame, History, Population, Range, Ranges, STEP_YEARS, Story,
};
use crate::genetics::Loci;
use crate::genetics::genes::{GENES, Genes};
use crate::land::Land;
use crate::land::ages::Ages;
use crate::world::World;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct StoredRanges {
    /// The year until which the climate was the land's own, unless it is steady.
    turning_since: Option<i32>,
    /// The oldest first, and the present last.
    frames: Vec<StoredFrame>,
    pub tending: StoredTending,
    /// As JSON.
    annals: String,
}

#[derive(Serialize, Deserialize)]
struct Annals {
    stories: Vec<(Population, Story)>,
    chronicle: Vec<Event>,
}

#[derive(Serialize, Deserialize)]
struct StoredFrame {
    year: i32,
    ranges: Vec<StoredRange>,
}

#[derive(Serialize, Deserialize)]
struct StoredRange {
    species: u16,
    lineage: u16,
    /// Nothing, if they are those of the frame before.
    demes: Option<StoredDemes>,
}

#[derive(Serialize, Deserialize)]
struct StoredDemes {
    /// A bit for each deme, and a word for each row.
    occupied: [u32; 32],
    /// These two have an entry for each of those.
    stocking: Vec<[u8; DEME_CELLS]>,
    genes: Vec<[i8; GENES]>,
    /// A bit for each locus that has a frequency in each deme.
    loci: u32,
    frequencies: Vec<u8>,
}

impl StoredRanges {
    pub fn of(world: &World) -> Result<Self> {
        let ranges = &world.wilds().ranges;
        let past = ranges.history.frames().iter().map(Arc::as_ref);
        let frames: Vec<&Frame> = past.chain([&ranges.now]).collect();
        let stored = |(place, frame): (usize, &&Frame)| {
            StoredFrame::of(frame, place.checked_sub(1).map(|before| frames[before]))
        };
        let annals = Annals {
            stories: ranges.stories.clone().into_iter().collect(),
            chronicle: ranges.chronicle.clone(),
        };
        Ok(Self {
            turning_since: world.wilds().ages.turning_since,
            frames: frames.iter().enumerate().map(stored).collect(),
            tending: StoredTending::of(world.tended()),
            annals: serde_json::to_string(&annals)?,
        })
    }

    /// Of a world with so many species, of which the first are native.
    pub fn restore(
        &mut self,
        land: &Land,
        natives: usize,
        species: usize,
    ) -> Result<(Ages, Ranges)> {
        let mut frames: Vec<Frame> = Vec::new();
        for stored in std::mem::take(&mut self.frames) {
            let frame = stored.restore(frames.last());
            frames.push(
                frame
                    .filter(|frame| is_sound(frame, natives, species))
                    .context(OUT_OF_RANGE)?,
            );
        }
        let now = frames.pop().context(OUT_OF_RANGE)?;
        let Annals { stories, chronicle } = serde_json::from_str(&self.annals)?;
        let is_known = |event: &Event| match event.what {
            Happening::Feat(population, _) => usize::from(population.species) < species,
            _ => true,
        };
        ensure!(
            frames.last().is_some_and(|last| last.year <= now.year)
                && chronicle.iter().all(is_known)
                && self
                    .turning_since
                    .is_none_or(|year| (0..=LAST_YEAR).contains(&year)),
            OUT_OF_RANGE
        );
        let mut ranges = Ranges::of(land, now, History::of(frames).context(OUT_OF_RANGE)?);
        ranges.stories = stories.into_iter().collect();
        ranges.chronicle = chronicle;
        Ok((Ages::new(land.dice, self.turning_since), ranges))
    }
}

const OUT_OF_RANGE: &str = "its ranges do not fit its species or its years";

fn is_sound(frame: &Frame, natives: usize, species: usize) -> bool {
    let populations = || frame.ranges.iter().map(|range| range.population);
    let own = populations().filter(|population| population.lineage == 0);
    (0..=LAST_YEAR).contains(&frame.year)
        && frame.year % STEP_YEARS == 0
        && own.eq((0..natives).map(Population::native))
        && populations().is_sorted_by(|one, next| one < next)
        && populations().all(|population| usize::from(population.species) < species)
}

impl StoredFrame {
    fn of(frame: &Frame, before: Option<&Frame>) -> Self {
        let stored = |range: &Arc<Range>| {
            let last = before.and_then(|before| before.range_of(range.population));
            let is_repeated = last.is_some_and(|last| std::ptr::eq(last, &**range));
            StoredRange {
                species: range.population.species,
                lineage: range.population.lineage,
                demes: (!is_repeated).then(|| StoredDemes::of(range)),
            }
        };
        Self {
            year: frame.year,
            ranges: frame.ranges.iter().map(stored).collect(),
        }
    }

    fn restore(self, before: Option<&Frame>) -> Option<Frame> {
        let restored = |stored: StoredRange| {
            let population = Population {
                lineage: stored.lineage,
                species: stored.species,
            };
            match stored.demes {
                Some(demes) => demes.restore(population).map(Arc::new),
                None => {
                    let ranges = &before?.ranges;
                    let place = ranges.binary_search_by_key(&population, |range| range.population);
                    Some(ranges[place.ok()?].clone())
                }
            }
        };
        Some(Frame {
            year: self.year,
            ranges: self
                .ranges
                .into_iter()
                .map(restored)
                .collect::<Option<_>>()?,
        })
    }
}

impl StoredDemes {
    fn of(range: &Range) -> Self {
        Self {
            occupied: range.occupied().0,
            stocking: range.demes().map(|(_, deme)| deme.stocking).collect(),
            genes: range.demes().map(|(_, deme)| deme.genes.0).collect(),
            loci: range.loci().to_bits(),
            frequencies: range.all_frequencies().to_vec(),
        }
    }

    fn restore(self, population: Population) -> Option<Range> {
        let deme = |(stocking, genes)| Deme {
            stocking,
            genes: Genes(genes),
        };
        let demes = self
            .stocking
            .into_iter()
            .zip(self.genes)
            .map(deme)
            .collect();
        let loci = Loci::from_bits(self.loci)?;
        Range::new(
            population,
            DemeSet(self.occupied),
            demes,
            loci,
            self.frequencies,
        )
    }
}
