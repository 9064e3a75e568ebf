//! Counts the player's plants, wherever they are: for each lineage, and for the commissions.

use super::journal::Journal;
use super::lineages::{Count, VARIETY_PLANTS};
use crate::botany::species::Form;
use crate::ecology::genes::{Gene, Genes};
use crate::ecology::{PATCH_M, Plant, Storey, Tended, Wilds};
use crate::land::Site;

/// No wild tree grows where the year's mean is this low.
pub const TREE_LINE_C: f32 = -2.0;
pub const DESERT_MM: f32 = 250.0;
/// A drift of this many herbs of one species counts toward a meadow.
const MEADOW_PLANTS: u32 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    /// Whether tended land has reached its cap.
    pub is_full: bool,
    /// The rest are of the player's lineages. These have seen a new year in, or sowed themselves.
    pub established: u32,
    pub trees: u32,
    pub tallest_m: f32,
    pub tree_generations: u16,
    pub meadow_species: u32,
    pub self_sown_from_crosses: u32,
    /// The mean gene for flower colour, in a lineage that is large enough to be a variety.
    pub palest_poppies: f32,
    pub trees_above_the_line: u32,
    pub desert_trees: u32,
}

impl Census {
    /// Also brings each lineage's count up to date.
    pub fn take(wilds: &Wilds, tended: &Tended, journal: &mut Journal) -> Self {
        let (mut census, mut herbs) = (Self::default(), vec![0; wilds.species.len()]);
        let mut counts = vec![(Count::default(), [0i64; 8]); journal.lineages.len()];
        let mut lineages: Vec<(usize, usize)> = Vec::new();
        for patch in tended.patches() {
            lineages.clear();
            let middle = (patch.index().as_dvec2() + 0.5) * PATCH_M;
            for plant in patch.plants().filter(|plant| plant.generation > 0) {
                let kind = &wilds.species[plant.species];
                let known = lineages
                    .iter()
                    .find(|known| known.0 == plant.species)
                    .map(|known| known.1);
                let lineage = known.unwrap_or_else(|| {
                    let nearest = journal.lineage_at(&kind.id, middle).unwrap_or_else(|| {
                        journal.note_sowing(&kind.id, plant.at, tended.year.into(), 0, &[]);
                        counts.push(Default::default());
                        counts.len() - 1
                    });
                    lineages.push((plant.species, nearest));
                    nearest
                });
                let (lineage, (count, sums)) = (&journal.lineages[lineage], &mut counts[lineage]);
                count.living += 1;
                count.generations = count.generations.max(plant.generation);
                count.reach_m = count
                    .reach_m
                    .max((lineage.place().distance(plant.at) as f32).round());
                if plant.generation > 1 {
                    count.self_sown += 1;
                    census.self_sown_from_crosses += u32::from(lineage.is_crossed);
                    sums.iter_mut()
                        .zip(plant.genes.0)
                        .for_each(|(sum, gene)| *sum += i64::from(gene));
                }
                herbs[plant.species] += u32::from(Storey::of(kind) == Storey::Ground);
                census.add(wilds, &plant, patch.site());
            }
        }
        census.is_full = tended.is_full();
        census.meadow_species = herbs
            .iter()
            .filter(|&&count| count >= MEADOW_PLANTS)
            .count() as u32;
        for (lineage, (count, sums)) in journal.lineages.iter_mut().zip(counts) {
            let genes = Genes(sums.map(|sum| (sum / i64::from(count.self_sown.max(1))) as i8));
            lineage.count = Count { genes, ..count };
            if lineage.species == "common-poppy" && count.self_sown >= VARIETY_PLANTS {
                census.palest_poppies = census.palest_poppies.max(genes.get(Gene::FlowerColour));
            }
        }
        census
    }

    fn add(&mut self, wilds: &Wilds, plant: &Plant, site: &Site) {
        let kind = &wilds.species[plant.species];
        self.established += u32::from(plant.age > 0.0 || plant.generation > 1);

        if matches!(kind.about.form, Form::Tree | Form::Conifer | Form::Palm) {
            self.tallest_m = self.tallest_m.max(plant.height_m);
            self.tree_generations = self.tree_generations.max(plant.generation);
            if plant.height_m >= 2.0 {
                self.trees += 1;
                self.trees_above_the_line += u32::from(site.temperature <= TREE_LINE_C);
                self.desert_trees += u32::from(site.rain_mm < DESERT_MM);
            }
        }
    }
}
