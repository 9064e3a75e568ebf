//! All that the player has found, holds and has done. A save holds it as JSON, so that a field can
//! be added without a new format. Species go by their ids.

mod boards;
mod errands;
mod field_guide;
mod migration;
mod names;
mod packets;
mod places;
mod records;
mod sowings;
mod survey;

use super::boons::Boon;
pub use super::hands::Hands;
use super::hands::Pattern;
use super::lineages::{Lineage, Variety};
use super::pedigree::{Genet, Record};
use super::requests::Board;
use super::satchel::Packet;
use super::tripod::Tripod;
use crate::botany::species::{FruitKind, Inflorescence, LeafKind, Species};
use crate::fauna::animal::Animal;
use crate::genetics::{Locus, Look};
pub use errands::Errand;
pub use field_guide::Occasion;
pub use names::Namesake;
pub use places::Visit;
pub use records::{Finds, MOST_POTS};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
pub use survey::Survey;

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
    /// Whether the player has yet to be told that a newer version has grown the wild anew.
    pub has_regrown: bool,
    /// The species that have been pressed.
    pub found: BTreeSet<String>,
    pub pages: BTreeMap<String, Page>,
    /// The field guide, by the animals' ids.
    pub animals: BTreeMap<String, field_guide::Entry>,
    pub satchel: Vec<Packet>,
    /// Neither list is ever shortened, so their entries go by number.
    pub lineages: Vec<Lineage>,
    pub varieties: Vec<Variety>,
    /// Every plant that has given seed or been kept.
    pub pedigree: BTreeMap<Genet, Record>,
    /// The plants on the potting bench, and the seedlings that were last raised there.
    pub pots: Vec<Genet>,
    pub tray: Vec<Record>,
    /// The sports and colours that have been seen, by species.
    pub finds: BTreeMap<String, Finds>,
    /// The hybrids that have been made, each with its two parent species.
    pub hybrids: BTreeMap<String, [String; 2]>,
    /// The oldest first.
    pub rumours: Vec<Rumour>,
    /// The player's own marks on the map.
    pub pins: Vec<[f32; 2]>,
    /// Those of them that have been given a name.
    pub pin_names: Vec<([f32; 2], String)>,
    /// The player's names for places, by the names that the land gave them.
    pub place_names: BTreeMap<String, String>,
    /// Nothing, if the whole map is known: in a creative world, and in one from version 0.1.
    pub survey: Option<Survey>,
    /// By the numbers of the landmarks.
    pub visits: BTreeMap<usize, Visit>,
    pub tripod: Option<Tripod>,
    pub deeds: Deeds,
    /// The commissions that are done, each with its year.
    pub done: BTreeMap<String, i32>,
    /// The commission that the player has chosen to follow.
    pub followed: Option<String>,
    /// The request or the scar that they follow before that.
    pub pursued: Option<Errand>,
    /// Of the villages that they have heard from, and of the scars, by their numbers.
    pub boards: BTreeMap<usize, Board>,
    pub scars: BTreeMap<usize, errands::ScarNote>,
    pub boons: BTreeSet<Boon>,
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

/// Word of a wild sport, which stands somewhere in a circle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rumour {
    pub species: String,
    pub locus: Locus,
    pub at: [f32; 2],
    pub radius_m: f32,
}

impl Rumour {
    pub fn tells_of(&self, species: &str, look: Look) -> bool {
        self.species == species && look.shows().contains(self.locus)
    }

    pub fn place(&self) -> glam::DVec2 {
        glam::Vec2::from(self.at).as_dvec2()
    }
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
    pub saplings_planted: u32,
    pub felled: u32,
    pub has_met_a_wild_sport: bool,
    pub trays: u32,
    /// Seedlings on the bench that showed a recessive which neither of their parents did.
    pub recessives_brought_out: u32,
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
        self.is_creative || self.found.contains(id) || self.hybrids.contains_key(id)
    }

    pub fn has(&self, boon: Boon) -> bool {
        self.is_creative || self.boons.contains(&boon)
    }

    /// Takes up the next way of sowing that the player has the tool for.
    pub fn next_pattern(&mut self) {
        self.hands.pattern = match self.hands.pattern.next() {
            Pattern::Broadcast if !self.has(Boon::Fiddle) => Pattern::Broadcast.next(),
            next => next,
        };
    }

    pub fn knows_animal(&self, id: &str) -> bool {
        self.is_creative
            || self
                .animals
                .get(id)
                .is_some_and(|entry| entry.seen.is_some())
    }

    /// What several of an animal are called, as far as the player knows.
    pub fn plural_of(&self, animal: &Animal) -> String {
        let is_announced = self
            .animals
            .get(&animal.id)
            .is_some_and(|entry| entry.arrived.is_some());
        match self.knows_animal(&animal.id) || is_announced {
            true => animal.plural(),
            false => "these animals".to_owned(),
        }
    }

    /// A packet or a sowing names a species that has yet to be pressed.
    pub fn knows_by_name(&self, id: &str) -> bool {
        self.knows(id)
            || self.satchel.iter().any(|packet| packet.species == id)
            || self.finds.contains_key(id)
            || self.lineages.iter().any(|lineage| lineage.species == id)
    }

    /// Whether the player has seen the variant of a locus in a species, or sown it.
    pub fn has_met(&self, id: &str, locus: Locus) -> bool {
        let carries = |lineage: &Lineage| {
            lineage.species == id && self.sown_genome(lineage).alleles.copies(locus) > 0
        };
        self.is_creative
            || self.has_seen(id, Look::only(locus))
            || self.lineages.iter().any(carries)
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
