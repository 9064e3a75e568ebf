//! Places leaves, flowers and fruit on a skeleton.

mod blooms;
mod leaves;
mod organ;
mod orientation;

pub use leaves::LEAF_BUDGET;
pub(super) use organ::Organ;

use super::life::{Individual, Stage};
use super::skeleton::Skeleton;
use super::species::Species;
use leaves::Leaves;

#[derive(Default)]
pub(super) struct Organs {
    pub leaves: Vec<Organ>,
    pub flowers: Vec<Organ>,
    pub fruit: Vec<Organ>,
    /// Whether the plant is too small for sprays, and bears sprigs.
    pub has_sprigs: bool,
    /// Whether the budget left leaves out.
    pub thinned: bool,
}

/// All that the plant bears in any month. A dead one bears nothing.
pub(super) fn place(species: &Species, individual: Individual, skeleton: &Skeleton) -> Organs {
    if species.stage(individual.age) != Stage::Living {
        return Organs::default();
    }
    let Leaves {
        organs: leaves,
        are_sprigs,
        thinned,
    } = leaves::place(species, skeleton);
    let mut organs = Organs {
        leaves,
        flowers: Vec::new(),
        fruit: Vec::new(),
        has_sprigs: are_sprigs,
        thinned,
    };
    let is_fertile = individual.age >= species.life.seed_age.min(species.full_grown());
    if is_fertile {
        organs.flowers = blooms::flowers(species, skeleton);
        organs.fruit = blooms::fruit(species, skeleton);
    }
    organs
}
