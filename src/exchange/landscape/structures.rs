//! The houses, landmarks, bridges and fences of a square, as one mesh in plain colours.

use super::ground::Ground;
use crate::curve::byte;
use crate::exchange::gltf::{self, Geometry, Mesh};
use crate::fields::Colour;
use crate::land::Bedrock;
use crate::land::buildings::{Detail, Material, Vertex};
use crate::world::World;
use glam::{DVec2, DVec3, Vec3};
use std::collections::HashMap;

/// None reaches farther than this from its middle.
const REACH_M: f64 = 700.0;

/// Each that may reach into the square, with its middle.
fn meshes(world: &World, ground: &Ground) -> Vec<(DVec2, Vec<Vertex>)> {
    let land = world.land();
    let mut meshes = Vec::new();
    let mut add = |middle: DVec2, mesh: &dyn Fn() -> Vec<Vertex>| {
        if ground.square.distance(middle) < REACH_M {
            meshes.push((middle, mesh()));
        }
    };
    for village in &land.atlas.villages {
        let thanks = world.tended().favours.of(village).thanks;
        add(village.middle, &|| village.mesh(land, thanks, Detail::Near));
    }
    for landmark in &land.atlas.landmarks {
        add(landmark.middle, &|| landmark.mesh(land, Detail::Far));
    }
    for crossing in &land.atlas.crossings {
        add(crossing.middle(), &|| crossing.mesh(land));
    }
    for fence in world.tended().fences.iter() {
        add(fence.middle, &|| fence.mesh(land));
    }
    meshes
}

/// Linear.
fn colour(vertex: &Vertex, bedrock: &Bedrock) -> Vec3 {
    const GLASS: Vec3 = Vec3::new(0.02, 0.025, 0.03);
    const HOT_WATER: Vec3 = Vec3::new(0.1, 0.45, 0.48);
    const FOAM: Vec3 = Vec3::new(0.7, 0.78, 0.82);

    let [red, green, blue, material] = vertex.finish;
    let is = |wanted: Material| material == wanted as u8;
    if is(Material::Rock) {
        bedrock.colours.iter().sum::<Vec3>() * f32::from(red) / 255.0
    } else if is(Material::Glass) {
        GLASS
    } else if is(Material::HotWater) {
        HOT_WATER
    } else if is(Material::Cascade) {
        FOAM
    } else {
        Colour([red, green, blue]).linear()
    }
}

/// None in the wilderness.
pub fn mesh(world: &World, ground: &Ground) -> Option<Mesh> {
    let bedrock = world.land().atlas.kind.bedrock();
    let mut geometry = Geometry::default();
    let mut index_of = HashMap::new();
    for (middle, vertices) in meshes(world, ground) {
        let origin = ground.in_scene(DVec3::new(middle.x, 0.0, middle.y));
        let is_inside = |corners: &&[Vertex; 3]| {
            let middle = corners.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0;
            ground.square.holds(ground.in_world(origin + middle))
        };
        for vertex in vertices
            .as_chunks::<3>()
            .0
            .iter()
            .filter(is_inside)
            .flatten()
        {
            let position = origin + vertex.position;
            let key = (
                position.to_array().map(f32::to_bits),
                vertex.normal,
                vertex.finish,
            );
            let index = *index_of.entry(key).or_insert_with(|| {
                let [x, y, z, _] = vertex.normal.map(f32::from);
                geometry.positions.push(position);
                geometry
                    .normals
                    .push(Vec3::new(x, y, z).normalize_or(Vec3::Y));
                geometry
                    .colours
                    .push(colour(vertex, bedrock).extend(1.0).to_array().map(byte));
                geometry.positions.len() as u32 - 1
            });
            geometry.indices.push(index);
        }
    }
    let material = gltf::Material {
        is_two_sided: true,
        ..gltf::Material::plain("structures", Vec3::ONE)
    };
    (!geometry.indices.is_empty()).then(|| Mesh::of(geometry, material))
}
