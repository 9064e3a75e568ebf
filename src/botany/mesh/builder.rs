//! Gathers a plant's vertices and triangles, and packs each vertex.

use super::vertex::{Part, ROLL_STEPS, Vertex};
use crate::botany::paint::Region;
use crate::botany::piece::{Piece, Swatch, Tissue, grid_indices};
use crate::curve::byte;
use glam::{Affine3A, Vec2, Vec3};

/// The lever arm at which a limb sways the most, against the plant's size.
const FULL_SWAY_LEVER_ARM: f32 = 0.7;
/// A normal that is shorter than this, squared, has no direction to trust.
const MIN_NORMAL_SQUARED: f32 = 1e-20;
// What 1 becomes in each packed field, before it is cut to a whole number.
const NORMAL_SCALE: f32 = 127.4;
const SKY_SCALE: f32 = 127.0;
const UV_SCALE: f32 = 65535.0;
const ROLL_SCALE: f32 = 31.99;

/// What the vertices of one ring or one organ share.
#[derive(Clone, Copy)]
pub(super) struct Attributes {
    pub part: Part,
    /// From 0 to 1. An organ is out while the season's share of its kind is above this.
    pub season_roll: f32,
    /// The share of the sky that is seen.
    pub sky: f32,
    /// The length of limb from the trunk, in metres.
    pub lever_arm: f32,
    pub sway_phase: f32,
    /// On bark, how young the wood is. Elsewhere, how far it flutters.
    pub youth_or_flutter: f32,
}

pub(super) struct MeshBuilder {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// In metres.
    full_sway_lever_arm: f32,
}

impl MeshBuilder {
    /// For a plant whose longest side is `plant_size`, with so many nodes and leaves.
    pub fn new(plant_size: f32, nodes: usize, leaves: usize) -> Self {
        // Rough needs over all levels, so that the lists seldom have to grow.
        const VERTICES_PER_NODE: usize = 8;
        const VERTICES_PER_LEAF: usize = 12;
        const INDICES_PER_NODE: usize = 36;
        const INDICES_PER_LEAF: usize = 24;

        Self {
            vertices: Vec::with_capacity(nodes * VERTICES_PER_NODE + leaves * VERTICES_PER_LEAF),
            indices: Vec::with_capacity(nodes * INDICES_PER_NODE + leaves * INDICES_PER_LEAF),
            full_sway_lever_arm: plant_size * FULL_SWAY_LEVER_ARM,
        }
    }

    /// The height of the highest of the first so many vertices.
    pub fn top(&self, vertices: usize) -> f32 {
        self.vertices[..vertices]
            .iter()
            .map(|vertex| vertex.position[1])
            .fold(0.0, f32::max)
    }

    pub fn scale(&mut self, factor: f32) {
        for vertex in &mut self.vertices {
            vertex.position = vertex.position.map(|metres| metres * factor);
        }
    }

    pub fn next_vertex(&self) -> u32 {
        self.vertices.len() as u32
    }

    pub fn next_index(&self) -> u32 {
        self.indices.len() as u32
    }

    /// [`Vertex::limb`].
    #[inline]
    pub fn limb(&self, attributes: Attributes) -> [u8; 2] {
        [
            byte(attributes.lever_arm / self.full_sway_lever_arm),
            byte(attributes.sway_phase),
        ]
    }

    /// `normal` may have any length.
    #[inline]
    pub fn push_vertex(&mut self, attributes: Attributes, at: Vec3, normal: Vec3, uv: Vec2) {
        let unit_normal = if normal.length_squared() > MIN_NORMAL_SQUARED {
            normal.normalize()
        } else {
            Vec3::Y
        };
        let normal = unit_normal * NORMAL_SCALE;
        let uv = uv * UV_SCALE + 0.5;

        self.vertices.push(Vertex {
            position: at.into(),
            normal: [normal.x as i8, normal.y as i8, normal.z as i8],
            sky: (attributes.sky * SKY_SCALE) as i8,
            uv: [uv.x as u16, uv.y as u16],
            limb: self.limb(attributes),
            tip: byte(attributes.youth_or_flutter),
            part: attributes.part as u8 * ROLL_STEPS + (attributes.season_roll * ROLL_SCALE) as u8,
        });
    }

    /// Adds a piece. Each of its points takes its own share of the sky and of the flutter.
    pub fn push_piece(&mut self, attributes: Attributes, piece: &Piece, placing: Affine3A) {
        let first = self.next_vertex();
        self.indices
            .extend(piece.indices.iter().map(|index| first + index));
        for point in &piece.points {
            let roll = attributes.season_roll + point.roll;
            let own = Attributes {
                part: part_of(attributes.part, point.tissue),
                season_roll: if roll < 1.0 { roll } else { roll - 1.0 },
                sky: attributes.sky * point.sky,
                youth_or_flutter: point.flutter,
                ..attributes
            };
            self.push_vertex(
                own,
                placing.transform_point3(point.at),
                placing.transform_vector3(point.normal),
                Region::uv_of(point.tissue, point.uv),
            );
        }
    }

    /// Joins the last `rows` rows of `columns` vertices into a surface.
    pub fn triangulate_grid(&mut self, rows: u32, columns: u32) {
        let first = self.next_vertex() - rows * columns;
        // `for_each` is several times as fast here as `extend`.
        grid_indices(first, rows, columns).for_each(|index| self.indices.push(index));
    }
}

/// The part that one tissue of an organ belongs to.
fn part_of(organ: Part, tissue: Tissue) -> Part {
    match (organ, tissue) {
        (Part::Flower, Tissue::Petal | Tissue::Lip | Tissue::Plain(Swatch::Corolla)) => organ,
        (Part::Flower, _) => Part::Calyx,
        (_, Tissue::Plain(Swatch::Twig)) => Part::Spine,
        _ => organ,
    }
}
