//! Keeps the pedigree, the pots, and the list of the sports and colours that have been seen.

use super::Journal;
use crate::ecology::Plant;
use crate::game::boons::Boon;
use crate::game::pedigree::{Genet, Origin, Record};
use crate::game::satchel::Parent;
use crate::genetics::belief::{Belief, Mating};
use crate::genetics::{Alleles, Genome, Hue, Loci, Locus, Look};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub const MOST_POTS: usize = 120;

/// What has been seen of one species.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finds {
    pub sports: BTreeSet<Locus>,
    pub hues: BTreeSet<Hue>,
}

impl Journal {
    /// Whether every part of a look has been seen on a species.
    pub fn has_seen(&self, species: &str, look: Look) -> bool {
        let none = Finds::default();
        let finds = self.finds.get(species).unwrap_or(&none);
        look.sports().all(|locus| finds.sports.contains(&locus))
            && (look.hue() == Hue::Own || finds.hues.contains(&look.hue()))
    }

    /// Returns whether any of it is new.
    pub(in crate::game) fn note_seen(&mut self, species: &str, look: Look) -> bool {
        if self.has_seen(species, look) {
            return false;
        }
        let finds = self.finds.entry(species.to_owned()).or_default();
        finds.sports.extend(look.sports());
        finds
            .hues
            .extend(Some(look.hue()).filter(|hue| *hue != Hue::Own));
        true
    }

    /// Enters a plant that stands in the ground, unless it or a clone is there already.
    pub(in crate::game) fn enter(
        &mut self,
        species: &str,
        suited: Loci,
        plant: &Plant,
        year: i32,
    ) -> Parent {
        let lineage = plant.lineage.and_then(|number| self.lineages.get(number));
        let origin = if plant.generation == 0 {
            Origin::Wild
        } else {
            Origin::Garden
        };
        let mut record = Record::new(species, plant.genome(), origin, year);
        if let Some(lineage) = lineage {
            record.parents = lineage.sources.clone();
            record.variety = self.if_true_to(lineage.variety, plant.look());
        }
        if !self.pedigree.contains_key(&record.genet()) {
            if plant.generation == 1 {
                record.belief = self
                    .learn(&record.parents.clone(), suited, &[plant.look()])
                    .remove(0);
            }
            self.pedigree.insert(record.genet(), record);
        }
        Parent {
            species: species.to_owned(),
            plant: plant.id,
            genes: plant.genes,
            alleles: plant.alleles,
            lineage: plant.lineage,
        }
    }

    /// Enters a plant that stands for seed whose alleles were given, unless those are plain. So
    /// such seed is a lineage of its own.
    pub fn enter_stock(&mut self, species: &str, alleles: Alleles, year: i32) -> Option<Parent> {
        let record = Record::new(species, Genome::with_alleles(alleles), Origin::Garden, year);
        (!alleles.is_plain())
            .then(|| Parent::potted(self.pedigree.entry(record.genet()).or_insert(record)))
    }

    /// Calls `with` on what is known of the parents of some seed: none, one or two.
    pub fn mating<T>(&self, parents: &[Genet], with: impl FnOnce(Mating) -> T) -> T {
        let unknown = Belief::default();
        let belief = |genet| {
            self.pedigree
                .get(genet)
                .map_or(&unknown, |record| &record.belief)
        };
        with(match parents {
            [mother, father] if mother != father => Mating::Crossed(belief(mother), belief(father)),
            [parent, ..] => Mating::Selfed(belief(parent)),
            [] => Mating::Crossed(&unknown, &unknown),
        })
    }

    /// Notes what the looks of some seedlings tell of their parents, and returns what is then
    /// known of each seedling.
    pub(in crate::game) fn learn(
        &mut self,
        parents: &[Genet],
        suited: Loci,
        looks: &[Look],
    ) -> Vec<Belief> {
        let lesson = self.mating(parents, |mating| mating.learn(suited, looks));
        for (genet, belief) in parents.iter().zip([lesson.mother, lesson.father]) {
            if let Some(record) = self.pedigree.get_mut(genet) {
                record.belief = belief;
            }
        }
        lesson.seedlings
    }

    /// Puts a plant of the pedigree on the bench, if it is not there.
    pub(in crate::game) fn pot(&mut self, genet: Genet) -> Result<(), String> {
        if !self.pots.contains(&genet) {
            if self.pots.len() >= MOST_POTS {
                return Err(format!(
                    "Your bench holds {MOST_POTS} plants. Compost one first"
                ));
            }
            self.pots.push(genet);
        }
        self.examine_pots();
        Ok(())
    }

    pub(in crate::game) fn gain(&mut self, boon: Boon) {
        self.boons.insert(boon);
        self.examine_pots();
    }

    /// With a hand lens, nothing about a potted plant is in doubt.
    pub(in crate::game) fn examine_pots(&mut self) {
        if !self.has(Boon::HandLens) {
            return;
        }
        for genet in &self.pots {
            if let Some(record) = self.pedigree.get_mut(genet) {
                record.belief = Belief::certain(record.alleles);
            }
        }
    }

    pub fn compost(&mut self, genet: Genet) {
        self.pots.retain(|pot| *pot != genet);
    }

    /// The plants on the bench, the oldest first.
    pub fn potted(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.pots
            .iter()
            .filter_map(|genet| self.pedigree.get(genet))
    }
}
