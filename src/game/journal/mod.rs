//! All that the player has found, holds and has done. A save holds it as JSON, so that a field can
//! be added without a new format. Species go by their ids.

mod packets;
mod sowings;

pub use super::hands::Hands;
use super::lineages::{Lineage, Variety};
use super::satchel::Packet;
use crate::botany::species::{FruitKind, Inflorescence, LeafKind, Species};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What there is to see of a species before its page is complete.
pub const ORGANS: [&str; 3] = ["Leaf", "Flower", "Fruit"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    /// Every page is open, and seed of every species is at hand.
    pub is_creative: bool,
    /// A trial of a plant from the editor is never saved, and sets no commissions.
    #[serde(skip)]
    pub is_trial: bool,
    /// Whether the player has been given their first packets.
    pub has_begun: bool,
    /// The species that have been pressed.
    pub found: BTreeSet<String>,
    pub pages: BTreeMap<String, Page>,
    pub satchel: Vec<Packet>,
    /// Neither list is ever shortened, so their entries go by number.
    pub lineages: Vec<Lineage>,
    pub varieties: Vec<Variety>,
    /// The player's own marks on the map.
    pub pins: Vec<[f32; 2]>,
    pub deeds: Deeds,
    /// The commissions that are done, each with its year.
    pub done: BTreeMap<String, i32>,
    /// The commission that the player has chosen to follow.
    pub followed: Option<String>,
    pub hands: Hands,
}

/// A species in the herbarium.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    /// For each of [`ORGANS`].
    pub seen: [bool; 3],
    pub specimen: Option<Pressing>,
}

/// The plant that was first pressed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pressing {
    pub year: i32,
    pub at: [f32; 2],
    pub height_m: f32,
    pub biome: String,
}

/// Running totals, which the commissions read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deeds {
    pub walked_m: f32,
    /// Above the ground.
    pub highest_m: f32,
    pub journeys: u32,
    pub has_opened_herbarium: bool,
    pub gathered: u32,
    pub sown: u32,
    /// Of those, where the spot suited them.
    pub sown_well: u32,
    pub felled: u32,
    pub rested_years: f32,
    /// Where specimens have been pressed.
    pub biomes: BTreeSet<String>,
}

/// Which of [`ORGANS`] a species has.
pub fn organs_of(species: &Species) -> [bool; 3] {
    [
        species.leaf.kind != LeafKind::None,
        species.flower.kind != Inflorescence::None,
        species.fruit.kind != FruitKind::None,
    ]
}

impl Journal {
    pub fn knows(&self, id: &str) -> bool {
        self.is_creative || self.found.contains(id)
    }

    /// A packet or a sowing names a species that has yet to be pressed.
    pub fn knows_by_name(&self, id: &str) -> bool {
        self.knows(id)
            || self.satchel.iter().any(|packet| packet.species == id)
            || self.lineages.iter().any(|lineage| lineage.species == id)
    }

    /// The organs of a species that the player has yet to see.
    pub fn unseen(&self, species: &Species) -> Vec<&'static str> {
        let has = organs_of(species);
        let page = self.pages.get(&species.id);
        let seen = page.map(|page| page.seen).unwrap_or_default();
        (0..ORGANS.len())
            .filter(|&organ| has[organ] && !seen[organ])
            .map(|organ| ORGANS[organ])
            .collect()
    }

    pub fn has_completed(&self, species: &Species) -> bool {
        self.found.contains(&species.id) && self.unseen(species).is_empty()
    }
}
