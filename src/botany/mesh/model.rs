//! A plant's finished meshes, and the order in which their parts are made.

use super::builder::MeshBuilder;
use super::coverage::Coverage;
use super::detail::{FINEST_LEVEL, LEVELS};
use super::plant::{GrownPlant, bounding_box};
use super::vertex::{Part, Vertex};
use super::{flowers, fruit, leaves, spines, wood};
use crate::botany::life::{Individual, Phenology};
use crate::botany::species::Species;
use crate::dice::Dice;
use glam::{Vec3, Vec3Swizzles};
use std::ops::Range;

// Others divide by a model's height and radius.
const MIN_HEIGHT_M: f32 = 1e-4;
const MIN_RADIUS_SQUARED_M2: f32 = 1e-8;

/// One detail level, as ranges of the model's indices.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// Opaque and one-sided.
    pub wood: Range<u32>,
    /// Masked and two-sided.
    pub organs: Range<u32>,
}

/// One plant, ready to draw in any month.
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub levels: [Level; LEVELS],
    /// The corners of the finest level.
    pub low: Vec3,
    pub high: Vec3,
    /// The farthest that the finest level reaches from the upright through its foot.
    pub radius: f32,
    pub stems: usize,
    pub orders: usize,
    /// Single leaves, counting those drawn on sprays.
    pub leaves: usize,
    /// Whether a budget left stems or leaves out.
    pub thinned: bool,
}

impl Model {
    pub fn grow(species: &Species, individual: Individual) -> Self {
        let plant = GrownPlant::new(species, individual);
        let skeleton = &plant.skeleton;
        let cards = plant.organs.leaves.len();
        let coverage = Coverage::new(&plant);
        let mut mesh = MeshBuilder::new(plant.size, skeleton.nodes.len(), cards);

        let mut finest_vertices = 0;
        let levels = std::array::from_fn(|level| {
            let ranges = add_level(&mut mesh, &plant, &coverage, level);
            if level == FINEST_LEVEL {
                finest_vertices = mesh.vertices.len();
            }
            ranges
        });

        let positions = mesh.vertices[..finest_vertices]
            .iter()
            .map(|vertex| Vec3::from(vertex.position));
        let (low, high) = bounding_box(positions.clone());
        let radius = positions
            .map(|at| at.xz().length_squared())
            .fold(MIN_RADIUS_SQUARED_M2, f32::max)
            .sqrt();
        Self {
            vertices: mesh.vertices,
            indices: mesh.indices,
            levels,
            low,
            high,
            radius,
            stems: skeleton.axes.len(),
            orders: skeleton.orders(),
            leaves: cards * plant.sketch.leaves,
            thinned: skeleton.thinned || plant.organs.thinned,
        }
    }

    pub fn height(&self) -> f32 {
        self.high.y.max(MIN_HEIGHT_M)
    }

    /// The mean of the two sides of the bounding box.
    pub fn width(&self) -> f32 {
        (self.high - self.low).xz().element_sum() / 2.0
    }

    /// The triangles of a level that are drawn in a season. A spray without leaves still shows its
    /// twigs.
    pub fn shown(&self, level: usize, now: Phenology) -> impl Iterator<Item = [Vertex; 3]> {
        let level = &self.levels[level];
        let indices = &self.indices[level.wood.start as usize..level.organs.end as usize];
        let (triangles, _) = indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|corners| corners.map(|index| self.vertices[index as usize]))
            .filter(move |[first, ..]| first.is(Part::Spray) || first.is_out(now))
    }

    /// A hash of what a level shows in a season.
    pub fn hash(&self, level: usize, now: Phenology) -> u64 {
        let mut hash = Dice(0);
        for corners in self.shown(level, now) {
            hash = hash
                .bytes(bytemuck::cast_slice(&corners))
                .key(corners[0].is_out(now).into());
        }
        hash.0
    }
}

fn add_level(
    mesh: &mut MeshBuilder,
    plant: &GrownPlant,
    coverage: &Coverage,
    level: usize,
) -> Level {
    let wood_start = mesh.next_index();
    wood::add(mesh, plant, level);
    let organs_start = mesh.next_index();
    leaves::add(mesh, plant, coverage, level);
    flowers::add(mesh, plant, level);
    fruit::add(mesh, plant, level);
    if level == FINEST_LEVEL {
        spines::add(mesh, plant);
    }
    Level {
        wood: wood_start..organs_start,
        organs: organs_start..mesh.next_index(),
    }
}
