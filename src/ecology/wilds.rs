//! A world's land and flora: what every patch reads, and none changes.

use super::niche;
use super::traits::Traits;
use crate::botany::Kind;
use crate::botany::picture::Allowance;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::genetics::{GenePool, Loci};
use crate::land::{Land, Site};
use anyhow::{Context, Result};
use std::sync::Arc;

/// The land together with the species that can grow on it.
#[derive(Clone)]
pub struct Wilds {
    pub land: Arc<Land>,
    pub species: Vec<Arc<Kind>>,
    /// The species that were there when the world was made come first, and only they grow wild.
    pub natives: usize,
    /// Whether genes bear on how a plant fares. Without that they can only drift.
    pub selection: bool,
    /// Per species.
    pub(super) traits: Vec<Traits>,
    /// Per species, dice keyed by its id: one more species leaves the others' rolls alone.
    pub(super) dice: Vec<Dice>,
    /// Per species.
    pub(super) pools: Vec<GenePool>,
    /// The wild species of each storey.
    wild_species: [Vec<usize>; 3],
    /// Those that live on others, and belong to no storey's list.
    pub(super) wild_guests: Vec<usize>,
}

/// A wild species that can live on some site.
#[derive(Clone, Copy)]
pub(super) struct Suited {
    pub species: usize,
    pub climate_fit: f32,
    pub ground_fit: f32,
}

impl Suited {
    #[inline]
    pub fn fit(self) -> f32 {
        self.climate_fit * self.ground_fit
    }
}

impl Wilds {
    pub fn new(land: Land, natives: Vec<Arc<Kind>>) -> Self {
        let (wild_guests, rooted): (Vec<usize>, Vec<usize>) = (0..natives.len())
            .filter(|&index| natives[index].habitat.abundance > 0.0)
            .partition(|&index| natives[index].is_guest());
        let wild_species = Storey::ALL.map(|storey| {
            let is_in_it = |&index: &usize| Storey::of(&natives[index]) == storey;
            rooted.iter().copied().filter(is_in_it).collect()
        });
        let mut wilds = Self {
            land: Arc::new(land),
            species: Vec::new(),
            natives: natives.len(),
            selection: true,
            traits: Vec::new(),
            dice: Vec::new(),
            pools: Vec::new(),
            wild_species,
            wild_guests,
        };
        for kind in natives {
            wilds.introduce(kind);
        }
        wilds
    }

    /// Adds a species that grows only where it is sown, and returns its index.
    pub fn introduce(&mut self, kind: Arc<Kind>) -> usize {
        let dice = self.land.dice.bytes(kind.id.as_bytes());
        self.dice.push(dice);
        self.pools.push(GenePool::new(Loci::of(&kind), dice));
        self.traits.push(Traits::of(&kind));
        self.species.push(kind);
        self.species.len() - 1
    }

    /// The index of a species, which is added if need be. An edit of one that is here comes in
    /// beside it, under a new id.
    pub fn take_in(&mut self, species: &Species) -> Result<usize> {
        let own = self.under_own_id(species);
        if let Some(known) = self.find(&own.id) {
            return Ok(known);
        }
        let mut allowance = Allowance::after(self.species.iter().map(|kind| &***kind));
        allowance
            .spend_on(&own)
            .with_context(|| format!("this world has no room for {}", own.about.name))?;
        Ok(self.introduce(Kind::new(own)))
    }

    /// A copy under the first of `id`, `id-2`, `id-3` and so on that no different species has.
    fn under_own_id(&self, species: &Species) -> Species {
        let ids = (1..).map(|number| {
            if number == 1 {
                species.id.clone()
            } else {
                format!("{}-{number}", species.id)
            }
        });
        let mut copies = ids.map(|id| Species {
            id,
            ..species.clone()
        });
        let own = copies.find(|own| {
            self.find(&own.id)
                .is_none_or(|known| **self.species[known] == *own)
        });
        own.expect("the numbers do not run out")
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.species.iter().position(|kind| kind.id == id)
    }

    /// Those at which a species can have a variant.
    #[inline]
    pub fn loci(&self, species: usize) -> Loci {
        self.pools[species].loci
    }

    #[inline]
    pub(super) fn wild_species(&self, storey: Storey) -> &[usize] {
        &self.wild_species[storey as usize]
    }

    /// The wild species of a storey that a site's climate and ground allow.
    pub(super) fn suited(&self, storey: Storey, site: &Site) -> impl Iterator<Item = Suited> {
        self.wild_species(storey)
            .iter()
            .filter_map(move |&species| {
                let climate_fit = niche::climate_fit(&self.species[species], site, 0.0, 0.0);
                let ground_fit = if climate_fit > 0.0 {
                    niche::ground_fit(&self.species[species], site)
                } else {
                    0.0
                };
                (ground_fit > 0.0).then_some(Suited {
                    species,
                    climate_fit,
                    ground_fit,
                })
            })
    }
}
