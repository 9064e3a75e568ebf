//! The last level: pictures of a plant on three crossed cards, and on a level one for the view from
//! above. It needs no shader to turn it to the camera.

use super::materials::Map;
use super::meshing::Mesher;
use super::{cutout, maps};
use crate::botany::paint::rasterise;
use crate::curve::mix;
use crate::exchange::gltf::{Alpha, Geometry, Material, Mesh, Primitive};
use glam::{Mat3, Quat, UVec2, Vec2, Vec3, Vec4};
use image::{ImageFormat, RgbaImage};
use std::f32::consts::PI;
use std::sync::Arc;

const UPRIGHT_CARDS: u32 = 3;
/// The pictures lie in a square of so many a side.
const CELLS: u32 = 2;
const CARDS: u32 = CELLS * CELLS;
pub const TRIANGLES: usize = CARDS as usize * 4;
/// Along each side of a texel.
const SAMPLES: u32 = 2;
/// Around the plant in each picture, against its size.
const MARGIN: f32 = 0.03;

/// A plant seen along one axis.
struct View {
    /// Its columns run to the right, up, and toward the eye.
    axes: Mat3,
    low: Vec2,
    high: Vec2,
    /// Of its card, toward the eye.
    depth: f32,
}

impl View {
    fn of(mesh: &Mesh, card: u32) -> Self {
        let is_level = card == UPRIGHT_CARDS;
        let axes = Mat3::from_quat(match is_level {
            true => Quat::from_rotation_x(-PI / 2.0),
            false => Quat::from_rotation_y(PI * card as f32 / UPRIGHT_CARDS as f32),
        });
        let mut low = Vec2::MAX;
        let mut high = Vec2::MIN;
        let mut widest = (0.0, f32::EPSILON);
        for primitive in &mesh.primitives {
            for &position in &primitive.geometry.positions {
                let seen = axes.transpose() * position;
                low = low.min(seen.truncate());
                high = high.max(seen.truncate());
                let reach = seen.truncate().length_squared();
                widest = (widest.0 + seen.z * reach, widest.1 + reach);
            }
        }
        let margin = (high - low).max(Vec2::splat(f32::EPSILON)) * MARGIN;
        Self {
            axes,
            low: low - margin,
            high: high + margin,
            // The level card lies where the crown is widest.
            depth: widest.0 / widest.1 * f32::from(is_level),
        }
    }

    /// Linear colours and coverage, from the top left.
    fn draw(&self, mesh: &Mesh, side: u32) -> Vec<Vec4> {
        let samples = (side * side) as usize;
        let mut depths = vec![f32::MIN; samples];
        let mut colours = vec![Vec4::ZERO; samples];
        for primitive in &mesh.primitives {
            let seen: Vec<Vec3> = (primitive.geometry.positions.iter())
                .map(|&position| self.in_picture(position, side))
                .collect();
            for corners in primitive.geometry.triangles() {
                let [a, b, c] = corners.map(|corner| seen[corner]);
                if !primitive.material.is_two_sided && (b - a).cross(c - a).z > 0.0 {
                    continue;
                }
                let outline = [a, b, c].map(Vec3::truncate);
                rasterise(
                    outline,
                    side as usize,
                    0..side as usize,
                    |sample, weights| {
                        let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
                        if depth > depths[sample]
                            && let Some(light) = shaded(primitive, corners, weights)
                        {
                            depths[sample] = depth;
                            colours[sample] = light.extend(1.0);
                        }
                    },
                );
            }
        }
        colours
    }

    fn in_picture(&self, position: Vec3, side: u32) -> Vec3 {
        let seen = self.axes.transpose() * position;
        let share = (seen.truncate() - self.low) / (self.high - self.low);
        (Vec2::new(share.x, 1.0 - share.y) * side as f32).extend(seen.z)
    }

