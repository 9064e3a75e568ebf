//! One landmass with gulfs and islands, a great range that runs roughly north, and belts of rain.

use super::form::Landform;
use super::fractal::{Fractal, Noise};
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use crate::land::climate::{Climate, Wind};
use crate::land::erosion::Drainage;
use crate::land::extent::WORLD_M;
use crate::land::grid::Grid;
use crate::land::kind::LandKind;
use crate::land::noise_field::NoiseField;
use glam::{DVec2, Vec2};

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 19_000.0,
    octaves: 7,
};
/// This layer and the next.
const WARP: Fractal = Fractal {
    layer: 1.0,
    scale_m: 15_000.0,
    octaves: 3,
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

pub(super) struct Continent {
    noise: Noise,
    dice: Dice,
}

impl Landform for Continent {
    /// About 1 in the heart of the continent.
    fn inland(&self, at: DVec2) -> f32 {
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
        let mainland = dome + COASTLINE_AMPLITUDE * self.noise.sample(COASTLINE, at) * raggedness;
        let islands = ISLAND_HEIGHT
            * ramp(ISLAND_NOISE, self.noise.sample(ISLANDS, at))
            * ramp(OFFSHORE, mainland);

        let square_radius = from_middle.max_element();
        let edge = ramp(EDGE_RADIUS, square_radius);
        let cutoff = (CUTOFF_RADIUS - square_radius) * CUTOFF_SLOPE;
        (mainland + islands - EDGE_SINKING * edge * edge).min(cutoff)
    }

    fn uplift(&self, at: DVec2) -> f32 {
        /// How far the ranges are bent from their lines.
        const WARP_M: f64 = 4200.0;
        const PLAIN_UPLIFT: f32 = 0.022;
        const HILL_UPLIFT: f32 = 0.2;
        const LESSER_RANGE_UPLIFT: f32 = 0.5;
        /// The values of their noise between which hills rise.
        const HILL_NOISE: [f32; 2] = [-0.25, 0.6];
        /// Ranges die away toward the coast, between these values of [`Self::inland`].
        const RANGE_INLAND: [f32; 2] = [-0.05, 0.3];

        let warp = self.noise.push(WARP, at).as_dvec2();
        let warped = (at + warp * WARP_M) / WORLD_M - 0.5;
        let lesser_ranges = LESSER_RANGE_UPLIFT * self.lesser_ranges(at, warped);
        let ranges = self.great_range(at, warped).max(lesser_ranges);
        let hills = ramp(HILL_NOISE, self.noise.sample(HILLS, at));
        PLAIN_UPLIFT + HILL_UPLIFT * hills * hills + ranges * ramp(RANGE_INLAND, self.inland(at))
    }

    fn old_surface(&self, _: DVec2, _: f32) -> Option<f32> {
        None
    }

    /// Brings the highest peak to size. The lower the ground, the less it is changed.
    fn finish(&self, height: &mut Grid, _: &Drainage) {
        const PEAK_M: f32 = 2500.0;
        /// The largest share of its height that a peak may lose.
        const MOST_LOWERING: f32 = 0.6;

        let peak = height.values.iter().copied().fold(1.0f32, f32::max);
        let change = (PEAK_M / peak - 1.0).max(-MOST_LOWERING);
        for height in &mut height.values {
            *height *= 1.0 + change * (*height / peak).max(0.0).sqrt();
        }
    }

    fn basins(&self) -> usize {
        34
    }

    fn rain_mm(&self, at: DVec2, _: f32, dice: Dice) -> f32 {
        belt_rain_mm(LandKind::Continent.climate(), at, dice)
    }
}

impl Continent {
    pub fn new(dice: Dice) -> Self {
        Self {
            noise: Noise::new(dice),
            dice,
        }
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
        let crest =
            SADDLE_HEIGHT + MASSIF_HEIGHT * ramp(MASSIF_NOISE, self.noise.sample(MASSIFS, at));
        spine * (FOOTHILL_SHARE + CREST_SHARE * spine * crest)
    }

    /// From 0 to 1. They follow faults, which lie where a noise crosses zero, and come and go.
    fn lesser_ranges(&self, at: DVec2, warped: DVec2) -> f32 {
        const FAULT_NOISE: [f32; 2] = [0.3, 0.0];
        const ACTIVE_NOISE: [f32; 2] = [-0.15, 0.4];

        let fault = ramp(
            FAULT_NOISE,
            self.noise.sample(FAULTS, warped * WORLD_M).abs(),
        );
        fault * fault * ramp(ACTIVE_NOISE, self.noise.sample(FAULT_ACTIVITY, at))
    }
}

/// The mean of the 2-norm and the 4-norm, whose contours are between a circle and a square.
fn rounded_square_radius(offset: Vec2) -> f32 {
    let squared = offset * offset;
    (squared.element_sum().sqrt() + (squared * squared).element_sum().sqrt().sqrt()) / 2.0
}

/// The rain on level ground: a temperate north, a dry subtropical belt, and wet tropics.
pub(super) fn belt_rain_mm(climate: Climate, at: DVec2, dice: Dice) -> f32 {
    /// Bends the borders between the belts, over this range of temperature.
    const BORDER_NOISE: NoiseField = NoiseField {
        key: 0,
        scale_m: 11_000.0,
    };
    const BORDER_RANGE_C: f32 = 4.0;
    /// The shares of the way across the world between which the windward side gives way to the lee.
    const WINDWARD_TO_LEE: [f32; 2] = [0.25, 0.7];
    // The yearly means at sea level over which each belt takes over from the colder one.
    const TEMPERATE_C: [f32; 2] = [0.0, 9.0];
    const SUBTROPICAL_C: [f32; 2] = [14.0, 19.0];
    const TROPICAL_C: [f32; 2] = [22.0, 27.0];
    const POLAR_MM: f32 = 750.0;
    const TEMPERATE_MM: f32 = 1250.0;
    // To windward, and in the lee.
    const SUBTROPICAL_MM: [f32; 2] = [620.0, 130.0];
    const TROPICAL_MM: [f32; 2] = [3000.0, 1700.0];

    let warmth = climate.temperature(at.x, 0.0) + BORDER_RANGE_C * BORDER_NOISE.centred(dice, at);
    let eastward = (at.y / WORLD_M) as f32;
    let leeward = match climate.wind {
        Wind::East => 1.0 - eastward,
        _ => eastward,
    };
    let lee = ramp(WINDWARD_TO_LEE, leeward);
    let temperate = ramp(TEMPERATE_C, warmth);
    let subtropical = ramp(SUBTROPICAL_C, warmth);
    let tropical = ramp(TROPICAL_C, warmth).powi(2);

    let rain_mm = mix(POLAR_MM, TEMPERATE_MM, temperate);
    let rain_mm = mix(rain_mm, between(SUBTROPICAL_MM, lee), subtropical);
    mix(rain_mm, between(TROPICAL_MM, lee), tropical)
}
