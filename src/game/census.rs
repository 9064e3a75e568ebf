//! Counts the player's plants, wherever they are: for each lineage, and for the commissions.

use super::journal::Journal;
use super::lineages::{Count, Lineage};
use crate::botany::species::Form;
use crate::ecology::{Plant, Storey, Tended, Wilds};
use crate::genetics::Look;
use crate::genetics::genes::{Gene, Genes};
use crate::land::Site;
use std::collections::{BTreeMap, BTreeSet};

/// No wild tree grows where the year's mean is this low.
pub const TREE_LINE_C: f32 = -2.0;
/// Less rain than this in a year makes a desert.
pub const DESERT_MM: f32 = 250.0;
/// A drift of this many herbs of one species counts toward a meadow.
const MEADOW_PLANTS: u32 = 50;
/// A sowing's flower colour counts once it has this many self-sown plants.
const SETTLED_PLANTS: u32 = 12;
/// A shorter tree is a seedling, and is not counted as a tree.
const TREE_HEIGHT_M: f32 = 2.0;

/// Wild plants are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    /// Whether tended land has reached its cap.
    pub is_full: bool,
    /// Plants that have seen a new year in, or sowed themselves.
    pub established: u32,
    pub trees: u32,
    pub tallest_m: f32,
    pub tree_generations: u16,
    pub meadow_species: u32,
    pub self_sown_from_crosses: u32,
    /// The mean gene for flower colour, in a lineage that has settled.
    pub palest_poppies: f32,
    pub trees_above_the_line: u32,
    pub desert_trees: u32,
    pub moor_trees: u32,
    /// Those that have sown themselves are on so many islands, and between these heights.
    pub islands: u32,
    pub heights_m: Option<[f32; 2]>,
}

/// One lineage's count while it is being taken.
#[derive(Clone, Default)]
struct Tally {
    count: Count,
    /// Over the sown plants, and over the self-sown.
    gene_sums: [[i64; Gene::ALL.len()]; 2],
    /// How many plants have each look that is not plain.
    looks: BTreeMap<Look, u32>,
}

impl Tally {
    fn add(&mut self, lineage: &Lineage, plant: &Plant) {
        let count = &mut self.count;
        let distance_m = lineage.place().distance(plant.at) as f32;
        count.living += 1;
        count.generations = count.generations.max(plant.generation);
        count.reach_m = count.reach_m.max(distance_m.round());
        count.self_sown += u32::from(is_self_sown(plant));
        let sums = &mut self.gene_sums[usize::from(is_self_sown(plant))];
        for (sum, gene) in sums.iter_mut().zip(plant.genes.0) {
            *sum += i64::from(gene);
        }
        if !plant.look().is_plain() {
            *self.looks.entry(plant.look()).or_default() += 1;
        }
    }

    fn finish(mut self) -> Count {
        let Count {
            living, self_sown, ..
        } = self.count;
        let [of_sown, of_self_sown] = self.gene_sums;
        let (sums, plants) = if self_sown > 0 {
            (of_self_sown, self_sown)
        } else {
            (of_sown, living)
        };
        self.looks
            .insert(Look::default(), living - self.looks.values().sum::<u32>());
        let commonest = self.looks.into_iter().max_by_key(|&(_, plants)| plants);
        Count {
            genes: Genes(sums.map(|sum| (sum / i64::from(plants.max(1))) as i8)),
            alleles: commonest
                .map(|(look, _)| look.alleles())
                .unwrap_or_default(),
            ..self.count
        }
    }
}

fn is_self_sown(plant: &Plant) -> bool {
    plant.generation > 1
}

impl Census {
    /// Also brings each lineage's count up to date.
    pub fn take(wilds: &Wilds, tended: &Tended, journal: &mut Journal) -> Self {
        let mut census = Self::default();
        let mut herbs_by_species = vec![0; wilds.species.len()];
        let mut tallies = vec![Tally::default(); journal.lineages.len()];
        let mut islands = BTreeSet::new();
        for patch in tended.patches() {
            if let Some(plant) = patch.plants().find(is_self_sown) {
                islands.extend(wilds.land.islands().at(plant.at));
                let height_m = patch.site().height_m;
                let [lowest, highest] = census.heights_m.unwrap_or([height_m; 2]);
                census.heights_m = Some([lowest.min(height_m), highest.max(height_m)]);
            }
            for plant in patch.plants().filter(|plant| plant.generation > 0) {
                let kind = &wilds.species[plant.species];
                if let Some(number) = plant.lineage.filter(|&number| number < tallies.len()) {
                    let lineage = &journal.lineages[number];
                    tallies[number].add(lineage, &plant);
                    census.self_sown_from_crosses +=
                        u32::from(lineage.is_crossed && is_self_sown(&plant));
                }
                herbs_by_species[plant.species] += u32::from(Storey::of(kind) == Storey::Ground);
                census.add(wilds, &plant, patch.site());
            }
        }
        census.islands = islands.len() as u32;
        census.is_full = tended.is_full();
        census.meadow_species = herbs_by_species
            .iter()
            .filter(|&&count| count >= MEADOW_PLANTS)
            .count() as u32;
        for (lineage, tally) in journal.lineages.iter_mut().zip(tallies) {
            lineage.count = tally.finish();
            if lineage.species == "common-poppy" && lineage.count.self_sown >= SETTLED_PLANTS {
                let colour = lineage.count.genes.get(Gene::FlowerColour);
                census.palest_poppies = census.palest_poppies.max(colour);
            }
        }
        census
    }

    pub fn height_span_m(&self) -> u32 {
        self.heights_m
            .map_or(0, |[lowest, highest]| (highest - lowest) as u32)
    }

    fn add(&mut self, wilds: &Wilds, plant: &Plant, site: &Site) {
        let kind = &wilds.species[plant.species];
        self.established += u32::from(plant.age > 0.0 || is_self_sown(plant));

        if matches!(kind.about.form, Form::Tree | Form::Conifer | Form::Palm) {
            self.tallest_m = self.tallest_m.max(plant.height_m);
            self.tree_generations = self.tree_generations.max(plant.generation);
            if plant.height_m >= TREE_HEIGHT_M {
                self.trees += 1;
                self.trees_above_the_line += u32::from(site.temperature <= TREE_LINE_C);
                self.moor_trees += u32::from(wilds.land.moor(plant.at, site) > 0.5);
                self.desert_trees += u32::from(site.rain_mm < DESERT_MM);
            }
        }
    }
}
