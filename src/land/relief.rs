//! The ground between the atlas's cells: swells on gentle land; gullies, ledges and cliffs on rock.

use super::atlas::Atlas;
use super::kind::{Bedrock, LandKind};
use super::lakes::{NearbyLake, RIM_NEARNESS};
use super::noise_field::{NoiseField, OctaveStep};
use crate::curve::{mix, ramp, smoothstep};
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Perlin};

const SWELL_KEY: u64 = 1;
const WARP_X_NOISE: NoiseField = NoiseField {
    key: 2,
    scale_m: 230.0,
};
const WARP_Z_NOISE: NoiseField = NoiseField {
    key: 3,
    ..WARP_X_NOISE
};
const HEADLAND_NOISE: NoiseField = NoiseField {
    key: 5,
    scale_m: 2100.0,
};
const DIP_NOISE: NoiseField = NoiseField {
    key: 6,
    scale_m: 1100.0,
};
const FOLD_NOISE: NoiseField = NoiseField {
    key: 7,
    scale_m: 130.0,
};
const OUTCROP_NOISE: NoiseField = NoiseField {
    key: 8,
    scale_m: 240.0,
};

/// The sea's floor has no relief under this height, and all of it from [`SHALLOW_SEA_M`] up.
const DEEP_SEA_M: f32 = -25.0;
const SHALLOW_SEA_M: f32 = -10.0;

pub(super) struct Relief {
    dice: Dice,
    noise: Perlin,
    bedrock: &'static Bedrock,
}

/// A place before rivers have cut it.
pub(super) struct Uncut {
    pub ground: f32,
    /// The height of the nearest lake, or 0 for the sea.
    pub level: f32,
    /// The most that the water can be deep here; negative outside its basin.
    pub deepest: f32,
}

impl Uncut {
    /// A place with no lake near it, whose still water is the sea.
    fn without_lake(ground: f32) -> Self {
        Self {
            ground,
            level: 0.0,
            deepest: f32::MAX,
        }
    }

    /// A place in or beside a lake. Where the relief would let that leak, a low bank holds it.
    fn by_lake(ground: f32, lake: NearbyLake) -> Self {
        /// The bank is a parabola in the nearness, with its crest on the rim.
        const BANK_HEIGHT_M: f32 = 0.7;
        const BANK_CURVATURE_M: f32 = 130.0;
        /// The nearness over which the bank's outer foot blends in.
        const BANK_NEARNESS: [f32; 2] = [0.0, 0.3];
        /// How far the water table sinks outside the rim, for each unit of nearness.
        const WATER_TABLE_FALL_M: f32 = 16.0;

        let inside_rim = lake.nearness - RIM_NEARNESS;
        let bank = lake.level + BANK_HEIGHT_M - inside_rim * inside_rim * BANK_CURVATURE_M;
        let deepest = if lake.nearness > RIM_NEARNESS {
            f32::MAX
        } else {
            inside_rim * WATER_TABLE_FALL_M
        };
        Self {
            ground: ground + (bank - ground).max(0.0) * ramp(BANK_NEARNESS, lake.nearness),
            level: lake.level,
            deepest,
        }
    }

    /// The depth of the lake or the sea, if the ground here were at `ground`. Negative on land.
    pub fn still_depth(&self, ground: f32) -> f32 {
        (self.level - ground).min(self.deepest).max(-ground)
    }
}

impl Relief {
    pub fn new(dice: Dice, kind: LandKind) -> Self {
        Self {
            dice,
            bedrock: kind.bedrock(),
            noise: Perlin::new(dice.key(SWELL_KEY).0 as u32),
        }
    }

    /// Where a place is in the atlas, which is bent a little so that nothing runs along its grid.
    pub fn warped(&self, at: DVec2) -> DVec2 {
        const WARP_RANGE_M: f64 = 70.0;

        let push = |noise: NoiseField| f64::from(noise.at(self.dice, at)) - 0.5;
        at + DVec2::new(push(WARP_X_NOISE), push(WARP_Z_NOISE)) * WARP_RANGE_M
    }

    /// The inverse of [`Self::warped`], by fixed-point iteration.
    pub fn unwarped(&self, in_atlas: DVec2) -> DVec2 {
        const ITERATIONS: usize = 5;

        (0..ITERATIONS).fold(in_atlas, |at, _| at + in_atlas - self.warped(at))
    }

