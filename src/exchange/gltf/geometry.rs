//! Meshes, as plain data.

use super::material::Material;
use glam::{Vec2, Vec3, Vec4};
use std::sync::Arc;

/// The W of a tangent, which says which way the bitangent points.
const HANDEDNESS: f32 = -1.0;

/// Each list but the indices has one item for each position, or is empty.
#[derive(Clone, Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Linear. They multiply the material's colour.
    pub colours: Vec<[u8; 4]>,
    /// How far it moves with the trunk, with its limb and as a leaf, and then its limb's phase.
    pub wind: Vec<Vec4>,
    pub indices: Vec<u32>,
}

impl Geometry {
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|corners| corners.map(|index| index as usize))
    }

    /// At each vertex, the way that the fronts of its triangles face.
    pub fn face_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for corners in self.triangles() {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            for corner in corners {
                sums[corner] += (b - a).cross(c - a);
            }
        }
        sums.iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }

    /// The way that U runs at each vertex, for a normal map.
    pub(super) fn tangents(&self) -> Vec<[f32; 4]> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for [a, b, c] in self.triangles() {
            let ab = self.positions[b] - self.positions[a];
            let ac = self.positions[c] - self.positions[a];
            let uv_ab = self.uvs[b] - self.uvs[a];
            let uv_ac = self.uvs[c] - self.uvs[a];
            let along_u = (ab * uv_ac.y - ac * uv_ab.y) * uv_ab.perp_dot(uv_ac).signum();
            for corner in [a, b, c] {
                sums[corner] += along_u;
            }
        }
        sums.into_iter()
            .zip(&self.normals)
            .map(|(sum, &normal)| {
                sum.normalize_or_zero()
                    .reject_from_normalized(normal)
                    .normalize_or(normal.any_orthonormal_vector())
                    .extend(HANDEDNESS)
                    .to_array()
            })
            .collect()
    }

    /// Turns every triangle to face the other way.
    pub fn reverse(&mut self) {
        let (triangles, _) = self.indices.as_chunks_mut::<3>();
        triangles.iter_mut().for_each(|corners| corners.reverse());
    }

    /// `other` must have the same lists.
    pub fn append(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.indices
            .extend(other.indices.iter().map(|index| first + index));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.uvs.extend(other.uvs);
        self.colours.extend(other.colours);
        self.wind.extend(other.wind);
    }
}

#[derive(Clone)]
pub struct Primitive {
    pub geometry: Geometry,
    pub material: Arc<Material>,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    /// What the wind's weights are multiplied by, up to 1.
    pub sway: f32,
}

impl Mesh {
    /// Of one material, and still.
    pub fn of(geometry: Geometry, material: Material) -> Self {
        Self {
            primitives: vec![Primitive {
                geometry,
                material: material.into(),
            }],
            sway: 0.0,
        }
    }
}
