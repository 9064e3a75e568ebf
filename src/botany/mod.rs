//! Plants: the species schema, and the generator that turns a species into meshes and textures.
//!
//! Start at [`species`], which says what a species is and how to add a field to it. [`skeleton`]
//! grows its stems, [`organs`] places leaves, flowers and fruit on them, [`mesh`] makes triangles
//! of both, and [`paint`] draws their textures. One shoot, flower or fruit is built once, by
//! `shoot` and `bloom`, as a `piece`: the nearest level shows it, and the cards of the others are
//! pictures of it. A climber, an epiphyte or a wood fungus grows on a [`support`].

mod breed;
pub mod builtin;

mod bloom;
mod bloom_fields;
pub mod file;
mod host_fields;
mod leaf_fields;
pub mod life;
pub mod merge;
pub mod mesh;
pub mod organs;
pub mod paint;
pub mod picture;
mod piece;
mod profile;
mod ramp;
pub mod relevance;
pub mod schema;
mod shade;
pub mod shaping;
mod shoot;
pub mod skeleton;
mod sketch;
pub mod species;
pub mod species_pictures;
mod stem_fields;
pub mod storey;
pub mod support;
pub mod variation;

use species::Species;
use std::sync::Arc;

/// A species that no longer changes, with the hashes that caches know it by.
#[derive(Debug)]
pub struct Kind {
    species: Species,
    /// See [`Species::shape_hash`].
    pub shape_hash: u64,
    /// See [`Species::mesh_hash`].
    pub mesh_hash: u64,
    /// See [`Species::skin_hash`].
    pub skin_hash: u64,
    /// See [`Species::bark_hash`].
    pub bark_hash: u64,
}

impl Kind {
    pub fn new(species: Species) -> Arc<Self> {
        Arc::new(Self {
            shape_hash: species.shape_hash(),
            mesh_hash: species.mesh_hash(),
            skin_hash: species.skin_hash(),
            bark_hash: species.bark_hash(),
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