    pub fn at(&self, atlas: &Atlas, at: DVec2) -> Uncut {
        let warped = self.warped(at);
        let base = atlas.height.cubic(warped);
        if base < DEEP_SEA_M {
            return Uncut::without_lake(base);
        }
        let lake = atlas.lakes.near(warped).unwrap_or_default();
        let unworn = unworn_share(base, lake);
        let rugged = atlas.ruggedness.linear(warped);
        let mut ground = base + self.swells(at, rugged) * unworn;
        if rugged > 0.0 {
            ground += self.gullies(at, atlas.height.gradient(warped)) * rugged * unworn;
            ground += self.ledges(at, ground) * rugged * rugged * unworn;
        }
        ground = self.with_sea_cliff(atlas, at, base, ground);
        if lake.nearness == 0.0 {
            Uncut::without_lake(ground)
        } else {
            Uncut::by_lake(ground, lake)
        }
    }

    /// Fractal noise: rounded on gentle land, with sharp ridges added on rock.
    fn swells(&self, at: DVec2, rugged: f32) -> f32 {
        struct Octave {
            gentle_m: f32,
            rocky_m: f32,
        }
        const OCTAVES: [Octave; 4] = [
            Octave {
                gentle_m: 2.6,
                rocky_m: 16.0,
            },
            Octave {
                gentle_m: 1.2,
                rocky_m: 9.0,
            },
            Octave {
                gentle_m: 0.55,
                rocky_m: 5.0,
            },
            Octave {
                gentle_m: 0.22,
                rocky_m: 2.2,
            },
        ];
        const COARSEST_M: f64 = 190.0;
        const OCTAVE_STEP: OctaveStep = OctaveStep {
            turn: DVec2::new(1.9, 1.3),
            shift: 17.3,
        };
        /// About the mean size of the noise, so that ridges add nothing on the whole.
        const RIDGE_OFFSET: f32 = 0.3;
        /// Takes the edge off a ridge's crest.
        const RIDGE_ROUNDING: f32 = 0.003;

        let mut point = at / COARSEST_M;
        let mut sum = 0.0;
        for octave in OCTAVES {
            let wave = self.noise.get(point.to_array()) as f32;
            let ridge = RIDGE_OFFSET - (wave * wave + RIDGE_ROUNDING).sqrt();
            sum += wave * octave.gentle_m + ridge * octave.rocky_m * rugged;
            point = OCTAVE_STEP.next(point);
        }
        sum
    }

    /// Furrows that run down the slope. Each finer set runs down the sides of the last, so they
    /// branch.
    fn gullies(&self, at: DVec2, mut gradient: Vec2) -> f32 {
        struct Octave {
            /// Also the key of its dice.
            spacing_m: f64,
            depth_m: f32,
        }
        const OCTAVES: [Octave; 3] = [
            Octave {
                spacing_m: 170.0,
                depth_m: 26.0,
            },
            Octave {
                spacing_m: 67.0,
                depth_m: 9.0,
            },
            Octave {
                spacing_m: 26.0,
                depth_m: 2.8,
            },
        ];
        /// On slopes gentler than about this, the furrows widen and fade.
        const GENTLE_SLOPE: f32 = 0.05;
        /// How strongly the sides of one set turn the next.
        const BRANCHING: f32 = 8.0;

        let mut sum = 0.0;
        for Octave { spacing_m, depth_m } in OCTAVES {
            let across = gradient.perp() / (gradient.length() + GENTLE_SLOPE);
            let dice = self.dice.key(spacing_m as u64);
            let (height, tilt) = furrows(at / spacing_m, across, dice);
            sum += height * depth_m;
            gradient += across * tilt * BRANCHING * depth_m / spacing_m as f32;
        }
        sum
    }

    /// Hard beds stand out as cliffs, with ledges between them. They dip, and come and go.
    fn ledges(&self, at: DVec2, ground: f32) -> f32 {
        /// The thickness of a hard bed of rock with the soft one under it.
        const STRATUM_M: f32 = 62.0;
        // How far the beds rise and fall: over a whole hillside, and in small folds.
        const DIP_M: f32 = 520.0;
        const FOLD_M: f32 = 45.0;
        // Noise up through the strata makes their thickness uneven. Both figures are in strata.
        const UNEVEN_FREQUENCY: f64 = 0.4;
        const UNEVEN_SHIFT: f32 = 1.5;
        /// The part of a stratum that the cliff takes.
        const CLIFF_PART: [f32; 2] = [0.25, 0.75];
        /// How much of the way from an even slope to a staircase the ground goes.
        const TERRACING: f32 = 0.4;
        /// The values of their noise between which the beds come to the surface.
        const OUTCROP_RAMP: [f32; 2] = [0.45, 0.85];

        let dip = DIP_NOISE.at(self.dice, at) * DIP_M;
        let fold = FOLD_NOISE.at(self.dice, at) * FOLD_M;
        let strata = (ground + dip + fold).max(0.0) / STRATUM_M;
        let unevenness = self.dice.smooth(f64::from(strata) * UNEVEN_FREQUENCY, 0.0);
        let within = positive_fract(strata + unevenness * UNEVEN_SHIFT);
        let outcrop = ramp(OUTCROP_RAMP, OUTCROP_NOISE.at(self.dice, at));
        (ramp(CLIFF_PART, within) - within) * STRATUM_M * TERRACING * outcrop * self.bedrock.bedding
    }

