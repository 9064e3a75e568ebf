//! The player's sowings, what has come of each, and the varieties that they drift into.
//!
//! A lineage is one species sown at one place. Plants do not record theirs: each belongs to the
//! nearest of its species. The rules that found and name them are in `journal/sowings.rs`.

use crate::botany::species::Species;
use crate::ecology::genes::Genes;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A lineage is a variety once it has this many self-sown plants and generations, and their mean
/// genes have moved this far.
pub const VARIETY_PLANTS: u32 = 12;
pub const VARIETY_GENERATIONS: u16 = 4;
pub const VARIETY_DRIFT: f32 = 0.6;
/// The longest name of a variety, in characters.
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
    /// The earlier lineages that its seed came from.
    pub parents: Vec<usize>,
    pub is_crossed: bool,
    /// The variety that it was sown as, or has become.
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
    /// The mean of the self-sown.
    pub genes: Genes,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variety {
    pub name: String,
    /// Until the player has been asked, the name is a suggestion.
    pub is_named: bool,
    pub species: String,
    pub genes: Genes,
    pub year: i32,
    pub lineage: usize,
    /// The variety that it came from, if it was not the wild species.
    pub parent: Option<usize>,
}

impl Lineage {
    pub fn place(&self) -> DVec2 {
        Vec2::from(self.at).as_dvec2()
    }
}

impl Variety {
    pub fn title(&self, of: &Species) -> String {
        format!("{} ‘{}’", of.about.name, self.name)
    }

    /// As a species of its own.
    pub fn bred(&self, of: &Species) -> Species {
        let mut bred = self.genes.bred_into(of);
        bred.about.name = self.title(of);
        bred.about.notes = format!(
            "A variety of {} that arose in year {}.",
            of.about.name, self.year
        );
        bred
    }
}
