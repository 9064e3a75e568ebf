//! The pools of a hot spring. Each is held by a rim of the stone that its own water lays down, and
//! spills over into the next.

use crate::curve::{between, ramp};
use crate::dice::Dice;
use crate::land::buildings::{Corner, Finish, Material, MeshBuilder};
use crate::land::landmarks::Landmark;
use crate::land::landmarks::plans::{TERRACES_RADIUS_M, VENT, fall_m};
use crate::land::settlement::Pillar;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

pub(super) struct Pool {
    local: Vec2,
    radius_m: f32,
    level_m: f32,
    dice: Dice,
}

impl Landmark {
    pub(super) fn pools(&self) -> impl Iterator<Item = Pool> {
        const APART_M: f32 = 3.7;
        const POOL_RADIUS_M: [f32; 2] = [2.3, 4.1];
        const VENT_RADIUS_M: f32 = 6.0;
        const OVER_GROUND_M: [f32; 2] = [0.45, 0.7];

        let reach = (TERRACES_RADIUS_M / APART_M) as i32 + 1;
        let cells = (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
        let lesser = cells.map(|(x, y)| {
            let dice = self.dice().cell(x, y);
            let in_row = Vec2::new(x as f32, y as f32 + 0.5 * (x & 1) as f32);
            let local = (in_row + dice.offset(0).truncate() * 0.3) * APART_M;
            (local, between(POOL_RADIUS_M, dice.unit(1)), dice)
        });
        let is_kept = |(local, ..): &(Vec2, f32, Dice)| {
            local.length() < TERRACES_RADIUS_M - POOL_RADIUS_M[0]
                && local.distance(VENT) > VENT_RADIUS_M
        };
        let all = lesser
            .filter(is_kept)
            .chain([(VENT, VENT_RADIUS_M, self.dice())]);
        all.map(|(local, radius_m, dice)| Pool {
            local,
            radius_m,
            level_m: self.level_m - fall_m(local) + between(OVER_GROUND_M, dice.unit(2)),
            dice,
        })
    }
}

impl Pool {
    pub fn pillar(&self, landmark: &Landmark) -> Pillar {
        Pillar {
            at: landmark.place(self.local),
            radius_m: self.radius_m,
            top_m: self.level_m,
        }
    }

    /// `coarseness` is 1 for the finest mesh.
    pub fn build(&self, mesh: &mut MeshBuilder, landmark: &Landmark, coarseness: f32) {
        const SIDES: f32 = 56.0;
        /// From the water's edge over the rim and down: how far out, how high, and the sky seen.
        const PROFILE: [Vec3; 7] = [
            Vec3::new(-0.16, -0.03, 1.0),
            Vec3::new(-0.08, 0.04, 1.0),
            Vec3::new(0.03, 0.03, 1.0),
            Vec3::new(0.15, -0.1, 0.95),
            Vec3::new(0.19, -0.34, 0.8),
            Vec3::new(0.13, -0.7, 0.6),
            Vec3::new(0.35, -2.0, 0.6),
        ];
        /// Lobes and scallops: how many go round, and their depth against the radius.
        const SCALLOPS: [(i32, f32); 2] = [(5, 0.5), (17, 0.14)];
        const SINTER: Vec3 = Vec3::new(0.88, 0.85, 0.77);
        /// Mats of microbes, where the water has cooled.
        const RUST: Vec3 = Vec3::new(0.8, 0.5, 0.2);
        const HOT_BED: Vec3 = Vec3::new(0.05, 0.5, 0.68);
        const WARM_BED: Vec3 = Vec3::new(0.3, 0.7, 0.7);
        const SHALLOWS: Vec3 = Vec3::new(0.72, 0.84, 0.78);
        const COOLING_M: [f32; 2] = [3.0, 34.0];
        /// How far the mats have spread, in one spring and in another.
        const MATTING: [f32; 2] = [0.3, 0.85];

        let sides = (SIDES / coarseness) as i32;
        let cooled = ramp(COOLING_M, self.local.distance(VENT));
        let matted = cooled * between(MATTING, landmark.dice().unit(5));
        let middle = self.local.rotate(landmark.facing);
        let corner = |side: i32, [out_m, up_m, sky]: [f32; 3], lean: Vec2, finish: Finish| {
            let turn = side as f32 / sides as f32;
            let way = Vec2::from_angle(TAU * turn);
            let wave = |(count, depth): (i32, f32)| {
                depth * (self.dice.tiling(turn * count as f32, 0.0, [count, 1]) - 0.5)
            };
            let at = middle
                + way
                    * (self.radius_m * (1.0 + SCALLOPS.map(wave).iter().sum::<f32>()) + out_m)
                        .max(0.0);
            Corner {
                position: Vec3::new(at.x, self.level_m + up_m, at.y),
                normal: Vec3::new(way.x * lean.x, lean.y, way.y * lean.x),
                uv: Vec2::new(turn * TAU * self.radius_m, up_m),
                sky,
                finish,
            }
        };
        let wall = |side: i32, ring: usize| {
            let along =
                PROFILE[(ring + 1).min(PROFILE.len() - 1)] - PROFILE[ring.saturating_sub(1)];
            let streak = self
                .dice
                .key(1)
                .tiling(side as f32 / sides as f32 * 7.0, 0.0, [7, 1]);
            let colour = SINTER.lerp(RUST, ramp([0.75, 1.35], streak + matted));
            let lean = along.truncate().perp().normalize();
            corner(
                side,
                PROFILE[ring].to_array(),
                lean,
                Finish::new(Material::Sinter, colour),
            )
        };
        let water = |side: i32, in_m: f32, bed: Vec3| {
            corner(
                side,
                [-in_m, 0.0, 1.0],
                Vec2::Y,
                Finish::new(Material::HotWater, bed),
            )
        };
        let bed = HOT_BED.lerp(WARM_BED, cooled);
        let rings = [
            (0.1, SHALLOWS),
            (self.radius_m * 0.3, bed.lerp(SHALLOWS, 0.3)),
            (self.radius_m * 2.0, bed),
        ];
        for side in 0..sides {
            for ring in 0..PROFILE.len() - 1 {
                mesh.smooth_face(&[
                    wall(side, ring),
                    wall(side + 1, ring),
                    wall(side + 1, ring + 1),
                    wall(side, ring + 1),
                ]);
            }
            for [(outer_m, outer), (inner_m, inner)] in rings.array_windows().copied() {
                mesh.smooth_face(&[
                    water(side, inner_m, inner),
                    water(side + 1, inner_m, inner),
                    water(side + 1, outer_m, outer),
                    water(side, outer_m, outer),
                ]);
            }
        }
    }
}
