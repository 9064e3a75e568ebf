//! The heights of a square: as pictures, and as the meshes of its ground and its water.

use super::square::Square;
use crate::curve::byte;
use crate::exchange::gltf::{Alpha, Geometry, Material, Mesh};
use crate::land::Land;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::{ImageBuffer, Luma};
use rayon::prelude::*;

/// Unity takes no other sides than these powers of two, plus one.
const SPANS: [usize; 2] = [32, 4096];
const WIDEST_SPAN_M: f64 = 1.0;
/// The meshes have a vertex at every so many heights.
const MESH_STEP: usize = 2;
/// So that even level ground has a scale.
const LEAST_RANGE_M: f32 = 1.0;

pub struct Ground {
    pub square: Square,
    /// Heights along each side.
    pub side: usize,
    pub lowest_m: f32,
    /// From there to what the highest number in the pictures stands for.
    pub range_m: f32,
    /// Row by row along Z: the height above the sea, and the depth of water, which is negative on
    /// dry land.
    samples: Vec<(f32, f32)>,
}

impl Ground {
    pub fn sample(land: &Land, square: Square) -> Self {
        let spans = ((square.side_m() / WIDEST_SPAN_M).ceil() as usize).next_power_of_two();
        let side = spans.clamp(SPANS[0], SPANS[1]) + 1;
        let sample = |index| {
            let spot = land.spot(square.place(share_of(index, side)));
            (spot.floor(), spot.depth)
        };
        let samples: Vec<_> = (0..side * side).into_par_iter().map(sample).collect();
        let heights = samples.iter().map(|(height, _)| *height);
        let lowest_m = heights.clone().fold(f32::MAX, f32::min);
        Self {
            square,
            side,
            lowest_m,
            range_m: (heights.fold(f32::MIN, f32::max) - lowest_m).max(LEAST_RANGE_M),
            samples,
        }
    }

    pub fn span_m(&self) -> f64 {
        self.square.side_m() / (self.side - 1) as f64
    }

    /// Where a point of the world is in the scene.
    pub fn in_scene(&self, point: DVec3) -> Vec3 {
        let middle = self.square.middle();
        (point - DVec3::new(middle.x, self.lowest_m.into(), middle.y)).as_vec3()
    }

    /// The inverse, along X and Z.
    pub fn in_world(&self, point: Vec3) -> DVec2 {
        self.square.middle() + point.xz().as_dvec2()
    }

    /// The height and the depth of water at the sample nearest to these shares of its sides.
    pub fn nearest(&self, share: Vec2) -> (f32, f32) {
        let at = (share * (self.side - 1) as f32).round().as_uvec2();
        self.samples[at.y as usize * self.side + at.x as usize]
    }

    /// Columns run along X, and rows along Z.
    pub fn height_picture(&self) -> ImageBuffer<Luma<u16>, Vec<u16>> {
        ImageBuffer::from_fn(self.side as u32, self.side as u32, |x, z| {
            let (height, _) = self.samples[z as usize * self.side + x as usize];
            let share = (height - self.lowest_m) / self.range_m;
            Luma([(share * f32::from(u16::MAX)).round() as u16])
        })
    }

    /// Its UVs run once over the square.
    pub fn geometry(&self) -> Geometry {
        let mut geometry = self.surface(|(height, _)| height, |_| true);
        let side_m = self.square.side_m() as f32;
        let uvs = geometry.positions.iter().map(|at| at.xz() / side_m + 0.5);
        geometry.uvs = uvs.collect();
        geometry
    }

    /// Rivers, lakes and the sea, which reach a little way under their banks. None on dry land.
    pub fn water(&self) -> Option<Mesh> {
        const SHALLOW: Vec4 = Vec4::new(0.09, 0.17, 0.14, 0.3);
        const DEEP: Vec4 = Vec4::new(0.025, 0.1, 0.16, 0.96);
        const MURKY_AT_M: f32 = 0.9;
        /// Under a high bank, the depth that the land gives is only a guess.
        const DRIEST_M: f32 = -2.0;
        const ROUGHNESS: f32 = 0.12;

        let level = |(height, depth): (f32, f32)| height + depth.max(DRIEST_M);
        let mut geometry = self.surface(level, |(_, depth)| depth > 0.0);
        let colour = |at: &Vec3| {
            let (_, depth) = self.nearest(at.xz() / self.square.side_m() as f32 + 0.5);
            let murk = 1.0 - libm::expf(-depth.max(0.0) / MURKY_AT_M);
            SHALLOW.lerp(DEEP, murk).to_array().map(byte)
        };
        geometry.colours = geometry.positions.iter().map(colour).collect();
        geometry.normals.fill(Vec3::Y);
        let material = Material {
            alpha: Alpha::Blended,
            roughness: ROUGHNESS,
            ..Material::plain("water", Vec3::ONE)
        };
        (!geometry.indices.is_empty()).then(|| Mesh::of(geometry, material))
    }

    /// A quad wherever `is_wanted` holds at a corner.
    fn surface(
        &self,
        height: impl Fn((f32, f32)) -> f32,
        is_wanted: impl Fn((f32, f32)) -> bool,
    ) -> Geometry {
        let mut geometry = Geometry::default();
        let mut vertices: Vec<Option<u32>> = vec![None; self.samples.len()];
        let firsts = (0..self.side - 1).step_by(MESH_STEP);
        for first in (firsts.clone()).flat_map(|z| firsts.clone().map(move |x| z * self.side + x)) {
            let corners = [0, self.side, self.side + 1, 1].map(|step| first + step * MESH_STEP);
            if !corners
                .iter()
                .any(|&corner| is_wanted(self.samples[corner]))
            {
                continue;
            }
            let [a, b, c, d] = corners.map(|corner| {
                *vertices[corner].get_or_insert_with(|| {
                    let at = self.square.place(share_of(corner, self.side));
                    let point = DVec3::new(at.x, height(self.samples[corner]).into(), at.y);
                    geometry.positions.push(self.in_scene(point));
                    geometry.positions.len() as u32 - 1
                })
            });
            geometry.indices.extend([a, b, c, a, c, d]);
        }
        geometry.normals = geometry.face_normals();
        geometry
    }
}

/// How far along X and Z a sample of a square grid lies, from 0 to 1.
pub fn share_of(index: usize, side: usize) -> Vec2 {
    Vec2::new((index % side) as f32, (index / side) as f32) / (side - 1) as f32
}
