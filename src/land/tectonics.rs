//! Where the land is, and how fast it rises.

use super::extent::WORLD_M;
use super::noise_field::OctaveStep;
use super::ramp::ramp;
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Simplex};

/// A field of fractal noise.
#[derive(Clone, Copy)]
struct Fractal {
    /// Each layer is a different field.
    layer: f64,
    /// The size of the coarsest octave's features.
    scale_m: f64,
    octaves: u32,
}

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 19_000.0,
    octaves: 7,
};
const WARP_X: Fractal = Fractal {
    layer: 1.0,
    scale_m: 15_000.0,
    octaves: 3,
};
const WARP_Z: Fractal = Fractal {
    layer: 2.0,
    ..WARP_X
};
const FAULTS: Fractal = Fractal {
    layer: 3.0,
    scale_m: 30_000.0,
    octaves: 1,
};
const MASSIFS: Fractal = Fractal {
    layer: 4.0,
    scale_m: 13_000.0,
    octaves: 2,
};
const HILLS: Fractal = Fractal {
    layer: 5.0,
    scale_m: 9000.0,
    octaves: 3,
};
const ISLANDS: Fractal = Fractal {
    layer: 6.0,
    scale_m: 5200.0,
    octaves: 3,
};
const FAULT_ACTIVITY: Fractal = Fractal {
    layer: 7.0,
    scale_m: 21_000.0,
    octaves: 1,
};

pub(super) struct Tectonics {
    noise: Simplex,
    dice: Dice,
}

impl Tectonics {
    pub fn new(dice: Dice) -> Self {
        Self {
            noise: Simplex::new(dice.0 as u32),
            dice,
        }
    }

    /// About -1 to 1.
    fn sample(&self, fractal: Fractal, at: DVec2) -> f32 {
        /// How far apart the layers lie in the one noise.
        const LAYER_OFFSET: f64 = 37.7;
        const OCTAVE_STEP: OctaveStep = OctaveStep {
            turn: DVec2::new(1.7, 1.2),
            shift: 5.1,
        };
        /// The amplitude of each octave against the last.
        const PERSISTENCE: f64 = 0.55;

        let mut point = at / fractal.scale_m + fractal.layer * LAYER_OFFSET;
        let mut amplitude = 1.0;
        let mut sum = 0.0;
        for _ in 0..fractal.octaves {
            sum += self.noise.get(point.to_array()) * amplitude;
            point = OCTAVE_STEP.next(point);
            amplitude *= PERSISTENCE;
        }
        sum as f32
    }

    /// Positive on land, and about 1 in the heart of the continent.
    pub fn inland(&self, at: DVec2) -> f32 {
        // Radii are 0 in the middle of the world, and 1 at its edge.
        const SHORE_RADIUS: f32 = 0.8;
        const DOME_SLOPE: f32 = 1.3;
        const COASTLINE_AMPLITUDE: f32 = 0.55;
        // Gulfs bite into the rim, but the heart has less of that noise, and stays whole.
        const HEART_RAGGEDNESS: f32 = 0.35;
        const RIM_RAGGEDNESS: f32 = 0.65;
        const RIM_RADIUS: [f32; 2] = [0.2, 0.6];
        // Islands stand where their noise is high, once the mainland has fallen away.
        const ISLAND_HEIGHT: f32 = 0.42;
        const ISLAND_NOISE: [f32; 2] = [0.2, 0.7];
        const OFFSHORE: [f32; 2] = [0.0, -0.12];
        // Land sinks toward the world's edge, and is cut off short of it, so there is sea all
        // round.
        const EDGE_RADIUS: [f32; 2] = [0.82, 0.99];
        const EDGE_SINKING: f32 = 0.55;
        const CUTOFF_RADIUS: f32 = 0.975;
        const CUTOFF_SLOPE: f32 = 6.0;

        let from_middle = (at / WORLD_M * 2.0 - 1.0).abs().as_vec2();
        let radius = rounded_square_radius(from_middle);
        let dome = (SHORE_RADIUS - radius) * DOME_SLOPE;
        let raggedness = HEART_RAGGEDNESS + RIM_RAGGEDNESS * ramp(RIM_RADIUS, radius);
        let mainland = dome + COASTLINE_AMPLITUDE * self.sample(COASTLINE, at) * raggedness;
        let islands =
            ISLAND_HEIGHT * ramp(ISLAND_NOISE, self.sample(ISLANDS, at)) * ramp(OFFSHORE, mainland);

        let square_radius = from_middle.max_element();
        let edge = ramp(EDGE_RADIUS, square_radius);
        let cutoff = (CUTOFF_RADIUS - square_radius) * CUTOFF_SLOPE;
        (mainland + islands - EDGE_SINKING * edge * edge).min(cutoff)
    }

