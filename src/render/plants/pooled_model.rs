//! What tells one model from another, and what is kept of it once it is on the GPU.

use super::records::{Extents, MeshRecord};
use crate::botany::mesh::{LEVELS, Model};
use crate::botany::support::Support;
use crate::scene::Bounds;
use crate::scene::plants::Shape;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelKey {
    mesh_hash: u64,
    support_hash: u64,
    seed: u64,
    age_bits: u32,
    crowding_bits: u32,
}

impl ModelKey {
    pub fn new(shape: &Shape, variant: u64) -> Self {
        Self {
            mesh_hash: shape.kind.mesh_hash,
            support_hash: shape.support.as_ref().map_or(0, Support::hash),
            seed: shape.individual.varied(variant).seed,
            age_bits: shape.individual.age.to_bits(),
            crowding_bits: shape.individual.crowding.to_bits(),
        }
    }
}

/// Which of a model's levels are on the GPU. The first takes more room than the others together,
/// and few plants are near enough for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Levels {
    All,
    /// The second stands in for the first.
    Coarse,
}

impl Levels {
    pub(super) fn cover(self, wanted: Self) -> bool {
        self == wanted || self == Self::All
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::All => Self::Coarse,
            Self::Coarse => Self::All,
        }
    }
}

/// A model on the GPU.
#[derive(Clone)]
pub struct PooledModel {
    pub bounds: Bounds,
    pub stems: usize,
    pub thinned: bool,
    pub(super) extents: Extents,
    pub(super) levels: [MeshRecord; LEVELS],
    pub(super) vertices: Range<usize>,
    pub(super) indices: Range<usize>,
}

impl PooledModel {
    /// `vertices` and `indices` are its places in the pool's buffers.
    pub(super) fn new(
        model: &Model,
        extents: Extents,
        vertices: Range<usize>,
        indices: Range<usize>,
    ) -> Self {
        let first_index = indices.start as u32;
        let levels = model.levels.each_ref().map(|level| MeshRecord {
            wood_start: first_index + level.wood.start,
            twigs_start: first_index + level.twigs.start,
            organs_start: first_index + level.organs.start,
            end: first_index + level.organs.end,
            base_vertex: vertices.start as u32,
        });
        Self {
            bounds: Bounds {
                height: model.height(),
                radius: model.radius,
            },
            stems: model.stems,
            thinned: model.thinned,
            extents,
            levels,
            vertices,
            indices,
        }
    }

    /// In each level.
    pub fn triangles(&self) -> [u32; LEVELS] {
        self.levels.map(MeshRecord::triangles)
    }
}
