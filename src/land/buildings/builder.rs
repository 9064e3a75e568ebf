//! Builds a mesh of solids, in a frame that can be moved and turned.

use super::finish::Finish;
use crate::curve::byte;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

// The share of the sky that a vertex sees.
const OPEN_SKY: f32 = 0.945;
const SHELTERED_SKY: f32 = 0.555;
/// A vertex is sheltered within this height of the eaves, unless its face looks up.
const SHELTER_M: f32 = 0.7;
/// A face looks up from this Y of its normal on.
const UPWARD_NORMAL: f32 = 0.3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from its model's middle, and above the sea.
    pub position: Vec3,
    /// Level across the face, and up it, in metres.
    pub uv: Vec2,
    /// The normal, and the share of the sky that is seen.
    pub normal: [i8; 4],
    /// The colour and the material.
    pub finish: [u8; 4],
}

/// How near a mesh is to be seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Near,
    Far,
}

/// A corner of a face that is shaded smoothly.
#[derive(Clone, Copy)]
pub(in crate::land) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// The share of it that is seen.
    pub sky: f32,
    pub finish: Finish,
}

pub(in crate::land) struct MeshBuilder {
    pub detail: Detail,
    vertices: Vec<Vertex>,
    /// From the frame that solids are given in to the model's.
    frame: Affine3A,
    /// The height of the eaves, under which the walls are shaded.
    eaves: f32,
}

impl MeshBuilder {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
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
    pub fn face(&mut self, corners: &[Vec3], finish: Finish) {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let up = normal.cross(across);
        for index in triangle_fan(corners.len()) {
            let at = corners[index];
            let is_sheltered = normal.y < UPWARD_NORMAL && (at.y - self.eaves).abs() < SHELTER_M;
            self.push(&Corner {
                position: at,
                normal,
                uv: Vec2::new(at.dot(across), at.dot(up)),
                sky: if is_sheltered {
                    SHELTERED_SKY
                } else {
                    OPEN_SKY
                },
                finish,
            });
        }
    }

    /// The same with a normal and a finish for each corner.
    pub fn smooth_face(&mut self, corners: &[Corner]) {
        triangle_fan(corners.len()).for_each(|index| self.push(&corners[index]));
    }

    fn push(&mut self, corner: &Corner) {
        let normal = self
            .frame
            .transform_vector3(corner.normal)
            .extend(corner.sky);
        let [red, green, blue] = corner.finish.colour.to_array().map(byte);
        self.vertices.push(Vertex {
            position: self.frame.transform_point3(corner.position),
            uv: corner.uv,
            normal: normal
                .to_array()
                .map(|share| (share * f32::from(i8::MAX)) as i8),
            finish: [red, green, blue, corner.finish.material as u8],
        });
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

fn triangle_fan(corners: usize) -> impl Iterator<Item = usize> {
    (2..corners).flat_map(|index| [0, index - 1, index])
}
