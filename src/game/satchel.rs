//! Packets of seed, which carry their parents' genes.

use super::journal::Journal;
use crate::dice::Dice;
use crate::ecology::genes::Genes;
use serde::{Deserialize, Serialize};

pub const SEEDS: u32 = 12;
pub const MOST_PACKETS: usize = 60;
pub(super) const FIRST_PACKETS: [&str; 3] = ["silver-birch", "common-poppy", "wild-cherry"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parent {
    pub species: String,
    pub plant: u64,
    pub genes: Genes,
    /// None for a wild plant.
    pub lineage: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Packet {
    pub species: String,
    pub seeds: u32,
    /// None for ordinary seed, one for gathered seed, and two for a cross.
    pub parents: Vec<Parent>,
}

impl Packet {
    pub fn new(species: &str, parents: Vec<Parent>) -> Self {
        Self {
            species: species.to_owned(),
            seeds: SEEDS,
            parents,
        }
    }

    fn pair(&self) -> Option<(Genes, Genes)> {
        Some((self.parents.first()?.genes, self.parents.last()?.genes))
    }

    /// What its seeds have on average.
    pub fn genes(&self) -> Genes {
        let mean = |(a, b): (Genes, Genes)| {
            Genes(std::array::from_fn(|gene| a.0[gene].midpoint(b.0[gene])))
        };
        self.pair().map(mean).unwrap_or_default()
    }

    pub fn seed(&self, dice: Dice) -> Genes {
        self.pair().map_or_else(
            || Genes::ordinary(dice),
            |(mother, father)| mother.child(father, dice),
        )
    }
}

impl Journal {
    /// The one that is sown next.
    pub fn packet(&self) -> Option<&Packet> {
        self.satchel.get(self.hands.packet)
    }

    /// Adds a packet, and returns its place.
    pub fn stow(&mut self, packet: Packet) -> usize {
        self.satchel.push(packet);
        self.satchel.len() - 1
    }

    pub fn discard(&mut self, place: usize) {
        self.satchel.remove(place);
        let held = self.hands.packet - usize::from(self.hands.packet > place);
        self.hands.packet = held.min(self.satchel.len().saturating_sub(1));
    }

    pub fn next_packet(&mut self) {
        self.hands.packet = (self.hands.packet + 1) % self.satchel.len().max(1);
    }
}
