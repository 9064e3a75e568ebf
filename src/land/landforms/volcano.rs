//! A broad shield with a level bench on top, and a young cone that stands on the bench's edge.
//! Older, worn cones lie beside it or offshore, and cinder cones dot its flanks.

use super::form::{
    INLAND_M, Landform, Oval, from_middle, inland_from, smooth_max, smooth_min, way_of,
};
use super::fractal::{Fractal, Noise};
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use crate::land::erosion::Drainage;
use crate::land::grid::Grid;
use crate::land::kind::LandKind;
use glam::{DVec2, Vec2};

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 9000.0,
    octaves: 6,
};
const FLOWS: Fractal = Fractal {
    layer: 1.0,
    scale_m: 5000.0,
    octaves: 3,
};
const AGE: Fractal = Fractal {
    layer: 2.0,
    scale_m: 24_000.0,
    octaves: 1,
};
const LOBES: Fractal = Fractal {
    layer: 3.0,
    scale_m: 22_000.0,
    octaves: 1,
};

const BENCH_M: f32 = 2050.0;
const SUMMIT_M: f32 = 4950.0;
const CINDER_CONES: i32 = 14;

struct Cone {
    foot: Oval,
    height_m: f32,
}

pub(super) struct Volcano {
    noise: Noise,
    shield: Oval,
    summit: Cone,
    elders: Vec<Cone>,
    cinder_cones: Vec<Cone>,
}

impl Cone {
    /// It steepens toward its top.
    fn height_at(&self, at: Vec2) -> f32 {
        const SKIRT_SHARE: f32 = 0.45;

        let inward = (1.0 - self.foot.outwardness(at)).max(0.0);
        self.height_m * mix(inward.powi(3), inward, SKIRT_SHARE)
    }
}

impl Volcano {
    pub fn new(dice: Dice) -> Self {
        const LENGTH_M: [f32; 2] = [21_000.0, 26_000.0];
        const WIDTH_M: [f32; 2] = [18_000.0, 21_000.0];
        const OFF_MIDDLE_M: f32 = 5500.0;
        const SUMMIT_OFFSET_M: [f32; 2] = [3200.0, 5200.0];
        const SUMMIT_RADIUS_M: f32 = 13_500.0;
        const MOST_ELDERS: f32 = 3.0;

        let aside = way_of(dice.unit(0));
        let shield = Oval {
            middle: -aside * OFF_MIDDLE_M,
            along: way_of(dice.unit(1)),
            radii_m: Vec2::new(
                between(LENGTH_M, dice.unit(2)),
                between(WIDTH_M, dice.unit(3)),
            ),
        };
        let offset = way_of(dice.unit(4)) * between(SUMMIT_OFFSET_M, dice.unit(5));
        let elders = 1 + (dice.unit(6) * MOST_ELDERS) as i32;
        Self {
            noise: Noise::new(dice),
            summit: Cone {
                foot: Oval::round(shield.middle + offset, SUMMIT_RADIUS_M),
                height_m: SUMMIT_M,
            },
            elders: (0..elders)
                .map(|number| Self::elder(&shield, aside, number, dice.cell(0, number)))
                .collect(),
            cinder_cones: (0..CINDER_CONES)
                .map(|number| Self::cinder_cone(&shield, dice.cell(1, number)))
                .collect(),
            shield,
        }
    }

    /// The first lies toward `aside`, where the shield has left room.
    fn elder(shield: &Oval, aside: Vec2, number: i32, dice: Dice) -> Cone {
        const RADIUS_M: [f32; 2] = [6000.0, 10_000.0];
        /// Each is smaller than the last by this.
        const SHRINKING: f32 = 0.72;
        const SLOPE: [f32; 2] = [0.17, 0.24];
        /// From the shield's shore to its middle, in its own radii.
        const OFFSHORE: [f32; 2] = [0.0, 1.3];
        const TURNS: [f32; 3] = [0.0, 0.24, -0.22];
        const WANDER_TURNS: f32 = 0.07;
        const FARTHEST_M: f32 = 30_000.0;

        let turns = TURNS[number as usize] + dice.signed(0) * WANDER_TURNS;
        let way = way_of(turns).rotate(aside);
        let radius_m = between(RADIUS_M, dice.unit(1)) * SHRINKING.powi(number);
        let distance_m = shield.radius_toward(way) + radius_m * between(OFFSHORE, dice.unit(2));
        let limit = Vec2::splat(FARTHEST_M - radius_m);
        let middle = (shield.middle + way * distance_m).clamp(-limit, limit);
        Cone {
            foot: Oval::round(middle, radius_m),
            height_m: radius_m * between(SLOPE, dice.unit(3)),
        }
    }

