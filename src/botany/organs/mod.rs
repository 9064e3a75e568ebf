//! Places leaves, flowers and fruit on a skeleton.

mod blooms;
mod leaves;
mod organ;
mod orientation;

pub use leaves::LEAF_BUDGET;
pub(super) use organ::Organ;

use super::life::{Individual, Stage};
use super::skeleton::{Scaffold, Skeleton};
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
    let ripeness = ripeness(species, individual.age);
    if ripeness > 0.0 {
        organs.flowers = blooms::flowers(species, skeleton);
        organs.fruit = blooms::fruit(species, skeleton);
        for bloom in organs.flowers.iter_mut().chain(&mut organs.fruit) {
            bloom.size *= ripeness;
        }
    }
    if let Some(stake) = Scaffold::of_stake(skeleton) {
        organs.lay_against(species, &stake);
    }
    organs
}

/// The size of flowers and fruit at an age. They grow in, since on a herb they are much of its
/// height, and are whole when the plant is full-grown.
fn ripeness(species: &Species, age: f32) -> f32 {
    /// How long that takes, against the time to grow up.
    const RIPENING_SHARE: f32 = 0.3;
    /// A taller plant's are whole from the first.
    const TALL_M: f32 = 4.0;

    let full_grown = species.full_grown();
    let first = species.life.seed_age.min(full_grown);
    if species.about.height > TALL_M {
        return f32::from(age >= first);
    }
    let span = full_grown * RIPENING_SHARE;
    ((age - first.min(full_grown - span)) / span).clamp(0.0, 1.0)
}

impl Organs {
    /// Turns a climber's organs out from what it climbs.
    pub fn lay_against(&mut self, species: &Species, scaffold: &Scaffold) {
        for leaf in &mut self.leaves {
            orientation::lay_against(leaf, scaffold, species.hosting.cling);
        }
        for bloom in self.flowers.iter_mut().chain(&mut self.fruit) {
            orientation::lay_against(bloom, scaffold, 0.0);
        }
    }

    pub fn count(&self) -> usize {
        self.leaves.len() + self.flowers.len() + self.fruit.len()
    }

    /// Adds those of a plant whose axes now begin at `first_axis`.
    pub fn append(&mut self, mut other: Self, first_axis: usize) {
        other.all_mut().for_each(|organ| organ.axis += first_axis);
        self.leaves.append(&mut other.leaves);
        self.flowers.append(&mut other.flowers);
        self.fruit.append(&mut other.fruit);
        self.thinned |= other.thinned;
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Organ> {
        self.leaves
            .iter_mut()
            .chain(&mut self.flowers)
            .chain(&mut self.fruit)
    }
}
