//! What a landmark does to the ground and the water around it.

use super::landmark::{Landmark, LandmarkKind};
use super::plans::{GARDEN_HALF_M, LANDING_M, TERRACES_RADIUS_M, fall_m, mound_m};
use crate::curve::{mix, ramp};
use crate::land::channel::VALLEY_M;
use crate::land::site::Spot;
use glam::{DVec2, Vec2};

/// A cliff of the ground rises between these distances out from the line of its brow.
pub(in crate::land) const CLIFF_M: [f32; 2] = [2.5, -0.5];
/// In radii of a crater.
const CRATER_SHORE: f32 = 0.6;
pub(in crate::land) const OASIS_POOL_M: f32 = 27.0;

impl Landmark {
    /// `natural` is the spot as it would be without it.
    pub(in crate::land) fn reshape(&self, at: DVec2, natural: Spot) -> Spot {
        /// How far from their edges level works have blended into the land.
        const BLENDING_M: [f32; 2] = [45.0, 3.0];

        let local = self.local(at);
        let levelled = |ground_m: f32, outside_m: f32| {
            natural.with_ground(mix(natural.ground, ground_m, ramp(BLENDING_M, outside_m)))
        };
        match self.kind {
            LandmarkKind::Waterfall => self.under_falls(at, natural),
            LandmarkKind::Gorge => self.gorge(at, natural),
            LandmarkKind::Oasis => self.oasis(at, natural),
            LandmarkKind::CraterLake if self.size_m > 0.0 => self.crater(at, natural),
            LandmarkKind::HotSpring => levelled(
                self.level_m - fall_m(local) + mound_m(local),
                local.length() - TERRACES_RADIUS_M,
            ),
            LandmarkKind::RuinedGarden => {
                levelled(self.level_m, (local.abs() - GARDEN_HALF_M).max_element())
            }
            _ => natural,
        }
    }

    /// For a waterfall or a gorge, how far a place is out from the brow of the cliffs, over the
    /// floor between them. It is negative behind the brow.
    pub(in crate::land) fn out_from_brow_m(&self, at: DVec2, natural: &Spot) -> f32 {
        const BAYS_M: f64 = 23.0;
        const BAY_DEPTH_M: f32 = 3.0;
        const LEDGE_M: f32 = 10.5;
        /// A waterfall's hollow is this wide to each side, and wider by a share of its drop.
        const HOLLOW_M: f32 = 17.0;
        const HOLLOW_PER_DROP: f32 = 0.3;
        /// It begins this far in front of its middle.
        const LIP_M: f32 = 0.75;
        /// There are no bays so near to its lip.
        const BY_THE_LIP_M: [f32; 2] = [5.0, 16.0];

        let bay_m = self.wander(at, BAYS_M) * BAY_DEPTH_M;
        if self.kind == LandmarkKind::Gorge {
            return LEDGE_M + bay_m - natural.river.map_or(VALLEY_M, |(_, edge_m)| edge_m);
        }
        let local = self.local(at);
        let radius_m = HOLLOW_M + HOLLOW_PER_DROP * self.size_m;
        let from_line = Vec2::new((radius_m + LIP_M - local.x).max(0.0), local.y);
        radius_m - from_line.length() + bay_m * ramp(BY_THE_LIP_M, local.length())
    }

    /// The hollow that a waterfall has cut back into the hill: a plunge pool, and a level floor on
    /// which the stream runs on.
    fn under_falls(&self, at: DVec2, natural: Spot) -> Spot {
        const POOL_MIDDLE: Vec2 = Vec2::new(13.0, 0.0);
        const POOL_RADIUS_M: f32 = 12.5;
        const SHORE_BUMPS_M: f64 = 9.0;
        const SHORE_WANDER_M: f32 = 1.3;
        /// The bed and the bank, for each metre from the water's edge.
        const BED_SLOPE: f32 = 0.25;
        const BANK_SLOPE: f32 = 0.2;
        /// Past its end, the cut fades over this distance.
        const FADING_M: f32 = 45.0;
        const OUTFLOW_M_PER_S: f32 = 1.1;
        /// The pool boils within these distances of where the water lands.
        const BOIL_M: [f32; 2] = [12.0, 3.0];
        const BOIL_M_PER_S: f32 = 2.9;

        let local = self.local(at);
        let out_m = self.out_from_brow_m(at, &natural);
        if out_m < CLIFF_M[1] {
            return natural;
        }
        let (half_width_m, to_stream_m) = natural.river.unwrap_or((0.0, VALLEY_M));
        let to_pool_m = local.distance(POOL_MIDDLE) - POOL_RADIUS_M
            + self.wander(at, SHORE_BUMPS_M) * SHORE_WANDER_M;
        let to_water_m = to_stream_m.min(to_pool_m);
        let slope = if to_water_m < 0.0 {
            BED_SLOPE
        } else {
            BANK_SLOPE
        };
        let floor_m = natural.ground.min(self.level_m + to_water_m * slope);
        let cut =
            ramp([CLIFF_M[1], CLIFF_M[0]], out_m) * ramp([FADING_M, 0.0], local.x - self.length_m);
        let ground = mix(natural.ground, floor_m, cut);
        if local.x > self.length_m {
            return Spot {
                ground,
                depth: natural
                    .depth
                    .max(natural.with_ground(ground).depth.min(-BANK_SLOPE)),
                ..natural
            };
        }
        let from_landing = local - Vec2::X * LANDING_M;
        let boil = from_landing.normalize_or_zero() * BOIL_M_PER_S;
        let outflow = natural.flow.clamp_length_max(OUTFLOW_M_PER_S);
        Spot {
            ground,
            hump: 0.0,
            depth: (self.level_m - ground).min(-to_water_m * slope),
            flow: outflow.lerp(
                boil.rotate(self.facing),
                ramp(BOIL_M, from_landing.length()),
            ),
            river: Some((half_width_m, to_water_m)),
        }
    }

