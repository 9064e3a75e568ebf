//! A tableland that has been pulled apart. The floor between its two scarps falls toward a gulf,
//! past a chain of long lakes and a few cones. Some rifts fork, and in some the sea has come far in.

use super::form::{
    INLAND_M, Landform, Oval, from_middle, inland_from, smooth_max, smooth_min, way_of,
};
use super::fractal::{Fractal, Noise};
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use crate::land::erosion::Drainage;
use crate::land::grid::Grid;
use glam::{DVec2, Vec2};

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 15_000.0,
    octaves: 6,
};
const SWELLS: Fractal = Fractal {
    layer: 1.0,
    scale_m: 9000.0,
    octaves: 4,
};
const FAULTS: Fractal = Fractal {
    layer: 2.0,
    scale_m: 12_000.0,
    octaves: 4,
};

/// From the middle of the land to its ends.
const HALF_LENGTH_M: f32 = 33_000.0;

pub(super) struct Rift {
    noise: Noise,
    outline: Oval,
    /// A piece of the tableland that juts out from one side.
    peninsula: Oval,
    /// How far along it the gulf ends.
    gulf_head_m: f32,
    /// How far its line bows to one side, and swings from side to side.
    bow_m: f32,
    swing_m: f32,
    half_width_m: f32,
    /// Where along it a branch leaves, and how far that goes aside for each metre inland.
    fork: Option<(f32, f32)>,
    /// Which of its shoulders is the higher, from -1 to 1.
    tilt: f32,
    lakes: Vec<Oval>,
    cones: Vec<Vec2>,
}

impl Rift {
    pub fn new(dice: Dice) -> Self {
        const LAND_HALF_WIDTH_M: [f32; 2] = [18_500.0, 24_000.0];
        const MOST_LOPSIDED_M: f32 = 3500.0;
        const GULF_HEAD_M: [f32; 2] = [-25_000.0, -2000.0];
        /// How far along the land it lies, how far out, and its radii.
        const PENINSULA_ALONG_M: f32 = 16_000.0;
        const PENINSULA_OUT_M: f32 = 21_000.0;
        const PENINSULA_M: [f32; 2] = [6000.0, 12_000.0];
        const MOST_BOW_M: f32 = 10_000.0;
        const MOST_SWING_M: f32 = 4000.0;
        const HALF_WIDTH_M: [f32; 2] = [3300.0, 5000.0];
        const FORK_CHANCE: f32 = 0.5;
        const FORK_AT_M: [f32; 2] = [-8000.0, 6000.0];
        const FORK_SLANT: [f32; 2] = [0.9, 1.6];

        let bow_m = dice.signed(2) * MOST_BOW_M;
        let slant = between(FORK_SLANT, dice.unit(7)) * bow_m.signum();
        let along = way_of(dice.unit(0));
        let jutting = Vec2::new(
            dice.signed(11) * PENINSULA_ALONG_M,
            dice.signed(12).signum() * PENINSULA_OUT_M,
        );
        let mut rift = Self {
            noise: Noise::new(dice),
            outline: Oval {
                middle: along.perp() * dice.signed(9) * MOST_LOPSIDED_M,
                along,
                radii_m: Vec2::new(HALF_LENGTH_M, between(LAND_HALF_WIDTH_M, dice.unit(1))),
            },
            peninsula: Oval {
                middle: jutting.rotate(along),
                along: way_of(dice.unit(13)),
                radii_m: Vec2::from([14, 15].map(|roll| between(PENINSULA_M, dice.unit(roll)))),
            },
            gulf_head_m: between(GULF_HEAD_M, dice.unit(10)),
            bow_m,
            swing_m: dice.signed(3) * MOST_SWING_M,
            half_width_m: between(HALF_WIDTH_M, dice.unit(4)),
            fork: (dice.unit(5) < FORK_CHANCE).then(|| (between(FORK_AT_M, dice.unit(6)), slant)),
            tilt: dice.signed(8),
            lakes: Vec::new(),
            cones: Vec::new(),
        };
        rift.furnish_floor(dice);
        rift
    }

