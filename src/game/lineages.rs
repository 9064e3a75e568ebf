//! The player's sowings, what has come of each, and the varieties that they drift into.
//!
//! A lineage is one species sown at one place. Plants do not record theirs: each belongs to the nearest of its species.

use super::journal::Journal;
use super::satchel::Parent;
use crate::botany::species::Species;
use crate::ecology::genes::Genes;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Seed that is sown this near to an earlier sowing of its species joins that.
pub const JOIN_M: f64 = 40.0;
/// A lineage is a variety once it has this many self-sown plants and generations, and their mean genes have moved this far.
pub const VARIETY_PLANTS: u32 = 12;
const VARIETY_GENERATIONS: u16 = 4;
pub const VARIETY_DRIFT: f32 = 0.6;
pub const MAX_NAME: usize = 40;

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

impl Journal {
    /// The lineage that a sown or self-sown plant at a place belongs to.
    pub fn lineage_at(&self, species: &str, at: DVec2) -> Option<usize> {
        let own = self
            .lineages
            .iter()
            .enumerate()
            .filter(|(_, lineage)| lineage.species == species);
        own.min_by_key(|(_, lineage)| lineage.place().distance_squared(at) as u64)
            .map(|(number, _)| number)
    }

    /// The name of a species, with the variety of one of its lineages.
    pub fn title(&self, species: &Species, lineage: Option<usize>) -> String {
        let variety =
            lineage.and_then(|lineage| self.varieties.get(self.lineages.get(lineage)?.variety?));
        variety.map_or_else(
            || species.about.name.clone(),
            |variety| variety.title(species),
        )
    }

    pub fn note_sowing(
        &mut self,
        species: &str,
        at: DVec2,
        years: f64,
        seeds: u32,
        parents: &[Parent],
    ) {
        let near = self
            .lineage_at(species, at)
            .filter(|&near| self.lineages[near].place().distance(at) < JOIN_M);
        let variety = parents
            .iter()
            .find_map(|parent| self.lineages.get(parent.lineage?)?.variety);
        let (number, sources) = (
            near.unwrap_or(self.lineages.len()),
            parents.iter().filter_map(|parent| parent.lineage),
        );
        if near.is_none() {
            let (species, at) = (species.to_owned(), at.as_vec2().into());
            self.lineages.push(Lineage {
                species,
                at,
                founded: years as i32,
                ..Lineage::default()
            });
        }
        let lineage = &mut self.lineages[number];
        (lineage.last_sown, lineage.sown) = (years as f32, lineage.sown.saturating_add(seeds));
        if lineage.count.living == 0 {
            lineage.variety = variety;
        }
        lineage.is_crossed |= parents.len() == 2;
        lineage
            .parents
            .extend(sources.filter(|&source| source < number));
        lineage.parents.sort_unstable();
        lineage.parents.dedup();
    }

    /// The genes that a lineage's drift is measured from.
    fn usual_genes(&self, lineage: &Lineage) -> Genes {
        lineage
            .variety
            .and_then(|variety| self.varieties.get(variety))
            .map(|variety| variety.genes)
            .unwrap_or_default()
    }

    pub fn drift(&self, lineage: &Lineage) -> f32 {
        lineage.count.genes.distance(self.usual_genes(lineage))
    }

    /// Makes a variety of each lineage that has drifted far enough, and returns how many there were. A lineage that
    /// has only drifted into a known variety takes its name.
    pub(super) fn recognise_varieties(&mut self, year: i32) -> usize {
        let before = self.varieties.len();
        for number in 0..self.lineages.len() {
            let lineage = &self.lineages[number];
            let genes = lineage.count.genes;
            let (gene, drift) = genes.departures(self.usual_genes(lineage))[0];
            let is_settled = lineage.count.self_sown >= VARIETY_PLANTS
                && lineage.count.generations >= VARIETY_GENERATIONS;
            if !is_settled || self.drift(lineage) < VARIETY_DRIFT {
                continue;
            }
            let is_like = |usual: Genes| genes.distance(usual) < VARIETY_DRIFT / 2.0;
            let known = self
                .varieties
                .iter()
                .position(|known| known.species == lineage.species && is_like(known.genes));
            let variety = known.unwrap_or(self.varieties.len());
            if known.is_none() {
                let word = gene.extremes()[usize::from(drift > 0.0)];
                self.varieties.push(Variety {
                    name: word[..1].to_uppercase() + &word[1..],
                    is_named: false,
                    species: lineage.species.clone(),
                    genes,
                    year,
                    lineage: number,
                    parent: lineage.variety,
                });
            }
            self.lineages[number].variety = Some(variety);
        }
        self.varieties.len() - before
    }

    /// An empty name leaves the one that it has.
    pub fn name_variety(&mut self, variety: usize, name: &str) {
        let (variety, name) = (&mut self.varieties[variety], name.trim());
        if !name.is_empty() {
            variety.name = name
                .chars()
                .filter(|letter| !letter.is_control())
                .take(MAX_NAME)
                .collect();
        }
        variety.is_named = true;
    }
}
