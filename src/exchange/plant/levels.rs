//! One grown plant, and its mesh at any level of detail.

use super::billboard::{self, billboard};
use super::collider::collider;
use super::materials::Materials;
use super::meshing::{Mesher, Triangle};
use crate::botany::life::{Individual, Stage};
use crate::botany::mesh::{LEVELS, LOWEST_SHEDDING_M, Model, nearest_triangles};
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::botany::support::Support;
use crate::curve::smoothstep;
use crate::exchange::gltf::Mesh;

/// The number of the last level.
pub const BILLBOARD: usize = LEVELS;
/// The least budget that any plant can be made to fit.
pub const LEAST_TRIANGLES: usize = billboard::TRIANGLES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Single leaves and modelled flowers.
    Nearest,
    /// The wood of one of the game's levels, and the organs of the same or the next.
    Mesh {
        wood: usize,
        organs: usize,
    },
    Billboard,
}

impl Level {
    pub fn numbered(number: usize) -> Self {
        match number {
            BILLBOARD => Self::Billboard,
            _ => Self::Mesh {
                wood: number,
                organs: number,
            },
        }
    }

    /// The numbered levels that are coarser.
    pub fn coarser(self) -> impl Iterator<Item = Self> {
        let next = match self {
            Self::Nearest => 0,
            Self::Mesh { wood, organs } => wood.min(organs) + 1,
            Self::Billboard => BILLBOARD + 1,
        };
        (next..=BILLBOARD).map(Self::numbered)
    }

    /// The distance from which it is drawn, for a plant whose longest side is `size_m`.
    pub fn begins_m(self, size_m: f32) -> f32 {
        /// For a plant of 1 m.
        const FROM_M: [f32; BILLBOARD + 1] = [4.0, 15.0, 30.0, 60.0];

        size_m.sqrt()
            * match self {
                Self::Nearest => 0.0,
                Self::Mesh { wood, organs } => FROM_M[wood.max(organs)],
                Self::Billboard => FROM_M[BILLBOARD],
            }
    }
}

pub struct Specimen<'a> {
    species: &'a Species,
    individual: Individual,
    model: Model,
    mesher: Mesher<'a>,
    is_held: bool,
    shedding: f32,
}

impl<'a> Specimen<'a> {
    pub fn grow(
        species: &'a Species,
        individual: Individual,
        support: Option<&Support>,
        materials: &'a Materials,
    ) -> Self {
        let model = Model::grow_on(species, individual, support);
        let is_held = support.is_some();
        let sways = species.stage(individual.age) == Stage::Living && !is_held;
        Self {
            species,
            individual,
            mesher: Mesher {
                materials,
                height_m: model.height(),
                stature: if is_held {
                    1.0
                } else {
                    materials.season.stature
                },
                sway: species.crown.sway * f32::from(sways),
            },
            model,
            is_held,
            shedding: 0.0,
        }
    }

    /// As it stands among others. See [`Vertex::is_shed`](crate::botany::mesh::Vertex::is_shed).
    #[must_use]
    pub fn shedding(self, shedding: f32) -> Self {
        let [low_m, high_m] = LOWEST_SHEDDING_M;
        Self {
            shedding: shedding * smoothstep(low_m, high_m, self.model.height()),
            ..self
        }
    }

    /// Whether a budget left stems or leaves out.
    pub fn is_thinned(&self) -> bool {
        self.model.thinned
    }

    pub fn height_m(&self) -> f32 {
        self.model.height() * self.mesher.stature
    }

    pub fn width_m(&self) -> f32 {
        self.model.radius * 2.0 * self.mesher.stature
    }

    /// Whether it is out of season, and nothing of it shows.
    pub fn is_hidden(&self) -> bool {
        self.triangles(Level::numbered(0)).is_empty()
    }

    pub fn is_log(&self) -> bool {
        self.species.stage(self.individual.age) == Stage::Log
    }

    /// Whether it stands about its own foot, and neither lies nor is held.
    pub fn is_upright(&self) -> bool {
        !self.is_held && !self.is_log()
    }

    /// For a billboard, those that it is a picture of.
    fn triangles(&self, level: Level) -> Vec<Triangle> {
        let season = self.mesher.materials.season;
        let is_wood = |[first, ..]: &Triangle| first.is_wood();
        match level {
            Level::Nearest => nearest_triangles(self.species, self.individual, &self.model, season),
            Level::Mesh { wood, organs } => {
                let organs = self.model.shown(organs, season);
                let wood = self.model.shown(wood, season).filter(is_wood);
                let is_kept =
                    |organ: &Triangle| !is_wood(organ) && !organ[0].is_shed(self.shedding);
                wood.chain(organs.filter(is_kept)).collect()
            }
            Level::Billboard => self.triangles(Level::numbered(0)),
        }
    }

    pub fn triangle_count(&self, level: Level) -> usize {
        match level {
            Level::Billboard => billboard::TRIANGLES,
            _ => self.mesher.count(self.triangles(level)),
        }
    }

    /// The level with the most triangles, no finer than `finest`, that keeps within a budget.
    pub fn level_within(&self, finest: Level, budget: usize) -> Level {
        let most = self.triangle_count(finest);
        if most <= budget {
            return finest;
        }
        let pairs = (0..LEVELS).flat_map(|wood| (0..LEVELS).map(move |organs| (wood, organs)));
        pairs
            .filter(|(wood, organs)| wood.abs_diff(*organs) <= 1)
            .map(|(wood, organs)| Level::Mesh { wood, organs })
            .map(|level| (self.triangle_count(level), level))
            .filter(|(count, _)| (1..=budget).contains(count))
            .max_by_key(|(count, _)| *count)
            .map_or(Level::Billboard, |(_, level)| level)
    }

    /// A billboard's picture has this name and side.
    pub fn mesh(&self, level: Level, billboard_name: &str, billboard_side: u32) -> Mesh {
        let mesh = self.mesher.mesh(self.triangles(level));
        match level {
            Level::Billboard => billboard(&self.mesher, &mesh, billboard_name, billboard_side),
            _ => mesh,
        }
    }

    /// What can be walked through has none.
    pub fn collider(&self) -> Option<Mesh> {
        let is_solid = Storey::of(self.species) != Storey::Ground;
        let trunk = self.model.shown(0, self.mesher.materials.season);
        is_solid.then(|| collider(trunk, self.is_log()))?
    }
}
