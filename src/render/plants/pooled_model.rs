//! What tells one model from another, and what is kept of it once it is on the GPU.

use super::extents::impostor_extents;
use super::geometry::{Place, Room};
use super::records::{Extents, MeshRecord};
use crate::botany::mesh::{LEVELS, Level, Model, Vertex};
use crate::botany::support::Support;
use crate::scene::Bounds;
use crate::scene::plants::Shape;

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

/// One level of a model, by itself.
pub(super) struct LevelMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    parts: Parts,
}

/// Where a level's winter twigs and its organs start among its indices.
#[derive(Clone, Copy)]
struct Parts {
    twigs_start: u32,
    organs_start: u32,
}

impl LevelMesh {
    fn of(model: &Model, level: &Level) -> Self {
        let first_index = level.wood.start;
        let indices = &model.indices[first_index as usize..level.organs.end as usize];
        let first = indices.iter().min().copied().unwrap_or(0);
        let end = indices.iter().max().map_or(0, |last| last + 1);
        Self {
            vertices: model.vertices[first as usize..end as usize].to_vec(),
            indices: indices.iter().map(|index| index - first).collect(),
            parts: Parts {
                twigs_start: level.twigs.start - first_index,
                organs_start: level.organs.start - first_index,
            },
        }
    }
}

/// A model on its way to the GPU. Each level takes more room than all the coarser ones, and fewer
/// plants are near enough for it, so it has them only from the finest that is wanted.
pub(super) struct GrownModel {
    measures: PooledModel,
    meshes: Vec<LevelMesh>,
}

impl GrownModel {
    pub fn new(model: &Model, finest: usize) -> Self {
        let levels = model.levels[finest..].iter();
        Self {
            measures: PooledModel {
                bounds: Bounds {
                    height: model.height(),
                    radius: model.radius,
                },
                stems: model.stems,
                thinned: model.thinned,
                extents: impostor_extents(model),
                levels: Vec::new(),
            },
            meshes: levels.map(|level| LevelMesh::of(model, level)).collect(),
        }
    }

    pub fn finest(&self) -> usize {
        LEVELS - self.meshes.len()
    }

    /// Each with its level's number.
    pub fn coarsest_first(&self) -> impl Iterator<Item = (usize, &LevelMesh)> {
        (self.finest()..LEVELS).zip(&self.meshes).rev()
    }

    pub fn room(&self) -> Room {
        Room {
            vertices: self.meshes.iter().map(|mesh| mesh.vertices.len()).sum(),
            indices: self.meshes.iter().map(|mesh| mesh.indices.len()).sum(),
        }
    }

    pub fn without_levels(&self) -> PooledModel {
        self.measures.clone()
    }
}

/// A model on the GPU.
#[derive(Clone)]
pub struct PooledModel {
    pub bounds: Bounds,
    pub stems: usize,
    pub thinned: bool,
    pub(super) extents: Extents,
    /// The coarsest first, and as many as it has.
    levels: Vec<PooledLevel>,
}

#[derive(Clone)]
struct PooledLevel {
    place: Place,
    parts: Parts,
    last_used: u64,
}

impl PooledModel {
    /// In each level.
    pub fn triangles(&self) -> [u32; LEVELS] {
        self.meshes().map(MeshRecord::triangles)
    }

    pub(super) fn has(&self, level: usize) -> bool {
        level + self.levels.len() >= LEVELS
    }

    /// The finest that it has stands in for those that it lacks.
    pub(super) fn meshes(&self) -> [MeshRecord; LEVELS] {
        std::array::from_fn(|level| {
            let PooledLevel { place, parts, .. } =
                &self.levels[(LEVELS - level).min(self.levels.len()) - 1];
            let first_index = place.indices.start as u32;
            MeshRecord {
                wood_start: first_index,
                twigs_start: first_index + parts.twigs_start,
                organs_start: first_index + parts.organs_start,
                end: place.indices.end as u32,
                base_vertex: place.vertices.start as u32,
            }
        })
    }

    pub(super) fn add_finer(&mut self, mesh: &LevelMesh, place: Place, now: u64) {
        self.levels.push(PooledLevel {
            place,
            parts: mesh.parts,
            last_used: now,
        });
    }

    pub(super) fn keep_from(&mut self, finest: usize, now: u64) {
        for level in self.levels.iter_mut().take(LEVELS - finest) {
            level.last_used = now;
        }
    }

    /// Returns where it was. The coarsest goes only with the model.
    pub(super) fn drop_finest_unused_since(&mut self, since: u64) -> Option<Place> {
        let has_finer = self.levels.len() > 1;
        let is_unused = |level: &mut PooledLevel| has_finer && level.last_used < since;
        self.levels.pop_if(is_unused).map(|level| level.place)
    }

    pub(super) fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.levels.iter_mut().map(|level| &mut level.place)
    }
}
