//! A spray in three dimensions: its twigs, and the pose of every leaf or needle on them.
//!
//! It is in metres, with its base at the origin, Y along it and Z out of its upper side. The
//! nearest level of detail models it as it is. Its card is a picture of it from above, so that the
//! one can fade into the other.

mod leaves;
mod twigs;

pub use leaves::LeafPose;
pub use twigs::Twig;

use super::species::{Foliage, Species};
use libm::powf;

pub struct Shoot {
    pub twigs: Vec<Twig>,
    /// Leaves, or bunches of needles.
    pub leaves: Vec<LeafPose>,
    /// The share of all its leaves that those are.
    pub sampled_share: f32,
}

impl Shoot {
    /// With `sprig`, it is the short one that a young plant bears, though its leaves are as large.
    pub fn of(species: &Species, sprig: bool) -> Self {
        Self::sample(species, sprig, u32::MAX)
    }

    /// The same with no more than so many leaves.
    pub fn sample(species: &Species, sprig: bool, most_leaves: u32) -> Self {
        let mut foliage = if sprig {
            sprig_foliage(species)
        } else {
            species.foliage.clone()
        };
        let sampled_share = (most_leaves as f32 / foliage.spray_leaves as f32).min(1.0);
        foliage.spray_leaves = foliage.spray_leaves.min(most_leaves);
        let twigs = twigs::grow(&species.leaf, &foliage);
        let leaves = leaves::place(&species.leaf, &foliage, &twigs);
        Self {
            twigs,
            leaves,
            sampled_share,
        }
    }
}

/// The length of a sprig against a spray's.
pub fn sprig_share(species: &Species) -> f32 {
    /// Against the length of a leaf.
    const SPRIG_LENGTH: f32 = 2.6;
    const MIN_SHARE: f32 = 0.3;

    (species.leaf.length * SPRIG_LENGTH / species.foliage.spray).clamp(MIN_SHARE, 1.0)
}

/// The species' foliage, with its spray cut down to a sprig.
fn sprig_foliage(species: &Species) -> Foliage {
    /// The number of leaves follows this power of the length: nearly the area.
    const LEAF_COUNT_EXPONENT: f32 = 1.8;
    const MIN_LEAVES: u32 = 5;

    let full = &species.foliage;
    let share = sprig_share(species);
    let leaves = (full.spray_leaves as f32 * powf(share, LEAF_COUNT_EXPONENT)) as u32;
    Foliage {
        spray: full.spray * share,
        spray_leaves: leaves.max(full.spray_leaves.min(MIN_LEAVES)),
        spray_shoots: (full.spray_shoots as f32 * share) as u32,
        ..full.clone()
    }
}
