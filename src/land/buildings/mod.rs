//! The houses, fences, well and notice board of a village, as one mesh.

mod builder;
mod fence;
mod finish;
mod furniture;
mod house;
mod roof;
mod style;
mod wall;
mod well;

pub use builder::Vertex;
pub use finish::Material;

use super::terrain::Land;
use super::village::Village;
use builder::MeshBuilder;
use glam::{Affine3A, Vec2, Vec3};

/// How far a floor is above the ground at its highest corner.
const FLOOR_CLEARANCE_M: f32 = 0.15;
/// How far a plinth reaches under the ground at its lowest corner.
const BURIED_M: f32 = 0.8;

impl Village {
    /// Triangles, three vertices each. It has more hives and lanterns the more `thanks` it has given.
    pub fn mesh(&self, land: &Land, thanks: u32) -> Vec<Vertex> {
        let ground = |at: Vec2| Vec3::new(at.x, land.height(self.middle + at.as_dvec2()), at.y);
        let dice = land.dice.cell(self.middle.x as i32, self.middle.y as i32);
        let mut mesh = MeshBuilder::new();
        for garden in &self.gardens {
            fence::build(&mut mesh, garden, &ground);
        }
        for (index, footprint) in self.buildings().enumerate() {
            let heights = footprint.corners().map(|corner| ground(corner).y);
            let highest = heights.into_iter().fold(f32::MIN, f32::max);
            let lowest = heights.into_iter().fold(f32::MAX, f32::min);
            let floor = highest + FLOOR_CLEARANCE_M;
            let footing = floor - lowest + BURIED_M;
            let origin = ground(footprint.middle).with_y(floor);
            mesh.set_frame(building_frame(origin, footprint.facing));
            if index < self.houses.len() {
                house::build(&mut mesh, footprint.half, footing, dice.key(index as u64));
            } else {
                well::build(&mut mesh, footing);
            }
        }
        mesh.set_eaves(f32::MAX);
        let mut set_up = |at: Vec2, facing: Vec2, build: fn(&mut MeshBuilder)| {
            mesh.set_frame(building_frame(ground(at), facing));
            build(&mut mesh);
        };
        set_up(
            self.board().middle,
            self.board().facing,
            furniture::notice_board,
        );
        for at in self.hives(thanks) {
            set_up(at, -at.normalize(), furniture::hive);
        }
        for at in self.lanterns(thanks) {
            set_up(at, -at.normalize(), furniture::lantern);
        }
        mesh.into_vertices()
    }
}

/// X runs along the front, Y up, and Z out of the front.
fn building_frame(origin: Vec3, facing: Vec2) -> Affine3A {
    let out = Vec3::new(facing.x, 0.0, facing.y);
    let along = Vec3::Y.cross(out);
    Affine3A::from_cols(along.into(), Vec3::Y.into(), out.into(), origin.into())
}
