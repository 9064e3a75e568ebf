//! One plant as the rest of the game sees it. A patch keeps the more compact `Member`.

use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Genome, Look};
use crate::scene::plants::VARIANTS;
use glam::DVec2;

const TURN_DICE: u64 = 41;

/// The generation of a wild plant, and of a sown one. Its descendants count on from there.
pub(super) const WILD_GENERATION: u16 = 0;
pub(super) const SOWN_GENERATION: u16 = 1;

/// One plant, living or dead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// The same wherever and whenever this plant is met.
    pub id: u64,
    /// An index into `Wilds::species`.
    pub species: usize,
    pub at: DVec2,
    pub stage: Stage,
    /// Whether it is dead wood that a fire has been through.
    pub is_charred: bool,
    /// For a log: whether it took its roots with it, and how far it has rotted, from 0 to 1.
    pub is_uprooted: bool,
    pub rot: f32,
    pub age: f32,
    pub height_m: f32,
    pub diameter_m: f32,
    /// 0 for a wild plant, 1 for a sown one, 2 for its offspring, and so on.
    pub generation: u16,
    /// The id of the plant that bore its seed, if that was not a wild one.
    pub parent: Option<u64>,
    pub genes: Genes,
    pub alleles: Alleles,
    /// The number of the sowing that it descends from, by its mothers.
    pub lineage: Option<usize>,
    /// How closely its neighbours stand, from 0 to 1.
    pub crowding: f32,
    /// The share of the sky that reaches its foot and its top.
    pub light: [f32; 2],
    /// How well the site suits it, from 0 to 1.
    pub fit: f32,
    /// The light at its top, against that in which it only just lives.
    pub light_ratio: f32,
}

impl Plant {
    /// Whether it is wild, and descends from nothing that the player has sown.
    #[inline]
    pub fn is_native(&self) -> bool {
        self.generation == WILD_GENERATION && self.lineage.is_none()
    }

    /// Whether it is wild, and of one of the player's lineages.
    #[inline]
    pub fn is_naturalised(&self) -> bool {
        self.generation == WILD_GENERATION && self.lineage.is_some()
    }

    pub fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }

    #[inline]
    pub fn look(&self) -> Look {
        Look::of(self.alleles)
    }

    /// How tall a full-grown plant of its species is, with its sports.
    #[inline]
    pub fn full_height_m(&self, species: &Species) -> f32 {
        species.about.height * self.look().effects().height
    }

    /// Its height against that.
    #[inline]
    pub fn growth(&self, species: &Species) -> f32 {
        self.height_m / self.full_height_m(species)
    }

    /// How far it is turned about the upright, in 256ths of a circle, and a roll for its other
    /// differences.
    pub fn turn_and_roll(&self) -> (u8, u8) {
        let [turn, roll, ..] = Dice(self.id).key(TURN_DICE).0.to_le_bytes();
        (turn, roll)
    }

    /// Whether it is drawn as the variant that `number` picks.
    pub(super) fn is_variant(&self, number: u64) -> bool {
        let (_, roll) = self.turn_and_roll();
        u64::from(u32::from(roll) % VARIANTS) == number % u64::from(VARIANTS)
    }
}
