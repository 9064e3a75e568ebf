//! One detail level of a plant as glTF primitives, with its packed vertices unpacked to floats.

use super::buffer::Buffer;
use super::materials::Material;
use crate::botany::life::Phenology;
use crate::botany::mesh::{BARK_REPEATS, Part, Vertex};
use crate::botany::paint::Region;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::collections::HashMap;

/// The W of a tangent, which says which way the bitangent points.
const HANDEDNESS: f32 = -1.0;

type Triangle = [Vertex; 3];

/// A primitive for each material among the triangles.
pub fn add_primitives(
    buffer: &mut Buffer,
    triangles: impl IntoIterator<Item = Triangle>,
    plant_height_m: f32,
    season: Phenology,
) -> Vec<Value> {
    let mut by_material: [Vec<Triangle>; Material::ALL.len()] = Default::default();
    for triangle in triangles {
        let material = Material::of(&triangle[0]);
        by_material[material as usize].push(if material == Material::Foliage {
            wound_to_face_its_normals(triangle)
        } else {
            triangle
        });
    }
    let mut primitives = Vec::new();
    for (material, triangles) in Material::ALL.into_iter().zip(&by_material) {
        if !triangles.is_empty() {
            let primitive = add_primitive(buffer, material, triangles, season, plant_height_m);
            primitives.push(primitive);
        }
    }
    primitives
}

fn add_primitive(
    buffer: &mut Buffer,
    material: Material,
    triangles: &[Triangle],
    season: Phenology,
    plant_height_m: f32,
) -> Value {
    let (vertices, indices) = indexed(triangles);
    let positions: Vec<Vec3> = vertices
        .iter()
        .map(|vertex| Vec3::from(vertex.position) * season.stature)
        .collect();
    let normals: Vec<Vec3> = vertices.iter().map(normal).collect();
    let uvs: Vec<Vec2> = vertices.iter().map(|vertex| uv(vertex, season)).collect();
    let winds: Vec<[f32; 4]> = vertices
        .iter()
        .map(|vertex| wind(vertex, material, plant_height_m))
        .collect();

    let position_accessor = buffer.add_positions(&positions);
    let index_accessor = buffer.add_indices(&indices);
    let mut attributes = json!({
        "POSITION": position_accessor,
        "NORMAL": buffer.add_attribute(&normals),
        "TEXCOORD_0": buffer.add_attribute(&uvs),
        "_WIND": buffer.add_attribute(&winds),
    });
    if material != Material::Foliage {
        let tangents = tangents(&indices, &positions, &normals, &uvs);
        attributes["TANGENT"] = json!(buffer.add_attribute(&tangents));
    }
    json!({"material": material as usize, "indices": index_accessor, "attributes": attributes})
}

/// A leaf's normal is bent toward the light, and its front must be that side.
fn wound_to_face_its_normals(mut triangle: Triangle) -> Triangle {
    let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
    let front = (b - a).cross(c - a);
    let normals: Vec3 = triangle.iter().map(normal).sum();
    if front.dot(normals) < 0.0 {
        triangle.reverse();
    }
    triangle
}

/// Each distinct vertex once, and the triangles' corners as indices into those.
fn indexed(triangles: &[Triangle]) -> (Vec<Vertex>, Vec<u32>) {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    let mut index_of = HashMap::new();
    for &vertex in triangles.as_flattened() {
        let bits: [u32; 6] = bytemuck::cast(vertex);
        let index = *index_of.entry(bits).or_insert_with(|| {
            vertices.push(vertex);
            vertices.len() as u32 - 1
        });
        indices.push(index);
    }
    (vertices, indices)
}

fn normal(vertex: &Vertex) -> Vec3 {
    Vec3::from(vertex.normal.map(f32::from)).normalize_or(Vec3::Y)
}

fn uv(vertex: &Vertex, season: Phenology) -> Vec2 {
    let uv = Vec2::from(vertex.uv.map(f32::from)) / f32::from(u16::MAX);
    if vertex.is(Part::Bark) || vertex.is(Part::DeadWood) {
        uv * BARK_REPEATS
    } else if vertex.is_out(season) {
        uv
    } else {
        // A spray that has lost its leaves shows its twigs.
        uv * Region::TWIG.scale_from(Region::LEAF) + Region::TWIG.offset_from(Region::LEAF)
    }
}

/// How far a vertex moves with the trunk, with its limb and as a leaf, and then its limb's phase.
fn wind(vertex: &Vertex, material: Material, plant_height_m: f32) -> [f32; 4] {
    let share = |byte: u8| f32::from(byte) / 255.0;
    let up_trunk = (vertex.position[1] / plant_height_m).clamp(0.0, 1.0);
    let [along_limb, limb_phase] = vertex.limb.map(share);
    let flutter = if material == Material::Foliage {
        share(vertex.tip)
    } else {
        0.0
    };
    [
        up_trunk.powi(2),
        along_limb * along_limb,
        flutter,
        limb_phase,
    ]
}

/// The way that U runs at each vertex, for the bark's normal map.
fn tangents(indices: &[u32], positions: &[Vec3], normals: &[Vec3], uvs: &[Vec2]) -> Vec<[f32; 4]> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    let (triangles, _) = indices.as_chunks::<3>();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| index as usize);
        let ab = positions[b] - positions[a];
        let ac = positions[c] - positions[a];
        let uv_ab = uvs[b] - uvs[a];
        let uv_ac = uvs[c] - uvs[a];
        let along_u = (ab * uv_ac.y - ac * uv_ab.y) * uv_ab.perp_dot(uv_ac).signum();
        for corner in [a, b, c] {
            sums[corner] += along_u;
        }
    }
    sums.into_iter()
        .zip(normals)
        .map(|(sum, &normal)| {
            sum.reject_from_normalized(normal)
                .normalize_or(normal.any_orthonormal_vector())
                .extend(HANDEDNESS)
                .to_array()
        })
        .collect()
}
