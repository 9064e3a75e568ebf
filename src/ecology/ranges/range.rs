//! Where one population grows in one year, and what it is like there.

use super::grid::{
    Cells, DEME_CELLS, DEMES_A_SIDE, DemeSet, Field, cell_of, deme_and_slot, each_cell, middle_of,
};
use crate::genetics::genes::Genes;
use crate::genetics::{Loci, Locus};
use glam::IVec2;
use serde::{Deserialize, Serialize};

/// A byte holds the square root of a stocking in these steps, so that the rare are counted finely.
const STOCKING_STEPS: f32 = 180.0;
pub const FREQUENCY_STEPS: f32 = 255.0;
/// A population holds a cell from this stocking on.
pub const HOLDING: f32 = 0.1;

/// A species as it is native, or one of the player's lineages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Population {
    /// The lineage's number and one, or 0 for natives.
    pub lineage: u16,
    pub species: u16,
}

impl Population {
    pub fn native(species: usize) -> Self {
        Self {
            lineage: 0,
            species: species as u16,
        }
    }

    pub fn lineage_number(self) -> Option<usize> {
        usize::from(self.lineage).checked_sub(1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deme {
    /// For each cell, as [`stocking_of`] reads it.
    pub stocking: [u8; DEME_CELLS],
    /// The mean of its plants'.
    pub genes: Genes,
}

/// How dense a population is on the ground that suits it. At 1 it is as abundant as its file says.
#[inline]
pub fn stocking_of(byte: u8) -> f32 {
    let root = f32::from(byte) * (1.0 / STOCKING_STEPS);
    root * root
}

/// Rounds up or down by a `lot` from 0 to 1, or else the rare would never grow, or never die out.
#[inline]
pub fn stocking_byte(stocking: f32, lot: f32) -> u8 {
    (stocking.sqrt() * STOCKING_STEPS + lot) as u8
}

impl Deme {
    #[inline]
    pub fn stockings(&self) -> Cells {
        each_cell(|slot| stocking_of(self.stocking[slot]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub population: Population,
    occupied: DemeSet,
    /// For each row of demes, how many occupied ones come before it.
    before_row: [u16; DEMES_A_SIDE as usize],
    /// The occupied ones, in order.
    demes: Vec<Deme>,
    /// Those at which the player's plants have brought it a variant.
    loci: Loci,
    /// For each deme and then each of those loci, the variant's share of the alleles.
    frequencies: Vec<u8>,
}

impl Range {
    /// Nothing, if the parts do not go together.
    pub fn new(
        population: Population,
        occupied: DemeSet,
        demes: Vec<Deme>,
        loci: Loci,
        frequencies: Vec<u8>,
    ) -> Option<Self> {
        let mut count = 0;
        let before_row = occupied.0.map(|row| {
            let before = count;
            count += row.count_ones() as u16;
            before
        });
        let is_whole =
            demes.len() == usize::from(count) && frequencies.len() == demes.len() * loci.count();
        is_whole.then_some(Self {
            population,
            occupied,
            before_row,
            demes,
            loci,
            frequencies,
        })
    }

    pub fn nowhere(population: Population) -> Self {
        Draft::new(population, Loci::default()).finish()
    }

    pub fn is_empty(&self) -> bool {
        self.demes.is_empty()
    }

    pub fn occupied(&self) -> DemeSet {
        self.occupied
    }

    pub fn loci(&self) -> Loci {
        self.loci
    }

    /// The occupied demes, each with its number.
    pub fn demes(&self) -> impl Iterator<Item = (usize, &Deme)> {
        self.occupied.iter().zip(&self.demes)
    }

    /// As [`Self::new`] takes them.
    pub fn all_frequencies(&self) -> &[u8] {
        &self.frequencies
    }

    #[inline]
    fn place_of(&self, deme: usize) -> Option<usize> {
        let (row, column) = (deme / DEMES_A_SIDE as usize, deme % DEMES_A_SIDE as usize);
        let before = (self.occupied.0[row] & ((1 << column) - 1)).count_ones();
        let place = usize::from(self.before_row[row]) + before as usize;
        self.occupied.contains(deme).then_some(place)
    }

    #[inline]
    pub fn deme(&self, deme: usize) -> Option<&Deme> {
        Some(&self.demes[self.place_of(deme)?])
    }

    pub fn stocking(&self, cell: IVec2) -> f32 {
        let (deme, slot) = deme_and_slot(cell);
        self.deme(deme)
            .map_or(0.0, |deme| stocking_of(deme.stocking[slot]))
    }

    /// Of the variants that have been brought to it, in one deme.
    pub fn frequencies(&self, deme: usize) -> impl Iterator<Item = (Locus, f32)> {
        let count = self.loci.count();
        let bytes = match self.place_of(deme) {
            Some(place) => &self.frequencies[place * count..][..count],
            None => &[],
        };
        let shares = bytes.iter().map(|&byte| f32::from(byte) / FREQUENCY_STEPS);
        self.loci.iter().zip(shares)
    }

    pub fn held_cells(&self) -> impl Iterator<Item = IVec2> {
        self.demes().flat_map(|(number, deme)| {
            (0..DEME_CELLS)
                .filter(|&slot| stocking_of(deme.stocking[slot]) >= HOLDING)
                .map(move |slot| cell_of(number, slot))
        })
    }

    /// Adds its stocking, times a weight.
    pub fn add_to(&self, field: &mut Field, weight: f32) {
        for (number, deme) in self.demes() {
            field.add_cells(number, &deme.stockings().map(|stocking| stocking * weight));
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.demes) + self.frequencies.len()
    }
}

/// A range that is being put together, deme by deme and in order.
pub(super) struct Draft {
    population: Population,
    occupied: DemeSet,
    demes: Vec<Deme>,
    loci: Loci,
    frequencies: Vec<u8>,
}

impl Draft {
    pub fn new(population: Population, loci: Loci) -> Self {
        Self {
            population,
            occupied: DemeSet::default(),
            demes: Vec::new(),
            loci,
            frequencies: Vec::new(),
        }
    }

    /// Leaves out one in which nothing grows.
    pub fn push(&mut self, number: usize, deme: Deme, frequencies: impl Iterator<Item = u8>) {
        if deme.stocking != [0; DEME_CELLS] {
            self.occupied.insert(number);
            self.demes.push(deme);
            self.frequencies.extend(frequencies);
        }
    }

    /// Forgets the variants that are lost everywhere.
    pub fn finish(mut self) -> Range {
        let columns = || self.loci.iter().cycle().zip(&self.frequencies);
        let is_left = columns().filter(|(_, byte)| **byte > 0);
        let loci: Loci = is_left.map(|(locus, _)| locus).collect();
        let kept = columns().filter(|(locus, _)| loci.contains(*locus));
        let frequencies = kept.map(|(_, byte)| *byte).collect();
        self.demes.shrink_to_fit();
        Range::new(
            self.population,
            self.occupied,
            self.demes,
            loci,
            frequencies,
        )
        .expect("each deme came with its frequencies")
    }
}

impl Range {
    /// The middle of each cell that it is in, with its stocking there as a byte.
    pub fn stocked_cells(&self) -> impl Iterator<Item = (glam::DVec2, u8)> {
        self.demes().flat_map(|(number, deme)| {
            let stocked = deme
                .stocking
                .into_iter()
                .enumerate()
                .filter(|(_, stocking)| *stocking > 0);
            stocked.map(move |(slot, stocking)| (middle_of(cell_of(number, slot)), stocking))
        })
    }
}
