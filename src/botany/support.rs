//! What a guest grows on. Climbers, epiphytes and wood fungi are guests.

use super::Kind;
use super::life::Individual;
use super::species::{Form, Species};
use crate::dice::Dice;
use std::sync::Arc;

/// How far up a wall a climber goes.
pub const WALL_HEIGHT_M: f32 = 2.6;

#[derive(Clone)]
pub enum Support {
    /// It may be a snag or a log.
    Tree(Arc<Kind>, Individual),
    /// It stands in the plane through the plant's foot, and faces along X.
    Wall,
}

impl Support {
    /// Another individual of the same host, by the step to its seed.
    #[must_use]
    pub fn varied(&self, step: u64) -> Self {
        match self {
            Self::Tree(kind, individual) => Self::Tree(kind.clone(), individual.varied(step)),
            Self::Wall => Self::Wall,
        }
    }

    /// Of all that its shape depends on.
    pub fn hash(&self) -> u64 {
        match self {
            Self::Tree(kind, individual) => {
                let dice = Dice(kind.mesh_hash).key(individual.seed);
                dice.key(individual.age.to_bits().into())
                    .key(individual.crowding.to_bits().into())
                    .0
            }
            Self::Wall => 1,
        }
    }
}

impl Species {
    /// Whether it lives on something else, where there is something.
    pub fn is_guest(&self) -> bool {
        matches!(
            self.about.form,
            Form::Climber | Form::Epiphyte | Form::WoodFungus
        )
    }
}
