//! Turns one skeleton into the meshes of every detail level.

mod blooms;
mod leaves;
mod tubes;

use super::life::{Individual, Phenology};
use super::organs::{self, Organs};
use super::shade::Shade;
use super::skeleton::{self, Skeleton};
use super::sketch::Sketch;
use super::species::Species;
use crate::curve::{byte, smoothstep};
use crate::dice::Dice;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// Mesh levels. The impostor comes after the last.
pub const LEVELS: usize = 3;
/// The size of the smallest detail that each level keeps, against the plant's.
const TOLERANCE: [f32; LEVELS] = [1.0 / 1400.0, 1.0 / 330.0, 1.0 / 130.0];
/// How many times bark may repeat along a stem; `plants.wgsl` scales its coordinates back.
pub const BARK_REPEATS: f32 = 128.0;

/// What a vertex belongs to. `plants.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Bark,
    DeadWood,
    Leaf,
    Spray,
    Flower,
    Fruit,
    Spine,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from the foot of the plant.
    pub position: [f32; 3],
    pub normal: [i8; 3],
    /// The share of the sky that it sees, to 127.
    pub sky: i8,
    pub uv: [u16; 2],
    /// How far it moves with its limb, and that limb's phase.
    pub limb: [u8; 2],
    /// On bark, how young the wood is. Elsewhere, how far it flutters.
    pub tip: u8,
    /// The [`Part`] times 32, plus a roll that orders the organ's coming and going.
    pub part: u8,
}

impl Vertex {
    pub fn is(&self, part: Part) -> bool {
        self.part / 32 == part as u8
    }

    /// Whether its organ is out in a season, as `organ_uv` in `plants.wgsl` decides.
    pub fn is_out(&self, now: Phenology) -> bool {
        let shares = [
            1.0,
            1.0,
            now.leaves,
            now.leaves,
            now.flowers,
            now.fruit,
            1.0,
        ];
        (f32::from(self.part % 32) + 0.5) / 32.0 < shares[usize::from(self.part / 32)]
    }
}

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
        let skeleton = skeleton::grow(species, individual);
        let mut organs = organs::seat(species, individual, &skeleton);
        let sketch = Sketch::of(species, organs.sprigs);

        let middle = |leaf: &organs::Organ| leaf.at + leaf.heading * sketch.top * leaf.size * 0.5;
        let points = skeleton.nodes.iter().map(|node| node.at);
        let (low, high) = corners(
            points.chain(
                organs
                    .leaves
                    .iter()
                    .map(|leaf| middle(leaf) * 2.0 - leaf.at),
            ),
        );
        let card_area = 2.0 * sketch.half_width * sketch.top * sketch.opacity;
        let shade = Shade::new(
            low,
            high,
            organs
                .leaves
                .iter()
                .map(|leaf| (middle(leaf), card_area * leaf.size * leaf.size)),
        );
        let shed = |leaf: &organs::Organ| {
            species.crown.hollow * smoothstep(0.5, 0.15, shade.at(middle(leaf)).0)
        };
        organs
            .leaves
            .retain(|leaf| leaf.dice.unit(20) >= shed(leaf));

        let mut mesher = Mesher {
            species,
            skeleton: &skeleton,
            organs: &organs,
            sketch: &sketch,
            shade: &shade,
            full_cover: None,
            size: (high - low).max_element().max(1e-3),
            vertices: Vec::with_capacity(skeleton.nodes.len() * 8 + organs.leaves.len() * 12),
            indices: Vec::with_capacity(skeleton.nodes.len() * 36 + organs.leaves.len() * 24),
        };
        let mut finest = 0;
        let levels = std::array::from_fn(|level| {
            let start = mesher.indices.len() as u32;
            mesher.stems(level);
            let wood = start..mesher.indices.len() as u32;
            mesher.leaves(level);
            mesher.flowers(level);
            mesher.fruit(level);
            if level == 0 {
                mesher.spines();
                finest = mesher.vertices.len();
            }
            Level {
                organs: wood.end..mesher.indices.len() as u32,
                wood,
            }
        });
        let positions = || {
            mesher.vertices[..finest]
                .iter()
                .map(|vertex| Vec3::from(vertex.position))
        };
        let (low, high) = corners(positions());

        Self {
            low,
            high,
            radius: positions()
                .map(|at| at.xz().length_squared())
                .fold(1e-8, f32::max)
                .sqrt(),
            levels,
            stems: skeleton.axes.len(),
            orders: skeleton.orders(),
            leaves: organs.leaves.len() * sketch.leaves,
            thinned: skeleton.thinned || organs.thinned,
            vertices: mesher.vertices,
            indices: mesher.indices,
        }
    }

    pub fn height(&self) -> f32 {
        self.high.y.max(1e-4)
    }

    /// The mean of the two sides of the bounding box.
    pub fn width(&self) -> f32 {
        (self.high - self.low).xz().element_sum() / 2.0
    }

    /// The triangles of a level that are drawn in a season. A spray without leaves still shows its twigs.
    pub fn shown(&self, level: usize, now: Phenology) -> impl Iterator<Item = [Vertex; 3]> {
        let level = &self.levels[level];
        let corners = self.indices[level.wood.start as usize..level.organs.end as usize]
            .as_chunks()
            .0;
        let triangles = corners
            .iter()
            .map(|corners: &[u32; 3]| corners.map(|index| self.vertices[index as usize]));
        triangles.filter(move |[first, ..]| first.is(Part::Spray) || first.is_out(now))
    }

    /// A hash of what a level shows in a season.
    pub fn hash(&self, level: usize, now: Phenology) -> u64 {
        let fold = |dice: Dice, corners: [Vertex; 3]| {
            dice.bytes(bytemuck::cast_slice(&corners))
                .key(corners[0].is_out(now).into())
        };
        self.shown(level, now).fold(Dice(0), fold).0
    }
}