    /// An old floor of the valley, high over the slot that its river has cut.
    fn gorge(&self, at: DVec2, natural: Spot) -> Spot {
        /// Along the river, and across.
        const RADII_M: Vec2 = Vec2::new(270.0, 340.0);
        const FADING: [f32; 2] = [1.0, 0.35];
        const SWELLS_M: f64 = 61.0;
        const SWELL_SHARE: f32 = 0.14;

        let old_floor_m =
            self.level_m + self.size_m * (1.0 + SWELL_SHARE * self.wander(at, SWELLS_M));
        let kept = ramp(CLIFF_M, self.out_from_brow_m(at, &natural))
            * ramp(FADING, (self.local(at) / RADII_M).length());
        natural.with_ground(natural.ground + (old_floor_m - natural.ground).max(0.0) * kept)
    }

    /// A hollow that reaches the water under the sand.
    fn oasis(&self, at: DVec2, natural: Spot) -> Spot {
        const BAYS_M: f64 = 26.0;
        const BAY_DEPTH_M: f32 = 9.0;
        const SLOPE: f32 = 0.07;
        const WATER_TABLE_SLOPE: f32 = 0.02;
        const BLENDING_M: [f32; 2] = [110.0, 25.0];

        let to_water_m =
            self.local(at).length() - OASIS_POOL_M + self.wander(at, BAYS_M) * BAY_DEPTH_M;
        let share = ramp(BLENDING_M, to_water_m);
        let ground = mix(natural.ground, self.level_m + to_water_m * SLOPE, share);
        let depth = (self.level_m - ground).min(-to_water_m * SLOPE)
            - to_water_m.max(0.0) * WATER_TABLE_SLOPE;
        Spot {
            ground,
            depth: mix(natural.depth, depth, share),
            ..natural
        }
    }

    /// A ring of ash round a flooded vent.
    fn crater(&self, at: DVec2, natural: Spot) -> Spot {
        /// Against its radius.
        const RIM_HEIGHT: f32 = 0.24;
        const RIM_WANDER: f32 = 0.3;
        const DEPTH: f32 = 0.1;
        const OUT_OF_ROUND: f32 = 0.1;
        const OUTER_SLOPE: [f32; 2] = [1.85, 1.0];
        const SWELLS_M: f64 = 110.0;
        const FURROWS_M: f64 = 31.0;
        const FURROW_M: f32 = 2.5;

        let swell = self.wander(at, SWELLS_M);
        let outward = self.local(at).length() / self.size_m
            + (swell + self.wander(at, 1.5 * FURROWS_M) / 3.0) * OUT_OF_ROUND;
        let up_the_wall = (outward - CRATER_SHORE) / (1.0 - CRATER_SHORE);
        let rim_m = self.size_m * RIM_HEIGHT * (1.0 + RIM_WANDER * swell);
        let rise_m = match up_the_wall {
            ..0.0 => (up_the_wall * rim_m).max(-self.size_m * DEPTH),
            up => {
                let wall = mix(up.min(1.0), ramp([0.0, 1.0], up), ramp([0.0, 1.0], up));
                wall * (rim_m + self.wander(at, FURROWS_M) * FURROW_M)
            }
        };
        let ground = mix(
            natural.ground,
            self.level_m + rise_m,
            ramp(OUTER_SLOPE, outward),
        );
        match outward < 1.0 {
            true => Spot {
                ground,
                depth: self.level_m - ground,
                ..Spot::default()
            },
            false => natural.with_ground(ground),
        }
    }
}