    fn cinder_cone(shield: &Oval, dice: Dice) -> Cone {
        const OUTWARDNESS: [f32; 2] = [0.3, 0.85];
        const RADIUS_M: [f32; 2] = [500.0, 950.0];
        const SLOPE: f32 = 0.36;

        let way = way_of(dice.unit(0));
        let distance_m = shield.radius_toward(way) * between(OUTWARDNESS, dice.unit(1));
        let radius_m = between(RADIUS_M, dice.unit(2));
        Cone {
            foot: Oval::round(shield.middle + way * distance_m, radius_m),
            height_m: radius_m * SLOPE,
        }
    }

    /// Where a place is among the cones, whose flanks bulge and sag.
    fn bent(&self, at: DVec2) -> Vec2 {
        const LOBE_M: f32 = 3000.0;
        from_middle(at) + self.noise.push(LOBES, at) * LOBE_M
    }

    /// Without its flows and cinder cones.
    fn smooth_height(&self, bent: Vec2) -> f32 {
        /// As it would stand if its top had not fallen in.
        const SHIELD_M: f32 = 4000.0;
        const COASTAL_SHARE: f32 = 0.3;
        const BENCH_DOME_M: f32 = 420.0;
        const BROW_M: f32 = 300.0;
        const SADDLE_M: f32 = 160.0;

        let inward = (1.0 - self.shield.outwardness(bent)).max(0.0);
        let flank_m = SHIELD_M * mix(inward * inward, inward, COASTAL_SHARE);
        let bench_m = BENCH_M - BENCH_DOME_M * (1.0 - inward);
        let cones = self.elders.iter().chain([&self.summit]);
        let cone_m = cones.map(|cone| cone.height_at(bent)).fold(0.0, f32::max);
        smooth_max(smooth_min(flank_m, bench_m, BROW_M), cone_m, SADDLE_M)
    }
}

/// Stretches what stands over the bench, so that the top reaches the snow however far it has worn.
fn restore_summit(height: &mut Grid, top: DVec2) {
    const WORN_SUMMIT_M: f32 = 4500.0;

    let stretch = (WORN_SUMMIT_M - BENCH_M) / (height.linear(top) - BENCH_M);
    for height_m in height.values.iter_mut().filter(|value| **value > BENCH_M) {
        *height_m = BENCH_M + (*height_m - BENCH_M) * stretch;
    }
}

impl Landform for Volcano {
    fn inland(&self, at: DVec2) -> f32 {
        const RAGGED_M: f32 = 1700.0;
        const JOINING_M: f32 = 2000.0;

        let bent = self.bent(at);
        let elders = self.elders.iter().map(|cone| cone.foot.inside_m(bent));
        let inside_m = elders.fold(self.shield.inside_m(bent), |one, other| {
            smooth_max(one, other, JOINING_M)
        });
        inland_from(inside_m + self.noise.sample(COASTLINE, at) * RAGGED_M, at)
    }

    /// In step with the slope, so that streams cut about as deep all the way down. They have cut
    /// deepest into the oldest flanks.
    fn uplift(&self, at: DVec2) -> f32 {
        const STEP_M: f32 = 300.0;
        /// On the coastal plain, and on the bench, where fresh lava fills the valleys.
        const LEAST_SLOPE: [f32; 2] = [0.04, 0.3];
        const PER_SLOPE: [f32; 2] = [5.5, 8.5];
        const YOUTH_NOISE: [f32; 2] = [-0.4, 0.3];

        let bent = self.bent(at);
        let rise = |way: Vec2| self.smooth_height(bent + way * STEP_M) - self.smooth_height(bent);
        let slope = Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() / STEP_M;
        let benched = ramp([BENCH_M / 2.0, BENCH_M], self.smooth_height(bent));
        slope.max(between(LEAST_SLOPE, benched))
            * between(PER_SLOPE, ramp(YOUTH_NOISE, self.noise.sample(AGE, at)))
    }

