//! Gathers a plant's vertices and triangles, and packs each vertex.

use super::vertex::{Part, ROLL_STEPS, Vertex};
use crate::curve::byte;
use glam::{Vec2, Vec3};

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

    pub fn next_vertex(&self) -> u32 {
        self.vertices.len() as u32
    }

    pub fn next_index(&self) -> u32 {
        self.indices.len() as u32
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
        let sway = attributes.lever_arm / self.full_sway_lever_arm;
        self.vertices.push(Vertex {
            position: at.into(),
            normal: [normal.x as i8, normal.y as i8, normal.z as i8],
            sky: (attributes.sky * SKY_SCALE) as i8,
            uv: [uv.x as u16, uv.y as u16],
            limb: [byte(sway), byte(attributes.sway_phase)],
            tip: byte(attributes.youth_or_flutter),
            part: attributes.part as u8 * ROLL_STEPS + (attributes.season_roll * ROLL_SCALE) as u8,
        });
    }

    /// Joins the last `rows` rows of `columns` vertices into a surface.
    pub fn triangulate_grid(&mut self, rows: u32, columns: u32) {
        let first = self.next_vertex() - rows * columns;
        for row in 0..rows - 1 {
            for column in 0..columns - 1 {
                let here = first + row * columns + column;
                let above = here + columns;
                self.indices.extend_from_slice(&[
                    here,
                    here + 1,
                    above,
                    here + 1,
                    above + 1,
                    above,
                ]);
            }
        }
    }
}
