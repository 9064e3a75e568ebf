//! The plants that the player has bred from or kept: what is known of each, and whose child it is.

use crate::dice::Dice;
use crate::genetics::belief::Belief;
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Genome, Look};
use serde::{Deserialize, Serialize};

/// A plant and all its clones. It goes by the genome, and is their key in the pedigree.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Genet(u64);

impl Genet {
    pub fn of(species: &str, genome: Genome) -> Self {
        let dice = Dice(0)
            .bytes(species.as_bytes())
            .bytes(bytemuck::cast_slice(&genome.genes.0))
            .bytes(bytemuck::cast_slice(&genome.alleles.to_bits()));
        Self(dice.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Wild,
    /// From the player's own land.
    Garden,
    Bench,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub species: String,
    pub genes: Genes,
    pub alleles: Alleles,
    pub origin: Origin,
    pub year: i32,
    /// One if it was selfed. Of a plant that sowed itself, they are those of its sowing.
    pub parents: Vec<Genet>,
    pub variety: Option<usize>,
    pub belief: Belief,
}

impl Record {
    /// Of a plant of which only the look is known.
    pub fn new(species: &str, genome: Genome, origin: Origin, year: i32) -> Self {
        Self {
            species: species.to_owned(),
            genes: genome.genes,
            alleles: genome.alleles,
            origin,
            year,
            belief: Belief::from_look(genome.look()),
            ..Self::default()
        }
    }

    pub fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }

    pub fn look(&self) -> Look {
        Look::of(self.alleles)
    }

    pub fn genet(&self) -> Genet {
        Genet::of(&self.species, self.genome())
    }
}