    fn add_card(&self, geometry: &mut Geometry, card: u32, height_m: f32) {
        const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        /// How far its normals lean out from upright, so that it has a lit side and a shaded one.
        const ROUNDING: f32 = 0.6;

        let first = geometry.positions.len() as u32;
        geometry
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let cell = UVec2::new(card % CELLS, card / CELLS).as_vec2();
        for corner in CORNERS {
            let on_card = self.low + (self.high - self.low) * corner;
            let position = self.axes * on_card.extend(self.depth);
            let outward = position.with_y(0.0).normalize_or_zero();
            let up_trunk = (position.y / height_m).clamp(0.0, 1.0);
            geometry.positions.push(position);
            geometry
                .normals
                .push((Vec3::Y + outward * ROUNDING).normalize());
            geometry
                .uvs
                .push((cell + Vec2::new(corner.x, 1.0 - corner.y)) / CELLS as f32);
            geometry.wind.push(Vec4::X * up_trunk.powi(2));
        }
    }
}

/// The colour at a point of a triangle, unless that is cut away.
fn shaded(primitive: &Primitive, corners: [usize; 3], weights: Vec3) -> Option<Vec3> {
    const CUTOFF: u8 = 128;
    /// The brightness of what faces the ground. The engine's light adds the rest.
    const UNDERSIDE: f32 = 0.55;

    let Primitive { geometry, material } = primitive;
    let [a, b, c] = corners;
    let uv =
        geometry.uvs[a] * weights.x + geometry.uvs[b] * weights.y + geometry.uvs[c] * weights.z;
    let map = material.colour_map.as_ref();
    let texel = map.map_or([u8::MAX; 4], |map| map.texel(uv));
    if texel[3] < CUTOFF && material.alpha != Alpha::Opaque {
        return None;
    }
    let own = Vec4::from(geometry.colours[a].map(f32::from)) / 255.0 * material.colour;
    let upward = weights.dot(corners.map(|corner| geometry.normals[corner].y).into());
    let upward = if material.is_two_sided {
        upward.abs()
    } else {
        upward
    };
    Some(maps::light_of(texel) * own.truncate() * mix(UNDERSIDE, 1.0, upward * 0.5 + 0.5))
}

/// `name` tells its picture from those of the species' other plants, and `side` is that picture's.
pub fn billboard(mesher: &Mesher, mesh: &Mesh, name: &str, side: u32) -> Mesh {
    let cell_side = side / CELLS;
    let pitch = cell_side * SAMPLES;
    let views: Vec<View> = (0..CARDS).map(|card| View::of(mesh, card)).collect();
    let drawn: Vec<_> = views.iter().map(|view| view.draw(mesh, pitch)).collect();
    let total: Vec4 = drawn.iter().map(|view| view.iter().sum::<Vec4>()).sum();
    let mean = total.truncate() / total.w.max(1.0);

    let mut picture = RgbaImage::from_fn(side, side, |x, y| {
        let view = &drawn[(y / cell_side * CELLS + x / cell_side) as usize];
        let first = UVec2::new(x, y) % cell_side * SAMPLES;
        let sample = |index| {
            view[((first.y + index / SAMPLES) * pitch + first.x + index % SAMPLES) as usize]
        };
        let sum: Vec4 = (0..SAMPLES * SAMPLES).map(sample).sum();
        // What is clear has the mean colour, so that edges have no dark fringe.
        let light = if sum.w > 0.0 {
            sum.truncate() / sum.w
        } else {
            mean
        };
        maps::texel_of(
            light,
            crate::curve::byte(sum.w / (SAMPLES * SAMPLES) as f32),
        )
    });

    let mut geometry = Geometry::default();
    for (card, view) in (0..).zip(&views) {
        view.add_card(&mut geometry, card, mesher.height_m * mesher.stature);
    }
    mesher.face_both_ways(&mut geometry);
    let materials = mesher.materials;
    let material = Material {
        alpha: Alpha::Masked(cutout::make_lasting(&mut picture)),
        is_two_sided: !materials.style.has_paired_faces(),
        roughness: 1.0,
        colour_map: Some(Arc::new(materials.image(
            name,
            Map::Colour,
            picture,
            ImageFormat::Png,
        ))),
        ..Material::plain("billboard", Vec3::ONE)
    };
    Mesh {
        sway: mesh.sway,
        ..Mesh::of(geometry, material)
    }
}