fn corners(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), at| {
        (low.min(at), high.max(at))
    })
}

struct Mesher<'a> {
    species: &'a Species,
    skeleton: &'a Skeleton,
    organs: &'a Organs,
    sketch: &'a Sketch,
    shade: &'a Shade,
    /// The longest side of the plant.
    size: f32,
    /// How much of the sky all the leaves hide, once that is known.
    full_cover: Option<f32>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

/// What the vertices of one ring or one organ share.
#[derive(Clone, Copy)]
struct Tissue {
    part: Part,
    roll: f32,
    sky: f32,
    reach: f32,
    phase: f32,
    tip: f32,
}

impl Mesher<'_> {
    fn tolerance(&self, level: usize) -> f32 {
        self.size * TOLERANCE[level]
    }

    fn next_vertex(&self) -> u32 {
        self.vertices.len() as u32
    }

    #[inline]
    fn vertex(&mut self, tissue: Tissue, at: Vec3, normal: Vec3, uv: Vec2) {
        let normal = if normal.length_squared() > 1e-20 {
            normal.normalize()
        } else {
            Vec3::Y
        } * 127.4;
        let uv = uv * 65535.0 + 0.5;
        self.vertices.push(Vertex {
            position: at.into(),
            normal: [normal.x as i8, normal.y as i8, normal.z as i8],
            sky: (tissue.sky * 127.0) as i8,
            uv: [uv.x as u16, uv.y as u16],
            limb: [byte(tissue.reach / (self.size * 0.7)), byte(tissue.phase)],
            tip: byte(tissue.tip),
            part: tissue.part as u8 * 32 + (tissue.roll * 31.99) as u8,
        });
    }

    /// Joins the last `rows` rows of `columns` vertices into a surface.
    fn weave(&mut self, rows: u32, columns: u32) {
        let first = self.next_vertex() - rows * columns;
        for row in 0..rows - 1 {
            for column in 0..columns - 1 {
                let a = first + row * columns + column;
                self.indices.extend_from_slice(&[
                    a,
                    a + 1,
                    a + columns,
                    a + 1,
                    a + columns + 1,
                    a + columns,
                ]);
            }
        }
    }

    fn tissue(&self, organ: &organs::Organ, part: Part, middle: Vec3) -> (Tissue, Vec3) {
        let (sky, toward_light) = self.shade.at(middle);
        let tissue = Tissue {
            part,
            roll: organ.dice.unit(21),
            sky,
            reach: organ.reach,
            phase: organ.phase,
            tip: 0.0,
        };
        (tissue, toward_light.normalize_or(Vec3::Y))
    }
}

/// Picks `share` of the items, evenly along the list, which runs stem by stem.
fn evenly<T>(items: &[T], share: f32) -> impl Iterator<Item = &T> {
    let count = ((items.len() as f32 * share).ceil() as usize).min(items.len());
    (0..count).map(move |index| {
        let place = (index as f32 + Dice(index as u64).unit(0)) / count as f32;
        &items[if count == items.len() {
            index
        } else {
            ((place * items.len() as f32) as usize).min(items.len() - 1)
        }]
    })
}
