//! What villages have taken up from the player: their flowers in the gardens, and their blossom
//! along the lanes. `gardens.rs` places them.

use crate::genetics::Genome;
use crate::land::village::Village;

/// One of the player's plants, which a village has made its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adopted {
    pub species: usize,
    pub genome: Genome,
    /// None for a wild plant, which does where the player has nothing to give.
    pub lineage: Option<usize>,
}

/// How one village stands toward the player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Favour {
    /// How many of its requests have been met.
    pub thanks: u32,
    /// The latest last.
    pub flowers: Vec<Adopted>,
    pub blossom: Option<Adopted>,
}

/// By the villages' numbers. Those past its end have had nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Favours(pub Vec<Favour>);

impl Favours {
    /// From all villages together.
    pub fn thanks(&self) -> u32 {
        self.0.iter().map(|favour| favour.thanks).sum()
    }

    pub fn of(&self, village: &Village) -> &Favour {
        static NONE: Favour = Favour {
            thanks: 0,
            flowers: Vec::new(),
            blossom: None,
        };
        self.0.get(village.number).unwrap_or(&NONE)
    }
}
