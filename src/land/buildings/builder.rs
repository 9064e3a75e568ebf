//! Builds a mesh of flat-shaded solids, in a frame that can be moved and turned.

use super::finish::Finish;
use crate::curve::byte;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

// The share of the sky that a vertex sees, out of 127.
const OPEN_SKY: i8 = 120;
const SHELTERED_SKY: i8 = 70;
/// A vertex is sheltered within this height of the eaves, unless its face looks up.
const SHELTER_M: f32 = 0.7;
/// A face looks up from this Y of its normal on.
const UPWARD_NORMAL: f32 = 0.3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from the village's middle, and above the sea.
    pub position: Vec3,
    /// Level across the face, and up it, in metres.
    pub uv: Vec2,
    /// The normal, and the share of the sky that is seen.
    pub normal: [i8; 4],
    /// The colour and the material.
    pub finish: [u8; 4],
}

pub(super) struct MeshBuilder {
    vertices: Vec<Vertex>,
    /// From the frame that solids are given in to the village's.
    frame: Affine3A,
    /// The height of the eaves, under which the walls are shaded.
    eaves: f32,
}

impl MeshBuilder {
    pub fn new() -> Self {
        Self {
            vertices: Vec::new(),
            frame: Affine3A::IDENTITY,
            eaves: f32::MAX,
        }
    }

    pub fn into_vertices(self) -> Vec<Vertex> {
        self.vertices
    }

    /// A dice key for the part that is built next: the count of vertices, which no two parts share.
    pub fn part_key(&self) -> u64 {
        self.vertices.len() as u64
    }

    pub fn set_frame(&mut self, frame: Affine3A) {
        self.frame = frame;
    }

    pub fn set_eaves(&mut self, height: f32) {
        self.eaves = height;
    }

    /// Builds with the frame moved to `origin` and turned by `quarters` of a circle.
    pub fn within(&mut self, origin: Vec3, quarters: u32, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame *= Affine3A::from_translation(origin)
            * Affine3A::from_rotation_y(quarters as f32 * FRAC_PI_2);
        build(self);
        self.frame = outer;
    }

    /// A flat, convex face whose corners run anticlockwise as seen from outside.
    pub fn face(&mut self, corners: &[Vec3], Finish { material, colour }: Finish) {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let up = normal.cross(across);
        let packed = self.frame.transform_vector3(normal) * f32::from(i8::MAX);
        let triangle_fan = (2..corners.len()).flat_map(|index| [0, index - 1, index]);
        for index in triangle_fan {
            let at = corners[index];
            let is_sheltered = normal.y < UPWARD_NORMAL && (at.y - self.eaves).abs() < SHELTER_M;
            let sky = if is_sheltered {
                SHELTERED_SKY
            } else {
                OPEN_SKY
            };
            self.vertices.push(Vertex {
                position: self.frame.transform_point3(at),
                uv: Vec2::new(at.dot(across), at.dot(up)),
                normal: [packed.x as i8, packed.y as i8, packed.z as i8, sky],
                finish: [
                    byte(colour.x),
                    byte(colour.y),
                    byte(colour.z),
                    material as u8,
                ],
            });
        }
    }

    /// The solid that `outline` sweeps out along `depth`. The outline runs anticlockwise as seen
    /// from the far end.
    pub fn prism(&mut self, outline: &[Vec3], depth: Vec3, finish: Finish) {
        let far_end: Vec<_> = outline.iter().map(|&at| at + depth).collect();
        let near_end: Vec<_> = outline.iter().rev().copied().collect();
        self.face(&far_end, finish);
        self.face(&near_end, finish);
        for (index, &at) in outline.iter().enumerate() {
            let next = outline[(index + 1) % outline.len()];
            self.face(&[at, next, next + depth, at + depth], finish);
        }
    }

    /// The box between two opposite corners.
    pub fn block(&mut self, low: Vec3, high: Vec3, finish: Finish) {
        let outline = [
            low,
            low.with_x(high.x),
            high.with_z(low.z),
            low.with_y(high.y),
        ];
        self.prism(&outline, Vec3::Z * (high.z - low.z), finish);
    }

    /// A box from `bottom` to `top` that reaches `half` along X and Z from a point on the X axis.
    pub fn upright(&mut self, x: f32, half: Vec2, bottom: f32, top: f32, finish: Finish) {
        let low = Vec3::new(x - half.x, bottom, -half.y);
        let high = Vec3::new(x + half.x, top, half.y);
        self.block(low, high, finish);
    }

    /// A bar of square section.
    pub fn beam(&mut self, from: Vec3, to: Vec3, thickness: f32, finish: Finish) {
        let along = (to - from).normalize_or(Vec3::Y);
        let across = along.cross(Vec3::Y).normalize_or(Vec3::X) * thickness / 2.0;
        let other = along.cross(across);
        let section = [
            -across - other,
            across - other,
            across + other,
            other - across,
        ];
        self.prism(&section.map(|offset| from + offset), to - from, finish);
    }
}
