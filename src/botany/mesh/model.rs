//! A plant's finished meshes.

use super::builder::MeshBuilder;
use super::coverage::Coverage;
use super::detail::{FINEST_LEVEL, LEVELS};
use super::flowers::Flowers;
use super::levels::{Fitted, Level, add_level, finest_top, is_bare};
use super::plant::{GrownPlant, bounding_box};
use super::vertex::{Part, Vertex};
use crate::botany::life::{Individual, Phenology};
use crate::botany::species::Species;
use crate::botany::support::Support;
use crate::dice::Dice;
use glam::{Vec3, Vec3Swizzles};

// Others divide by a model's height and radius.
const MIN_HEIGHT_M: f32 = 1e-4;
const MIN_RADIUS_SQUARED_M2: f32 = 1e-8;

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
        Self::of(&Fitted::new(species, individual))
    }

    /// On a support, if it is given one.
    pub fn grow_on(species: &Species, individual: Individual, support: Option<&Support>) -> Self {
        Self::of(&Fitted::on(species, individual, support))
    }

    /// At the size that its stems and organs come to by themselves, whatever its `height`.
    pub fn unscaled(species: &Species, individual: Individual) -> Self {
        Self::of(&Fitted::unscaled(species, individual))
    }

    fn of(fitted: &Fitted) -> Self {
        let plant = &fitted.plant;
        let flowers = Flowers::new(plant);
        let skeleton = &plant.skeleton;
        let cards = plant.organs.leaves.len();
        let coverage = Coverage::new(plant);
        let mut mesh = MeshBuilder::new(plant.size, skeleton.nodes.len(), cards);

        let mut finest_vertices = 0;
        let levels = std::array::from_fn(|level| {
            let ranges = add_level(&mut mesh, plant, &coverage, &flowers, level);
            if level == FINEST_LEVEL {
                finest_vertices = mesh.vertices.len();
            }
            ranges
        });

        let scale = fitted.scale(|| mesh.top(finest_vertices));
        mesh.scale(scale);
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
            stems: skeleton.stem_count(),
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
        let twigs = if is_bare(now.leaves) {
            level.twigs.clone()
        } else {
            0..0
        };
        [level.wood.clone(), twigs, level.organs.clone()]
            .into_iter()
            .flat_map(|range| {
                self.indices[range.start as usize..range.end as usize]
                    .as_chunks::<3>()
                    .0
            })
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

/// The mean height to which a species' stems and organs would grow if they were not scaled.
pub fn natural_height(species: &Species) -> f32 {
    let plant = GrownPlant::new(species, species.prime(), Some(1.0));
    finest_top(&plant) * species.about.height / plant.skeleton.height
}
