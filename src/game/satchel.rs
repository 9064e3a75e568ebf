//! Packets of seed, which carry their parents' genomes, and bundles of saplings.

use super::pedigree::{Genet, Record};
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::ecology::{Storey, niche};
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Genome, Loci};
use crate::land::Site;
use crate::world::World;
use glam::DVec2;
use serde::{Deserialize, Serialize};

pub const SEEDS_A_PACKET: u32 = 12;
pub const MOST_PACKETS: usize = 60;
/// The species that a new player is given seed of.
pub(super) const FIRST_PACKETS: [&str; 3] = ["silver-birch", "common-poppy", "wild-cherry"];

/// Those, or for each that would not bear the climate at a place, the likest that grows wild there.
pub(super) fn first_packets(world: &World, at: DVec2) -> Vec<Packet> {
    const LEAST_FIT: f32 = 0.25;
    const DRY_DEPTH_M: f32 = -10.0;
    const POOR_FOOTHOLD: f32 = 0.01;
    const USUAL_WETNESS: f32 = 0.4;

    let wilds = world.wilds();
    let around = wilds.neighbourhood(at, world.year());
    let site = Site {
        depth: DRY_DEPTH_M,
        slope: 0.0,
        wetness: USUAL_WETNESS,
        is_salt: false,
        ..world.site(at)
    };
    let mut packets: Vec<Packet> = Vec::new();
    for usual in FIRST_PACKETS {
        let kind = wilds.find(usual).map(|species| &wilds.species[species]);
        let unsuited = kind.filter(|kind| niche::fit(kind, &site) < LEAST_FIT);
        let stand_in = unsuited.and_then(|kind| {
            let has_its_like = (around.suited(Storey::of(kind), &site))
                .any(|suited| niche::fit(&wilds.species[suited.species], &site) >= LEAST_FIT);
            let storey = if has_its_like {
                Storey::of(kind)
            } else {
                Storey::Ground
            };
            let natives = around
                .suited(storey, &site)
                .map(|suited| &wilds.species[suited.species]);
            let ungiven =
                natives.filter(|native| packets.iter().all(|packet| packet.species != native.id));
            // The sooner it seeds, and the more sun it takes, the better it teaches.
            let worth = |native: &Species| {
                niche::fit(native, &site)
                    * (POOR_FOOTHOLD + niche::fit(native, &world.site(at)))
                    * niche::light_fit(native, 1.0)
                    / (1.0 + native.life.seed_age).sqrt()
            };
            ungiven.max_by_key(|native| worth(native).to_bits())
        });
        packets.push(Packet::new(
            stand_in.map_or(usual, |native| &native.id),
            Vec::new(),
        ));
    }
    packets
}

/// A plant that gave seed, pollen or cuttings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parent {
    pub species: String,
    /// Its id, if it stood in the ground.
    pub plant: u64,
    pub genes: Genes,
    pub alleles: Alleles,
    /// None unless it stood in one of the player's sowings.
    pub lineage: Option<usize>,
}

impl Parent {
    pub fn potted(record: &Record) -> Self {
        Self {
            species: record.species.clone(),
            genes: record.genes,
            alleles: record.alleles,
            ..Self::default()
        }
    }

    pub fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }

    pub fn genet(&self) -> Genet {
        Genet::of(&self.species, self.genome())
    }
}

/// Some seeds that have the same parents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lot {
    pub seeds: u32,
    /// None for ordinary seed, one for gathered seed or saplings, and two for a cross.
    pub parents: Vec<Parent>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Packet {
    /// That of its seedlings, which for a hybrid is neither parent's.
    pub species: String,
    /// In all its lots.
    pub seeds: u32,
    /// Of its first lot, which has the seeds that the others have not.
    pub parents: Vec<Parent>,
    /// The lots that have been merged into it.
    pub merged: Vec<Lot>,
    /// Rooted cuttings of its parent, in place of seed.
    pub are_saplings: bool,
    /// What the player has written on it.
    pub name: String,
}

