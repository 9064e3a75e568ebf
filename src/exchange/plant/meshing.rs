//! Unpacks the game's triangles into a mesh, with a primitive for each surface.

use super::faces;
use super::materials::Materials;
use super::surface::{Surface, sheet_uv, stored_uv};
use crate::botany::mesh::{BARK_REPEATS, ROLL_STEPS, Vertex};
use crate::curve::byte;
use crate::exchange::gltf::{Geometry, Mesh, Primitive};
use glam::{Vec3, Vec4};
use std::collections::{BTreeMap, HashMap};

/// Between the two faces of a leaf, against the plant's height.
const FACE_GAP: f32 = 5e-5;

pub type Triangle = [Vertex; 3];

/// What all the levels of one plant share.
pub struct Mesher<'a> {
    pub materials: &'a Materials,
    /// Of its model, before `stature`.
    pub height_m: f32,
    pub stature: f32,
    pub sway: f32,
}

impl Mesher<'_> {
    pub fn mesh(&self, triangles: impl IntoIterator<Item = Triangle>) -> Mesh {
        let mut by_surface: BTreeMap<Surface, Vec<Triangle>> = BTreeMap::new();
        for triangle in triangles {
            let surface = Surface::of(&triangle, self.materials.season);
            by_surface.entry(surface).or_default().push(triangle);
        }
        let primitive = |(surface, triangles): (Surface, Vec<Triangle>)| Primitive {
            geometry: self.geometry(surface, &triangles),
            material: self.materials.of(surface).clone(),
        };
        Mesh {
            primitives: by_surface.into_iter().map(primitive).collect(),
            sway: self.sway,
        }
    }

    /// How many triangles [`Self::mesh`] makes of these.
    pub fn count(&self, triangles: impl IntoIterator<Item = Triangle>) -> usize {
        let is_paired = |triangle: &Triangle| {
            self.materials.style.has_paired_faces()
                && Surface::of(triangle, self.materials.season).is_thin()
        };
        let faces = |triangle| 1 + usize::from(is_paired(&triangle));
        triangles.into_iter().map(faces).sum()
    }

    /// Lights a thin surface from both sides.
    pub fn face_both_ways(&self, geometry: &mut Geometry) {
        if self.materials.style.has_paired_faces() {
            faces::pair(geometry, self.height_m * FACE_GAP);
        } else {
            faces::flatten(geometry);
        }
    }

    fn geometry(&self, surface: Surface, triangles: &[Triangle]) -> Geometry {
        let mut geometry = Geometry::default();
        let mut index_of = HashMap::new();
        for vertex in triangles.as_flattened() {
            let bits: [u32; 6] = bytemuck::cast(*vertex);
            let index = *index_of.entry(bits).or_insert_with(|| {
                self.push(&mut geometry, surface, vertex);
                geometry.positions.len() as u32 - 1
            });
            geometry.indices.push(index);
        }
        if surface.is_thin() {
            self.face_both_ways(&mut geometry);
        } else if surface.region().is_some() {
            faces::wind_outward(&mut geometry);
        }
        geometry
    }

    fn push(&self, geometry: &mut Geometry, surface: Surface, vertex: &Vertex) {
        let materials = self.materials;
        let on_sheet = sheet_uv(vertex, materials.season);
        let position = Vec3::from(vertex.position);
        let normal = Vec3::from(vertex.normal.map(f32::from));
        let colour = match surface {
            Surface::Stalks => materials.swatch(on_sheet),
            _ if surface.is_leaf() => self.leaf_shade(vertex),
            _ => Vec3::ONE,
        };
        geometry.positions.push(position * self.stature);
        geometry.normals.push(normal.normalize_or(Vec3::Y));
        geometry
            .colours
            .push(colour.extend(1.0).to_array().map(byte));
        geometry.wind.push(self.wind(surface, vertex));
        geometry.uvs.push(match surface.region() {
            Some(region) => region.uv_alone(on_sheet, materials.side_of(region)),
            None => stored_uv(vertex) * BARK_REPEATS,
        });
    }

    /// Leaves differ a little, and those deep in the crown are darker. A path tracer finds that
    /// shade for itself.
    fn leaf_shade(&self, vertex: &Vertex) -> Vec3 {
        const DEEP_IN_THE_CROWN: Vec3 = Vec3::new(0.4, 0.48, 0.5);
        const DARKEST_LEAF: Vec3 = Vec3::new(0.66, 0.74, 0.8);
        /// So that a leaf's colour does not follow the order in which leaves fall.
        const REROLL: u8 = 11;

        let roll = f32::from(vertex.part.wrapping_mul(REROLL) % ROLL_STEPS) / f32::from(ROLL_STEPS);
        let sky = match self.materials.style.has_paired_faces() {
            true => (f32::from(vertex.sky) / f32::from(i8::MAX)).max(0.0),
            false => 1.0,
        };
        DARKEST_LEAF.lerp(Vec3::ONE, roll) * DEEP_IN_THE_CROWN.lerp(Vec3::ONE, sky)
    }

    fn wind(&self, surface: Surface, vertex: &Vertex) -> Vec4 {
        let share = |byte: u8| f32::from(byte) / 255.0;
        let up_trunk = (vertex.position[1] / self.height_m).clamp(0.0, 1.0);
        let [along_limb, limb_phase] = vertex.limb.map(share);
        let flutter = share(vertex.tip) * f32::from(surface.region().is_some());
        Vec4::new(up_trunk.powi(2), along_limb.powi(2), flutter, limb_phase)
    }
}
