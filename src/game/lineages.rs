//! The player's sowings, what has come of each, and the varieties that they have named.
//!
//! A lineage is the seed of the same parents, sown at one place, and all that descends from it by
//! its mothers. Each plant records the number of its own.

use super::pedigree::Genet;
use crate::botany::species::Species;
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Genome};
use crate::text_file::id_from;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The longest name of a variety or a packet, in characters.
pub const MAX_NAME_CHARS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lineage {
    pub species: String,
    pub at: [f32; 2],
    pub founded: i32,
    /// In years, with their fraction.
    pub last_sown: f32,
    pub sown: u32,
    /// The plants that its seed or saplings came from.
    pub sources: Vec<Genet>,
    /// The earlier lineages that those stood in.
    pub parents: Vec<usize>,
    pub is_crossed: bool,
    pub is_cloned: bool,
    /// The variety that it was sown as, or has been named.
    pub variety: Option<usize>,
    pub count: Count,
}

/// A lineage's plants at the last census.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Count {
    pub living: u32,
    pub self_sown: u32,
    pub generations: u16,
    /// How far the farthest stands from the sowing.
    pub reach_m: f32,
    /// The mean of the self-sown or, while there are none, of the sown.
    pub genes: Genes,
    /// The fewest that give the commonest look.
    pub alleles: Alleles,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variety {
    pub name: String,
    /// False for one of version 0.1 that still has the name which the game suggested.
    pub is_named: bool,
    pub species: String,
    pub genes: Genes,
    pub alleles: Alleles,
    pub year: i32,
    /// The sowing that was named, unless one plant was.
    pub lineage: Option<usize>,
    /// The variety that this sowing had been.
    pub parent: Option<usize>,
}

impl Lineage {
    pub fn place(&self) -> DVec2 {
        Vec2::from(self.at).as_dvec2()
    }

    /// Whether all that was sown of it has been taken up again.
    pub fn is_undone(&self) -> bool {
        self.sown == 0 && self.count.living == 0
    }
}

impl Count {
    pub fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }
}

impl Variety {
    pub fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }

    pub fn genet(&self) -> Genet {
        Genet::of(&self.species, self.genome())
    }

    pub fn title(&self, of: &Species) -> String {
        format!("{} ‘{}’", of.about.name, self.name)
    }

    /// As a species of its own, which does not grow wild.
    pub fn bred(&self, of: &Species) -> Species {
        let mut bred = self.genome().expressed(of);
        let look = self.genome().look().in_words(of);
        let colon = if look.is_empty() { "" } else { ": " };
        bred.about.name = self.title(of);
        bred.id = id_from(&bred.about.name);
        bred.about.notes = format!(
            "A variety of {} that was raised in year {}{colon}{look}.",
            of.about.name, self.year
        );
        bred.habitat.abundance = 0.0;
        bred
    }
}

/// A name as it is kept.
pub(super) fn tidied(name: &str) -> String {
    let letters = name.trim().chars().filter(|letter| !letter.is_control());
    letters.take(MAX_NAME_CHARS).collect()
}