impl Packet {
    pub fn new(species: &str, parents: Vec<Parent>) -> Self {
        Self {
            species: species.to_owned(),
            seeds: SEEDS_A_PACKET,
            parents,
            ..Self::default()
        }
    }

    pub fn lots(&self) -> Vec<Lot> {
        let merged_seeds = self.merged.iter().map(|lot| lot.seeds).sum();
        let first = Lot {
            seeds: self.seeds.saturating_sub(merged_seeds),
            parents: self.parents.clone(),
        };
        [first]
            .into_iter()
            .chain(self.merged.iter().cloned())
            .collect()
    }

    /// Lots of the same parents become one, and empty ones go.
    pub(super) fn set_lots(&mut self, all: impl IntoIterator<Item = Lot>) {
        let mut lots: Vec<Lot> = Vec::new();
        for lot in all.into_iter().filter(|lot| lot.seeds > 0) {
            match lots
                .iter_mut()
                .find(|earlier| earlier.parents == lot.parents)
            {
                Some(earlier) => earlier.seeds += lot.seeds,
                None => lots.push(lot),
            }
        }
        self.seeds = lots.iter().map(|lot| lot.seeds).sum();
        let mut lots = lots.into_iter();
        if let Some(first) = lots.next() {
            self.parents = first.parents;
        }
        self.merged = lots.collect();
    }

    pub fn can_merge_with(&self, other: &Self) -> bool {
        self.species == other.species && self.are_saplings == other.are_saplings
    }

    /// Of all its lots.
    pub fn all_parents(&self) -> impl Iterator<Item = &Parent> {
        self.parents
            .iter()
            .chain(self.merged.iter().flat_map(|lot| &lot.parents))
    }

    /// What stands for its seedlings: the mean of its first lot's genes, and the alleles that all
    /// of that lot have.
    pub fn usual_genome(&self) -> Genome {
        let Some((mother, father)) = self.parents.first().zip(self.parents.last()) else {
            return Genome::default();
        };
        if self.are_saplings {
            return mother.genome();
        }
        let sure = |alleles: Alleles, locus| {
            // Only what the parents show may be given away.
            let copies = |parent: &Parent| parent.genome().look().alleles().copies(locus);
            let is_selfed = mother.genet() == father.genet();
            let copies = if is_selfed {
                copies(mother)
            } else {
                copies(mother) / 2 + copies(father) / 2
            };
            alleles.with(locus, copies)
        };
        Genome {
            genes: mother.genes.midway(father.genes),
            alleles: Loci::ALL.iter().fold(Alleles::default(), sure),
        }
    }

    /// One of its seeds, by chance. `suited` are the loci of its species.
    pub fn draw(&self, suited: Loci, dice: Dice) -> Seed {
        const LOT_ROLL: u64 = 20;

        let mut lot_number = (dice.key(LOT_ROLL).0 % u64::from(self.seeds.max(1))) as u32;
        let is_drawn = |lot: &&Lot| {
            let is_within = lot_number < lot.seeds;
            lot_number = lot_number.saturating_sub(lot.seeds);
            is_within
        };
        let parents = self
            .merged
            .iter()
            .find(is_drawn)
            .map_or(&self.parents, |lot| &lot.parents);
        let genome = match parents.first().zip(parents.last()) {
            None => Genome::ordinary(Alleles::default(), dice),
            Some((parent, _)) if self.are_saplings => parent.genome(),
            Some((mother, father)) => mother.genome().child(father.genome(), suited, dice),
        };
        Seed {
            genome,
            parents: parents.clone(),
        }
    }

    /// Takes out a seed of these parents.
    pub(super) fn remove(&mut self, parents: &[Parent]) {
        let mut lots = self.lots();
        if let Some(lot) = lots.iter_mut().find(|lot| lot.parents == parents) {
            lot.seeds = lot.seeds.saturating_sub(1);
        }
        self.set_lots(lots);
    }
}

/// One seed or sapling, out of its packet.
pub struct Seed {
    pub genome: Genome,
    pub parents: Vec<Parent>,
}
