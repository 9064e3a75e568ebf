//! Records each sowing in a lineage, and recognises the varieties that lineages drift into.

use super::Journal;
use crate::botany::species::Species;
use crate::ecology::genes::Genes;
use crate::game::lineages::{
    Lineage, MAX_NAME_CHARS, VARIETY_DRIFT, VARIETY_GENERATIONS, VARIETY_PLANTS, Variety,
};
use crate::game::satchel::Parent;
use glam::DVec2;

/// Seed that is sown this near to an earlier sowing of its species joins that.
const JOIN_M: f64 = 40.0;
/// A lineage whose genes are this near to a known variety's is of that variety.
const SAME_VARIETY_DRIFT: f32 = VARIETY_DRIFT / 2.0;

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

    /// Adds seeds to the lineage that is near, or founds one.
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
        let number = near.unwrap_or(self.lineages.len());
        if near.is_none() {
            self.lineages.push(Lineage {
                species: species.to_owned(),
                at: at.as_vec2().into(),
                founded: years as i32,
                ..Lineage::default()
            });
        }
        let lineage = &mut self.lineages[number];
        lineage.last_sown = years as f32;
        lineage.sown = lineage.sown.saturating_add(seeds);
        if lineage.count.living == 0 {
            lineage.variety = variety;
        }
        lineage.is_crossed |= parents.len() == 2;
        let sources = parents.iter().filter_map(|parent| parent.lineage);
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

    /// Makes a variety of each lineage that has drifted far enough, and returns how many there
    /// were. A lineage that has only drifted into a known variety takes its name.
    pub(crate) fn recognise_varieties(&mut self, year: i32) -> usize {
        let before = self.varieties.len();
        for number in 0..self.lineages.len() {
            let lineage = &self.lineages[number];
            let genes = lineage.count.genes;
            let (most_changed, change) = genes.departures(self.usual_genes(lineage))[0];
            let is_settled = lineage.count.self_sown >= VARIETY_PLANTS
                && lineage.count.generations >= VARIETY_GENERATIONS;
            if !is_settled || self.drift(lineage) < VARIETY_DRIFT {
                continue;
            }
            let is_like = |usual: Genes| genes.distance(usual) < SAME_VARIETY_DRIFT;
            let known = self
                .varieties
                .iter()
                .position(|known| known.species == lineage.species && is_like(known.genes));
            let variety = known.unwrap_or(self.varieties.len());
            if known.is_none() {
                let word = most_changed.extremes()[usize::from(change > 0.0)];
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
        let variety = &mut self.varieties[variety];
        let name = name.trim();
        if !name.is_empty() {
            variety.name = name
                .chars()
                .filter(|letter| !letter.is_control())
                .take(MAX_NAME_CHARS)
                .collect();
        }
        variety.is_named = true;
    }
}
