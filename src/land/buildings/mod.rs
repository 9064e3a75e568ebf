//! The houses, fences, well, notice board and field walls of a village as one mesh, and the
//! bridges of footpaths.

mod bridge;
mod builder;
mod fence;
mod finish;
mod furniture;
mod house;
mod roof;
mod style;
mod wall;
mod well;

pub(super) use builder::{Corner, MeshBuilder};
pub use builder::{Detail, Vertex};
pub(super) use finish::Finish;
pub use finish::Material;
pub use style::Manner;

use super::field::FIELD_WALL_M;
use super::terrain::Land;
use super::village::Village;
use glam::{Affine3A, Vec2, Vec3};

/// How far a floor is above the ground at its highest corner.
const FLOOR_CLEARANCE_M: f32 = 0.15;
/// How far a plinth reaches under the ground at its lowest corner.
const BURIED_M: f32 = 0.8;

impl Village {
    /// Triangles, three vertices each. It has more hives and lanterns the more `thanks` it has
    /// given.
    pub fn mesh(&self, land: &Land, thanks: u32, detail: Detail) -> Vec<Vertex> {
        let ground = |at: Vec2| Vec3::new(at.x, land.height(self.middle + at.as_dvec2()), at.y);
        let dice = land.dice.cell(self.middle.x as i32, self.middle.y as i32);
        let mut mesh = MeshBuilder::new(detail);
        let manner = land.manner_of(self);
        if !manner.has_hedges() {
            self.field_walls(&mut mesh, manner.field_wall(), &ground);
        }
        for garden in self.gardens.iter().filter(|_| detail == Detail::Near) {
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
                house::build(
                    &mut mesh,
                    manner,
                    footprint.half,
                    footing,
                    dice.key(index as u64),
                );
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

    /// They follow the ground, and are battered: thinner at the top than at the foot.
    fn field_walls(&self, mesh: &mut MeshBuilder, finish: Finish, ground: &impl Fn(Vec2) -> Vec3) {
        const HALF_THICKNESS_M: [f32; 2] = [0.42, 0.22];
        const SAG_M: f32 = 0.12;

        let step_m = match mesh.detail {
            Detail::Near => 2.0,
            Detail::Far => 14.0,
        };
        for ends in self.boundaries(step_m) {
            let [from, to] = ends.map(|end| {
                let sag = crate::dice::Dice::default()
                    .cell(end.x as i32, end.y as i32)
                    .signed(0);
                ground(end) + Vec3::Y * sag * SAG_M
            });
            let aside = (to - from).cross(Vec3::Y).normalize_or_zero();
            let [foot, top] = HALF_THICKNESS_M.map(|half_m| aside * half_m);
            let (down, up) = (from - Vec3::Y * BURIED_M, from + Vec3::Y * FIELD_WALL_M);
            mesh.prism(
                &[down + foot, down - foot, up - top, up + top],
                to - from,
                finish,
            );
        }
    }
}

/// X runs along the front, Y up, and Z out of the front.
fn building_frame(origin: Vec3, facing: Vec2) -> Affine3A {
    let out = Vec3::new(facing.x, 0.0, facing.y);
    let along = Vec3::Y.cross(out);
    Affine3A::from_cols(along.into(), Vec3::Y.into(), out.into(), origin.into())
}