    fn old_surface(&self, at: DVec2, inland: f32) -> Option<f32> {
        const FLOWS_M: f32 = 45.0;
        const SHORE_M: [f32; 2] = [0.0, 2200.0];

        let bent = self.bent(at);
        let flows_m = FLOWS_M * (1.0 + self.noise.sample(FLOWS, at));
        Some((self.smooth_height(bent) + flows_m) * ramp(SHORE_M, inland * INLAND_M).sqrt())
    }

    /// Raises the cinder cones, each with its dimple, and opens the crater.
    fn finish(&self, height: &mut Grid, _: &Drainage) {
        /// A cinder cone turns down into its crater at this share of its height.
        const DIMPLE: f32 = 0.62;
        const CRATER_RADIUS_M: f32 = 620.0;
        const CRATER_DEPTH_M: f32 = 165.0;
        /// In radii of the crater.
        const CRATER_WALL: [f32; 2] = [0.95, 0.4];
        const CRATER_FLANK: [f32; 2] = [1.6, 0.9];
        /// A breach in its rim keeps the lake far down in it.
        const BREACH_M: f32 = 135.0;
        const BREACH_SLOPE: f32 = 0.6;
        const RIM_POINTS: u32 = 24;

        let top = height.highest();
        restore_summit(height, top);
        let rim = (0..RIM_POINTS).map(|point| {
            let way = way_of(point as f32 / RIM_POINTS as f32);
            height.linear(top + (way * CRATER_RADIUS_M).as_dvec2())
        });
        let outlet = self.shield.along;
        let rim_m = rim.sum::<f32>() / RIM_POINTS as f32;
        *height = Grid::new(height.side, |at| {
            let ground_m = height.values[height.cell(at)];
            let from_top = at.distance(top) as f32 / CRATER_RADIUS_M;
            if from_top < CRATER_FLANK[0] {
                let bowl_m = rim_m - CRATER_DEPTH_M * ramp(CRATER_WALL, from_top);
                let crater_m = mix(ground_m, bowl_m, ramp(CRATER_FLANK, from_top));
                let offset = (at - top).as_vec2();
                let from_breach_m = offset.distance(outlet * offset.dot(outlet).max(0.0));
                return crater_m.min(rim_m - BREACH_M + from_breach_m * BREACH_SLOPE);
            }
            let raised = |cone: &Cone| {
                let inward = (1.0 - cone.foot.outwardness(from_middle(at))).max(0.0);
                cone.height_m * (DIMPLE - (inward * inward.sqrt() - DIMPLE).abs())
            };
            let cinders_m: f32 = self.cinder_cones.iter().map(raised).sum();
            ground_m + cinders_m * f32::from(ground_m > 0.0)
        });
    }

    fn basins(&self) -> usize {
        4
    }

    fn rain_mm(&self, at: DVec2, height_m: f32, _: Dice) -> f32 {
        /// In the lee, and to windward.
        const LOWLAND_MM: [f32; 2] = [330.0, 2500.0];
        const WINDWARD_M: [f32; 2] = [-13_000.0, 9000.0];
        /// Cloud rings the mountain, and waters it all round. Over that it is dry.
        const CLOUD_BELT_MM: f32 = 1450.0;
        const INTO_CLOUD_M: [f32; 2] = [700.0, 1800.0];
        const SUMMIT_MM: f32 = 750.0;
        const OVER_CLOUD_M: [f32; 2] = [2800.0, 3900.0];

        let upwind = -LandKind::Volcano.climate().downwind();
        let windward = ramp(
            WINDWARD_M,
            (from_middle(at) - self.shield.middle).dot(upwind),
        );
        let lowland_mm = between(LOWLAND_MM, windward * windward);
        let rain_mm = mix(lowland_mm, CLOUD_BELT_MM, ramp(INTO_CLOUD_M, height_m));
        mix(rain_mm, SUMMIT_MM, ramp(OVER_CLOUD_M, height_m))
    }
}
