//! Packets of seed, which carry their parents' genes.

use crate::dice::Dice;
use crate::ecology::genes::Genes;
use serde::{Deserialize, Serialize};

const SEEDS_A_PACKET: u32 = 12;
pub const MOST_PACKETS: usize = 60;
/// The species that a new player is given seed of.
pub(super) const FIRST_PACKETS: [&str; 3] = ["silver-birch", "common-poppy", "wild-cherry"];

/// A plant that gave seed or pollen.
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
            seeds: SEEDS_A_PACKET,
            parents,
        }
    }

    /// Of the mother and the father. A single parent stands for both.
    fn parent_genes(&self) -> Option<(Genes, Genes)> {
        Some((self.parents.first()?.genes, self.parents.last()?.genes))
    }

    /// What its seeds have on average.
    pub fn genes(&self) -> Genes {
        let mean = |(mother, father): (Genes, Genes)| {
            Genes(std::array::from_fn(|gene| {
                mother.0[gene].midpoint(father.0[gene])
            }))
        };
        self.parent_genes().map(mean).unwrap_or_default()
    }

    /// The genes of one of its seeds.
    pub fn seed(&self, dice: Dice) -> Genes {
        self.parent_genes().map_or_else(
            || Genes::ordinary(dice),
            |(mother, father)| mother.child(father, dice),
        )
    }
}