    /// Lays lakes along the floor, with cones between them.
    fn furnish_floor(&mut self, dice: Dice) {
        const FROM_THE_GULF_M: f32 = 6000.0;
        const LAST_LAKE_M: f32 = 19_000.0;
        const APART_M: f32 = 10_000.0;
        const LAKE_HALF_LENGTH_M: [f32; 2] = [2200.0, 4600.0];
        /// In half widths of the floor.
        const LAKE_HALF_WIDTH: [f32; 2] = [0.25, 0.48];
        const ASIDE: f32 = 0.3;

        let stretch_m = [self.gulf_head_m + FROM_THE_GULF_M, LAST_LAKE_M];
        let gaps = ((stretch_m[1] - stretch_m[0]) / APART_M).round() as usize;
        let along_m = |place: f32| between(stretch_m, place / gaps as f32);
        for number in 0..=gaps {
            let dice = dice.cell(0, number as i32);
            let place = number as f32;
            let along =
                self.on_floor(along_m(place + 0.1), 0.0) - self.on_floor(along_m(place), 0.0);
            self.lakes.push(Oval {
                middle: self.on_floor(along_m(place), dice.signed(0) * ASIDE),
                along: along.normalize(),
                radii_m: Vec2::new(
                    between(LAKE_HALF_LENGTH_M, dice.unit(1)),
                    between(LAKE_HALF_WIDTH, dice.unit(2)) * self.half_width_m,
                ),
            });
            if number < gaps {
                self.cones
                    .push(self.on_floor(along_m(place + 0.5), dice.signed(3)));
            }
        }
    }

    /// How far to the side the middle of the floor lies. The gulf is where `along_m` is least.
    fn line_m(&self, along_m: f32) -> f32 {
        let along = along_m / HALF_LENGTH_M;
        self.bow_m * (0.4 - along * along) + self.swing_m * way_of(along * 0.7).y
    }

    /// From the outer coast, as if that were smooth.
    fn to_sea_m(&self, at: DVec2) -> f32 {
        const JOINING_M: f32 = 2500.0;

        let [body_m, peninsula_m] =
            [self.outline, self.peninsula].map(|oval| oval.inside_m(from_middle(at)));
        smooth_max(body_m, peninsula_m, JOINING_M)
    }

    /// `aside` is in half widths of the floor.
    fn on_floor(&self, along_m: f32, aside: f32) -> Vec2 {
        let along = self.outline.along;
        along * along_m + along.perp() * (self.line_m(along_m) + aside * self.half_width_m)
    }

    /// How far along it a place is, how far to the side of its line, and how far outside its floor.
    fn locate(&self, at: DVec2) -> [f32; 3] {
        const FAULT_WANDER_M: f32 = 1500.0;
        const BRANCH_WIDTH: f32 = 0.5;
        /// It narrows to this share at its head.
        const HEAD_WIDTH: f32 = 0.55;

        let offset = from_middle(at);
        let along_m = offset.dot(self.outline.along);
        let aside_m = offset.dot(self.outline.along.perp()) - self.line_m(along_m);
        let headward = ramp([0.0, HALF_LENGTH_M], along_m);
        let mut outside_m = aside_m.abs() - self.half_width_m * mix(1.0, HEAD_WIDTH, headward);
        if let Some((fork_m, slant)) = self.fork {
            let way = Vec2::new(1.0, -slant).normalize();
            let from_fork = Vec2::new(along_m - fork_m, aside_m);
            let to_branch_m = from_fork.distance(way * from_fork.dot(way).max(0.0));
            outside_m = outside_m.min(to_branch_m - self.half_width_m * BRANCH_WIDTH);
        }
        let wander_m = self.noise.sample(FAULTS, at) * FAULT_WANDER_M;
        [along_m, aside_m, outside_m + wander_m]
    }
}

impl Landform for Rift {
    fn inland(&self, at: DVec2) -> f32 {
        const RAGGED_M: f32 = 3800.0;
        const GULF_ROUNDING_M: f32 = 2000.0;
        /// The gulf narrows by this for each metre inland.
        const GULF_TAPER: f32 = 0.45;

        let wander_m = self.noise.sample(COASTLINE, at) * RAGGED_M;
        let [along_m, aside_m, _] = self.locate(at);
        let gulf_m = ((self.gulf_head_m - along_m) * GULF_TAPER).min(self.half_width_m);
        let to_gulf_m = aside_m.abs() - gulf_m + wander_m / 4.0;
        let to_sea_m = self.to_sea_m(at) + wander_m;
        inland_from(smooth_min(to_sea_m, to_gulf_m, GULF_ROUNDING_M), at)
    }

    fn uplift(&self, at: DVec2) -> f32 {
        /// At the scarps, which are young, and down the worn slopes behind them.
        const UPLIFT: [f32; 2] = [1.9, 0.7];
        const BEHIND_M: [f32; 2] = [6500.0, 14_000.0];

        let [.., outside_m] = self.locate(at);
        between(UPLIFT, ramp(BEHIND_M, outside_m))
    }

