//! Plants: the species schema, and the generator that turns a species into meshes and textures.
//!
//! Start at [`species`], which says what a species is and how to add a field to it. [`skeleton`]
//! grows its stems, [`organs`] places leaves, flowers and fruit on them, [`mesh`] makes triangles
//! of both, and [`paint`] draws their textures.

mod breed;
pub mod builtin;
mod cluster;
pub mod field;
pub mod file;
pub mod life;
pub mod merge;
pub mod mesh;
mod organ_fields;
pub mod organs;
pub mod paint;
pub mod picture;
mod profile;
mod ramp;
pub mod schema;
mod shade;
pub mod skeleton;
mod sketch;
pub mod species;
pub mod species_pictures;
mod stem_fields;
pub mod storey;
pub mod variation;

use species::Species;
use std::sync::Arc;

/// A species that no longer changes, with the hashes that caches know it by.
#[derive(Debug)]
pub struct Kind {
    species: Species,
    /// See [`Species::shape_hash`].
    pub shape_hash: u64,
    /// See [`Species::skin_hash`].
    pub skin_hash: u64,
}

impl Kind {
    pub fn new(species: Species) -> Arc<Self> {
        Arc::new(Self {
            shape_hash: species.shape_hash(),
            skin_hash: species.skin_hash(),
            species,
        })
    }
}

impl std::ops::Deref for Kind {
    type Target = Species;

    fn deref(&self) -> &Species {
        &self.species
    }
}
