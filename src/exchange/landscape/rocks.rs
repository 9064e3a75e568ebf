//! Boulders and crags. The game's shader cuts each its own way, so here a few models stand for all.

use super::ground::Ground;
use super::models::Model;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::exchange::gltf::{Geometry, Instance, Material, Mesh};
use crate::exchange::plant::Level;
use crate::land::Land;
use crate::land::boulders::{BOULDERS, Boulder};
use crate::scene::ground::CHUNK_M;
use glam::{IVec2, Quat, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use std::f32::consts::TAU;

const MODELS: u32 = 4;
/// Along each edge of the cube that is rounded.
const SPANS: u32 = 4;
/// Of a model, against its radius.
const SUNK: f32 = 0.35;

/// A unit sphere that planes have cut, with its flat faces a little apart in brightness.
fn geometry(dice: Dice) -> Geometry {
    const PLANES: u64 = 14;
    const PLANE_DISTANCES: [f32; 2] = [0.62, 0.9];
    const FACE_BRIGHTNESS: [f32; 2] = [0.75, 1.0];

    let cut = |on_cube: Vec3| {
        let direction = on_cube.normalize();
        let nearness = |plane| {
            let dice = dice.key(plane);
            let distance = mix(PLANE_DISTANCES[0], PLANE_DISTANCES[1], dice.unit(1));
            direction.dot(dice.offset(0).normalize_or(Vec3::Y)) / distance
        };
        direction / (0..PLANES).map(nearness).fold(1.0, f32::max)
    };
    let mut geometry = Geometry::default();
    for out in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = out.yzx().abs();
        let up = out.cross(across);
        for quad in 0..SPANS * SPANS {
            let first = geometry.positions.len() as u32;
            let shade = byte(mix(
                FACE_BRIGHTNESS[0],
                FACE_BRIGHTNESS[1],
                dice.unit(first.into()),
            ));
            for [x, y] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
                let [x, y] = [quad % SPANS + x, quad / SPANS + y]
                    .map(|step| 2.0 * step as f32 / SPANS as f32 - 1.0);
                geometry.positions.push(cut(out + across * x + up * y));
                geometry.colours.push([shade, shade, shade, u8::MAX]);
            }
            geometry
                .indices
                .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }
    geometry.normals = geometry.face_normals();
    geometry
}

fn instance(boulder: &Boulder, ground: &Ground) -> Instance {
    /// What the planes leave of the sphere, on average.
    const MEAN_RADIUS: f32 = 0.8;

    let (radius, top) = boulder.cylinder();
    let half_height = (top - boulder.at.y) as f32 / (1.0 - SUNK);
    let turn = TAU * Dice(boulder.roll.into()).unit(0);
    Instance {
        translation: ground.in_scene(boulder.at) - Vec3::Y * half_height * SUNK,
        rotation: Quat::from_rotation_y(turn),
        scale: Vec3::new(radius as f32, half_height, radius as f32) / MEAN_RADIUS,
    }
}

/// Those that the square has any use for.
pub fn models(land: &Land, ground: &Ground) -> Vec<Model> {
    let of_chunk = |chunk: &IVec2| {
        let corner = chunk.as_dvec2() * CHUNK_M;
        [
            land.crags(corner, CHUNK_M),
            land.boulders(corner, CHUNK_M, BOULDERS),
        ]
        .concat()
    };
    let chunks = ground.square.cells(CHUNK_M, 0.0);
    let mut boulders: Vec<Boulder> = chunks.par_iter().flat_map_iter(of_chunk).collect();
    boulders.retain(|boulder| ground.square.holds(boulder.at.xz()));

    let [_, pale_stone] = land.atlas.kind.bedrock().colours;
    let model = |number: u32| {
        let own = boulders
            .iter()
            .filter(|boulder| boulder.roll % MODELS == number);
        let mesh = Mesh::of(
            geometry(Dice(number.into())),
            Material::plain("stone", pale_stone),
        );
        Model {
            name: format!("rock-{}", number + 1),
            levels: vec![(Level::numbered(0), mesh.clone())],
            in_scene: mesh,
            collider: None,
            height_m: 1.0,
            width_m: 2.0,
            instances: own.map(|boulder| instance(boulder, ground)).collect(),
        }
    };
    let is_used = |model: &Model| !model.instances.is_empty();
    (0..MODELS).map(model).filter(is_used).collect()
}