    fn old_surface(&self, at: DVec2, inland: f32) -> Option<f32> {
        const FLOOR_SLOPE: f32 = 0.009;
        const DROWNED_M: f32 = 2000.0;
        /// The floor rises toward the scarps, on the fans that their streams have laid.
        const FAN_M: f32 = 70.0;
        const FAN_REACH_M: [f32; 2] = [-3500.0, 500.0];
        /// Each scarp is two steps. These are their distances from the floor, and the first's
        /// share.
        const LOWER_SCARP_M: [f32; 2] = [0.0, 800.0];
        const UPPER_SCARP_M: [f32; 2] = [1700.0, 2900.0];
        const LOWER_SHARE: f32 = 0.4;
        const SHOULDER_M: f32 = 1750.0;
        const TILT_M: f32 = 260.0;
        const SWELLS_M: f32 = 190.0;
        const FLOOR_SWELLS_M: f32 = 26.0;
        /// The tableland falls to the sea over this distance.
        const BACK_SLOPE_M: [f32; 2] = [0.0, 14_000.0];
        const SHORE_M: [f32; 2] = [0.0, 3500.0];
        const CONE_M: f32 = 520.0;
        const CONE_RADIUS_M: f32 = 2300.0;

        let [along_m, aside_m, outside_m] = self.locate(at);
        let swells = self.noise.sample(SWELLS, at);
        let cone = |&middle: &Vec2| {
            let inward = 1.0 - Oval::round(middle, CONE_RADIUS_M).outwardness(from_middle(at));
            CONE_M * inward.max(0.0).powi(2)
        };
        let floor_m = (along_m - self.gulf_head_m + DROWNED_M).max(0.0) * FLOOR_SLOPE
            + FAN_M * ramp(FAN_REACH_M, outside_m)
            + FLOOR_SWELLS_M * (1.0 + swells)
            + self.cones.iter().map(cone).sum::<f32>();
        let scarp = mix(
            ramp(UPPER_SCARP_M, outside_m),
            ramp(LOWER_SCARP_M, outside_m),
            LOWER_SHARE,
        );
        let to_sea_m = self.to_sea_m(at);
        let shoulder_m = (SHOULDER_M + TILT_M * self.tilt * aside_m.signum() + SWELLS_M * swells)
            * ramp(BACK_SLOPE_M, to_sea_m);
        let height_m = mix(floor_m, shoulder_m, scarp).max(FLOOR_SWELLS_M);
        Some(height_m * ramp(SHORE_M, inland * INLAND_M).sqrt())
    }

    fn finish(&self, height: &mut Grid, _: &Drainage) {
        const DEPTH_M: f32 = 75.0;
        const BOWL: [f32; 2] = [1.25, 0.3];
        const LOWEST_BED_M: f32 = 2.0;
        const SHORE_WANDER: f32 = 0.45;

        *height = Grid::new(height.side, |at| {
            let ground_m = height.values[height.cell(at)];
            let lakes = self.lakes.iter();
            let outwardness = lakes
                .map(|lake| lake.outwardness(from_middle(at)))
                .fold(f32::MAX, f32::min);
            if ground_m < LOWEST_BED_M || outwardness > BOWL[0] + SHORE_WANDER {
                return ground_m;
            }
            let ragged = outwardness + SHORE_WANDER * self.noise.sample(SWELLS, at * 2.0);
            (ground_m - DEPTH_M * ramp(BOWL, ragged)).max(LOWEST_BED_M)
        });
    }

    fn basins(&self) -> usize {
        7
    }

    fn rain_mm(&self, at: DVec2, height_m: f32, _: Dice) -> f32 {
        /// At its gulf, and at its head.
        const FLOOR_MM: [f32; 2] = [250.0, 1150.0];
        const DRIEST_OFFSHORE_M: f32 = 10_000.0;
        const TABLELAND_MM: f32 = 1250.0;
        const TABLELAND_M: [f32; 2] = [500.0, 1500.0];
        /// The outer coasts: to leeward, and to windward.
        const COAST_MM: [f32; 2] = [600.0, 2300.0];
        const COASTWARD_M: [f32; 2] = [2500.0, 9000.0];

        let [along_m, _, outside_m] = self.locate(at);
        let floor_mm = between(
            FLOOR_MM,
            ramp(
                [self.gulf_head_m - DRIEST_OFFSHORE_M, HALF_LENGTH_M],
                along_m,
            ),
        );
        let coast_mm = between(COAST_MM, (at.y / crate::land::WORLD_M) as f32);
        let lowland_mm = mix(floor_mm, coast_mm, ramp(COASTWARD_M, outside_m));
        mix(lowland_mm, TABLELAND_MM, ramp(TABLELAND_M, height_m))
    }
}
