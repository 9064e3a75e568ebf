//! All that one plant inherits.

use super::alleles::Alleles;
use super::genes::{Gene, Genes};
use super::locus::Loci;
use super::look::Look;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Genome {
    pub genes: Genes,
    pub alleles: Alleles,
}

impl Genome {
    /// With the species' own genes.
    pub fn with_alleles(alleles: Alleles) -> Self {
        Self {
            genes: Genes::default(),
            alleles,
        }
    }

    /// Of seed from no plant in particular.
    pub fn ordinary(alleles: Alleles, dice: Dice) -> Self {
        Self {
            genes: Genes::ordinary(dice),
            alleles,
        }
    }

    #[inline]
    pub fn look(self) -> Look {
        Look::of(self.alleles)
    }

    /// Its genes, with what its sports add to its tolerances.
    #[inline]
    pub fn acting_genes(self) -> Genes {
        if self.alleles.is_plain() {
            return self.genes;
        }
        let effects = self.look().effects();
        self.genes
            .raised(Gene::ColdTolerance, effects.cold_tolerance)
            .raised(Gene::DroughtTolerance, effects.drought_tolerance)
            .raised(Gene::ShadeTolerance, effects.shade_tolerance)
    }

    /// A child, whose species has the loci `suited`. A plant may be its own mate.
    #[must_use]
    #[inline]
    pub fn child(self, mate: Self, suited: Loci, dice: Dice) -> Self {
        Self {
            genes: self.genes.child(mate.genes, dice),
            alleles: self.alleles.child(mate.alleles, suited, dice),
        }
    }
}