    /// `ground`, lifted behind the beach on some headlands. `base` is the atlas's height.
    fn with_sea_cliff(&self, atlas: &Atlas, at: DVec2, base: f32, ground: f32) -> f32 {
        /// The face takes the place of the ground between these heights.
        const FOOT_M: f32 = 1.7;
        const BROW_M: f32 = 2.0;
        /// How much higher the brow is for each metre of `base`.
        const BROW_PER_HEIGHT: f32 = 0.04;
        /// The lift fades inland, between these heights.
        const FULL_LIFT_BELOW_M: f32 = 20.0;
        const NO_LIFT_ABOVE_M: f32 = 70.0;
        /// The values of their noise between which headlands rise.
        const HEADLAND_RAMP: [f32; 2] = [0.55, 0.75];

        if ground > FOOT_M && base < NO_LIFT_ABOVE_M {
            let headland = ramp(HEADLAND_RAMP, HEADLAND_NOISE.at(self.dice, at));
            let lowland = smoothstep(NO_LIFT_ABOVE_M, FULL_LIFT_BELOW_M, base);
            let lift = self.bedrock.sea_cliff_m * headland * atlas.coast.linear(at) * lowland;
            ground + lift * smoothstep(FOOT_M, BROW_M + base * BROW_PER_HEIGHT, ground)
        } else {
            ground
        }
    }
}

/// The share of the relief that is left at the height `base`. Waves have worn the shores smooth.
fn unworn_share(base: f32, lake: NearbyLake) -> f32 {
    // What is left at the waterline, and what comes back with height above or under it.
    const WATERLINE_SHARE: f32 = 0.2;
    const WORN_SHARE: f32 = 0.8;
    const WAVE_REACH_M: [f32; 2] = [0.0, 14.0];
    /// A lake's waves leave this much more.
    const LAKE_SHARE: f32 = 0.15;

    let beside =
        |level: f32| WATERLINE_SHARE + WORN_SHARE * ramp(WAVE_REACH_M, (base - level).abs());
    let by_sea = beside(0.0);
    let by_lake = beside(lake.level) + LAKE_SHARE;
    let lakeside = smoothstep(0.0, RIM_NEARNESS, lake.nearness);
    mix(by_sea, by_lake, lakeside) * smoothstep(DEEP_SEA_M, SHALLOW_SEA_M, base)
}

/// The height of one set of furrows, and its tilt toward `across`. Each point of a lattice lays a
/// triangle wave with a phase of its own, and the four around `point` are blended.
fn furrows(point: DVec2, across: Vec2, dice: Dice) -> (f32, f32) {
    /// Whole turns, which keep the phase positive.
    const PHASE_OFFSET: f32 = 4.0;
    /// The share of a furrow's depth that is cut under the ground. The rest stands above it.
    const CUT_SHARE: f32 = 0.55;

    let cell = point.floor();
    let within = (point - cell).as_vec2();
    let mut height = 0.0;
    let mut tilt = 0.0;
    for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let offset = within - corner;
        let dice = dice.cell(
            cell.x as i32 + corner.x as i32,
            cell.y as i32 + corner.y as i32,
        );
        let phase = offset.dot(across) + PHASE_OFFSET + dice.unit(0);
        let sawtooth = positive_fract(phase) * 2.0 - 1.0;
        let weight = smoothstep(1.0, 0.0, offset.x.abs()) * smoothstep(1.0, 0.0, offset.y.abs());
        height += (sawtooth.abs() - CUT_SHARE) * weight;
        tilt += sawtooth * (1.0 - sawtooth.abs()) * weight;
    }
    (height, tilt)
}

/// The fractional part of a number that is not negative.
fn positive_fract(value: f32) -> f32 {
    value - value as u32 as f32
}
