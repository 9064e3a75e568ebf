//! The sports in one stand: the shapes that it holds for them, and where the wild ones are.

use super::catalogue::{Catalogue, Lease, SportKey};
use crate::dice::Dice;
use crate::genetics::Look;
use crate::scene::plants::Instance;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::collections::HashMap;

/// A wild sport.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub species: usize,
    pub look: Look,
    pub foot: DVec3,
    pub height_m: f32,
}

impl Sighting {
    pub fn distance_from(&self, at: DVec2) -> f64 {
        self.foot.xz().distance(at)
    }
}

#[derive(Default)]
pub struct Sports {
    leases: HashMap<SportKey, Lease>,
    pub(super) sightings: Vec<Sighting>,
    count: usize,
}

impl Sports {
    /// The number of a sport's shape, which stays its own for as long as this is kept.
    pub(super) fn shape(&mut self, catalogue: &Catalogue, key: SportKey) -> u16 {
        self.count += 1;
        if let Some(lease) = self.leases.get(&key) {
            return **lease;
        }
        let Some(lease) = catalogue.lease(key) else {
            return key.plain;
        };
        **self.leases.entry(key).or_insert(lease)
    }

    /// How many times a shape has been asked for.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// A plant may be packed more than once.
    pub(super) fn note(&mut self, sighting: Sighting) {
        let is_same =
            |other: &Sighting| (other.species, other.foot) == (sighting.species, sighting.foot);
        if !self.sightings.iter().any(is_same) {
            self.sightings.push(sighting);
        }
    }

    /// A hash of some instances that does not depend on the numbers that their sports were given.
    /// Nothing, if they have none.
    pub(super) fn workload(&self, instances: &[Instance]) -> Option<u64> {
        if self.leases.is_empty() {
            return None;
        }
        let keys: HashMap<u16, &SportKey> = self
            .leases
            .iter()
            .map(|(key, lease)| (**lease, key))
            .collect();
        let add = |hash: Dice, instance: &Instance| match keys.get(&instance.shape) {
            Some(key) => hash
                .bytes(bytemuck::bytes_of(&Instance {
                    shape: key.plain,
                    ..*instance
                }))
                .bytes(bytemuck::cast_slice(&key.look.alleles().to_bits())),
            None => hash.bytes(bytemuck::bytes_of(instance)),
        };
        Some(instances.iter().fold(Dice(0), add).0)
    }
}