    /// How fast the land rises, to about 1.
    pub fn uplift(&self, at: DVec2) -> f32 {
        /// How far the ranges are bent from their lines.
        const WARP_M: f64 = 4200.0;
        const PLAIN_UPLIFT: f32 = 0.022;
        const HILL_UPLIFT: f32 = 0.2;
        const LESSER_RANGE_UPLIFT: f32 = 0.5;
        /// The values of their noise between which hills rise.
        const HILL_NOISE: [f32; 2] = [-0.25, 0.6];
        /// Ranges die away toward the coast, between these values of [`Self::inland`].
        const RANGE_INLAND: [f32; 2] = [-0.05, 0.3];

        let warp = Vec2::new(self.sample(WARP_X, at), self.sample(WARP_Z, at)).as_dvec2();
        let warped = (at + warp * WARP_M) / WORLD_M - 0.5;
        let lesser_ranges = LESSER_RANGE_UPLIFT * self.lesser_ranges(at, warped);
        let ranges = self.great_range(at, warped).max(lesser_ranges);
        let hills = ramp(HILL_NOISE, self.sample(HILLS, at));
        PLAIN_UPLIFT + HILL_UPLIFT * hills * hills + ranges * ramp(RANGE_INLAND, self.inland(at))
    }

    /// From 0 to 1. It runs roughly north, across the wind, so that every world has a rain shadow.
    /// `warped` and the lengths here are in world widths, from the world's middle.
    fn great_range(&self, at: DVec2, warped: DVec2) -> f32 {
        /// The tangent of the most that the range turns from north.
        const MOST_SKEW: f64 = 0.45;
        /// The most that it lies east or west of the middle.
        const MOST_OFFSET: f32 = 0.05;
        /// How far north of the world's middle its own middle lies.
        const NORTH_OFFSET: f32 = 0.12;
        // From its foot to its full height: across it, and along it.
        const HALF_WIDTH: [f32; 2] = [0.17, 0.0];
        const HALF_LENGTH: [f32; 2] = [0.36, 0.06];
        // The crest is as high as a saddle, or higher by a massif where their noise is high.
        const SADDLE_HEIGHT: f32 = 0.45;
        const MASSIF_HEIGHT: f32 = 0.55;
        const MASSIF_NOISE: [f32; 2] = [-0.35, 0.35];
        // The shares of the uplift that go to broad foothills, and to the narrower crest.
        const FOOTHILL_SHARE: f32 = 0.25;
        const CREST_SHARE: f32 = 0.75;

        let skew = f64::from(self.dice.signed(0)) * MOST_SKEW;
        let offset = MOST_OFFSET * self.dice.signed(1);
        let curvature = self.dice.signed(2);
        let turned = warped.rotate(DVec2::new(1.0, skew).normalize()).as_vec2();
        let along = turned.x - NORTH_OFFSET;
        let across = turned.y - offset - turned.x * turned.x * curvature;
        let spine = ramp(HALF_WIDTH, across.abs()) * ramp(HALF_LENGTH, along.abs());
        let crest = SADDLE_HEIGHT + MASSIF_HEIGHT * ramp(MASSIF_NOISE, self.sample(MASSIFS, at));
        spine * (FOOTHILL_SHARE + CREST_SHARE * spine * crest)
    }

    /// From 0 to 1. They follow faults, which lie where a noise crosses zero, and come and go.
    fn lesser_ranges(&self, at: DVec2, warped: DVec2) -> f32 {
        const FAULT_NOISE: [f32; 2] = [0.3, 0.0];
        const ACTIVE_NOISE: [f32; 2] = [-0.15, 0.4];

        let fault = ramp(FAULT_NOISE, self.sample(FAULTS, warped * WORLD_M).abs());
        fault * fault * ramp(ACTIVE_NOISE, self.sample(FAULT_ACTIVITY, at))
    }
}

/// The mean of the 2-norm and the 4-norm, whose contours are between a circle and a square.
fn rounded_square_radius(offset: Vec2) -> f32 {
    let squared = offset * offset;
    (squared.element_sum().sqrt() + (squared * squared).element_sum().sqrt().sqrt()) / 2.0
}
