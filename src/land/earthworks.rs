//! What a scar does to the shape of the ground: benches, dunes, gullies, ditches and pools.

use super::scar::{Scar, ScarKind};
use super::site::Spot;
use crate::curve::{mix, ramp};
use glam::{DVec2, Vec2};

/// The outwardness over which the work gives way to the land around.
const BLENDING: [f32; 2] = [1.2, 0.8];

/// The ground at a place, and the height of the water that stands in or under it.
struct Worked {
    ground: f32,
    water: f32,
}

impl Worked {
    fn dry(ground: f32) -> Self {
        Self {
            ground,
            water: f32::MIN,
        }
    }
}

impl Scar {
    /// `natural` is the spot as it would be with no scar.
    pub(super) fn reshape(&self, at: DVec2, natural: Spot) -> Spot {
        let worked = match self.kind {
            ScarKind::Burn => return natural,
            ScarKind::Quarry => self.quarry(at, natural.ground),
            ScarKind::SaltFlat => Worked::dry(self.level_m),
            ScarKind::Dunes => Worked::dry(natural.ground + self.dune_m(at)),
            ScarKind::Hill => Worked::dry(natural.ground - self.gully_m(at)),
            ScarKind::Marsh => self.marsh(at),
        };
        let ground = mix(
            natural.ground,
            worked.ground,
            ramp(BLENDING, self.outwardness(at)),
        );
        Spot {
            ground,
            depth: (worked.water - ground).max(natural.depth),
            ..natural
        }
    }

    /// From -1 to 1, in bumps of some width.
    fn wander(&self, at: DVec2, width_m: f64) -> f32 {
        let dice = self.dice().key(width_m as u64);
        dice.smooth(at.x / width_m, at.y / width_m) * 2.0 - 1.0
    }

    /// Benches round a floor with a pool in it, and a road that leads out.
    fn quarry(&self, at: DVec2, natural: f32) -> Worked {
        const DEPTH_M: f32 = 15.0;
        /// In radii.
        const FLOOR: f32 = 0.4;
        const BENCH_M: Vec2 = Vec2::new(14.0, 5.5);
        /// The part of a bench's width that its face takes.
        const FACE: [f32; 2] = [0.0, 0.3];
        const FACE_BUMP_M: f64 = 19.0;
        const FACE_WANDER_M: f32 = 2.5;
        const ROAD_HALF_WIDTH_M: [f32; 2] = [11.0, 6.0];
        const ROAD_SLOPE: f32 = 0.22;
        const POOL_MIDDLE: Vec2 = Vec2::new(-16.0, 8.0);
        const POOL_RADIUS_M: [f32; 2] = [27.0, 6.0];
        const POOL_DEPTH_M: f32 = 4.5;
        const WATER_UNDER_FLOOR_M: f32 = 2.0;
        const WATER_TABLE_SLOPE: f32 = 0.3;

        let (local, floor) = (self.local(at), self.level_m - DEPTH_M);
        let wander_m = self.wander(at, FACE_BUMP_M) * FACE_WANDER_M;
        let out_m = ((self.outwardness(at) - FLOOR) * self.radius_m + wander_m).max(0.0);
        let benches = out_m / BENCH_M.x;
        let stepped = (benches.floor() + ramp(FACE, benches.fract())) * BENCH_M.y;
        let on_road = ramp(ROAD_HALF_WIDTH_M, local.y.abs()) * f32::from(local.x > 0.0);
        let from_pool_m = local.distance(POOL_MIDDLE) + wander_m;
        let rise_m = mix(stepped, out_m * ROAD_SLOPE, on_road)
            - POOL_DEPTH_M * ramp(POOL_RADIUS_M, from_pool_m);
        let water_fall_m = (from_pool_m - POOL_RADIUS_M[0]).max(0.0) * WATER_TABLE_SLOPE;
        Worked {
            ground: natural.min(floor + rise_m),
            water: floor - WATER_UNDER_FLOOR_M - water_fall_m,
        }
    }

    /// Ridges across the wind, with a long back and a steep slip face.
    fn dune_m(&self, at: DVec2) -> f32 {
        const WAVELENGTH_M: f32 = 46.0;
        const HEIGHT_M: f32 = 5.2;
        /// The share of a wave that lies before its crest.
        const BACK: f32 = 0.76;
        const BEND_M: f64 = 41.0;
        const BEND_WAVES: f32 = 0.33;
        const SWELL_M: f64 = 57.0;
        const SWELL: f32 = 0.45;

        let waves = self.local(at).x / WAVELENGTH_M + self.wander(at, BEND_M) * BEND_WAVES;
        let phase = waves.rem_euclid(1.0);
        let profile = ramp([0.0, BACK], phase).min((1.0 - phase) / (1.0 - BACK));
        profile * HEIGHT_M * (1.0 + SWELL * self.wander(at, SWELL_M))
    }

    /// Rain has cut where the turf has gone.
    fn gully_m(&self, at: DVec2) -> f32 {
        const SPACING_M: f64 = 37.0;
        const HALF_WIDTH: [f32; 2] = [0.17, 0.0];
        const DEPTH_M: f32 = 1.9;

        ramp(HALF_WIDTH, self.wander(at, SPACING_M).abs()) * DEPTH_M
    }

    /// A flat that is cut by straight ditches, with a little water in them.
    fn marsh(&self, at: DVec2) -> Worked {
        const DITCHES_APART_M: f32 = 34.0;
        const DITCH_HALF_WIDTH_M: [f32; 2] = [6.5, 1.0];
        const DITCH_DEPTH_M: f32 = 2.0;
        const DITCH_ENDS: [f32; 2] = [0.78, 0.68];
        const WATER_UNDER_FLAT_M: f32 = 1.5;
        /// For each radius past the ditches' ends.
        const WATER_TABLE_FALL_M: f32 = 60.0;

        let (local, outwardness) = (self.local(at), self.outwardness(at));
        let to_side_ditch_m = (local.y.rem_euclid(DITCHES_APART_M) - DITCHES_APART_M / 2.0).abs();
        let to_ditch_m = to_side_ditch_m.min(local.x.abs());
        let cut = ramp(DITCH_HALF_WIDTH_M, to_ditch_m) * ramp(DITCH_ENDS, outwardness);
        let water_fall_m = (outwardness - DITCH_ENDS[0]).max(0.0) * WATER_TABLE_FALL_M;
        Worked {
            ground: self.level_m - cut * DITCH_DEPTH_M,
            water: self.level_m - WATER_UNDER_FLAT_M - water_fall_m,
        }
    }
}
