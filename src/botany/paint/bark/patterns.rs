//! The patterns of bark, each as a function of a point on the tile.
//!
//! A pattern finds its features, such as ridges or scars, as shares from 0 to 1, and sums them into
//! a [`Surface`]. The constants that end in `_HEIGHT`, `_MARK` and `_BRIGHTNESS` are the weights of
//! those sums. One that ends in `_EDGE` is the threshold that cuts a feature out of noise.

use crate::botany::paint::noise::{Cells, Noise, octaves};
use crate::botany::ramp::Ramp;
use crate::botany::species::BarkPattern;
use glam::Vec2;

/// The bark at one point.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// From 0 to 1.
    pub height: f32,
    /// How far it has the colour of marks.
    pub mark: f32,
    /// Multiplies its plain colour.
    pub brightness: f32,
}

pub(super) fn surface(pattern: BarkPattern, at: Vec2) -> Surface {
    let point = Point::new(at);
    match pattern {
        BarkPattern::Furrowed => furrowed(&point),
        BarkPattern::Plated => plated(&point),
        BarkPattern::Smooth => smooth(&point),
        BarkPattern::Birch => birch(&point),
        BarkPattern::Ringed => ringed(&point),
        BarkPattern::Fibrous => fibrous(&point),
        BarkPattern::Scaly => scaly(&point),
        BarkPattern::Mottled => mottled(&point),
    }
}

/// A point of the tile, with the noise that the patterns share.
struct Point {
    at: Vec2,
    /// `at`, pushed about a little, so that no line is straight.
    warped: Vec2,
    /// Fine noise and coarse noise, from 0 to 1.
    grain: f32,
    blotch: f32,
}

impl Point {
    fn new(at: Vec2) -> Self {
        const GRAIN: [Noise; 2] = [
            Noise::new(1, [64, 32]).weighted(0.6),
            Noise::new(2, [128, 96]).weighted(0.4),
        ];
        const BLOTCH: [Noise; 2] = [
            Noise::new(3, [5, 4]).weighted(0.6),
            Noise::new(4, [13, 11]).weighted(0.4),
        ];
        const SIDEWAYS_WARP: Noise = Noise::new(5, [6, 7]);
        const GRAIN_IN_WARP: f32 = 0.3;
        /// Against the tile's side.
        const WARP_SIZE: f32 = 0.05;

        let grain = octaves(&GRAIN, at);
        let blotch = octaves(&BLOTCH, at);
        let sideways = SIDEWAYS_WARP.at(at) - 0.5 + (grain - 0.5) * GRAIN_IN_WARP;
        let warped = at + Vec2::new(sideways, blotch - 0.5) * WARP_SIZE;
        Self {
            at,
            warped,
            grain,
            blotch,
        }
    }
}

/// A set of furrows that wander along the stem.
struct Furrows {
    /// For its noise, which also takes the next key.
    key: u64,
    count: f32,
}

impl Furrows {
    /// 0 in a furrow, and 1 midway between two.
    fn distance(&self, point: &Point) -> f32 {
        /// Like the weights of the noise, against the gap between two furrows.
        const GRAIN_WANDER: f32 = 0.13;

        let meander = Noise::new(self.key, [7, 3]).weighted(1.1);
        let wiggle = Noise::new(self.key + 1, [12, 14]).weighted(0.22);
        let wander = meander.at(point.at) + wiggle.at(point.at) + point.grain * GRAIN_WANDER;
        ((point.at.x * self.count + wander).fract() - 0.5).abs() * 2.0
    }
}

/// Two sets of wandering furrows cross and part, and leave long ridges between them. Cracks break
/// the ridges into blocks.
fn furrowed(point: &Point) -> Surface {
    const DEEP_FURROWS: Furrows = Furrows {
        key: 30,
        count: 7.0,
    };
    const DEEP_EDGE: Ramp = Ramp::new(0.05, 0.42);
    const SHALLOW_FURROWS: Furrows = Furrows {
        key: 32,
        count: 6.0,
    };
    const SHALLOW_EDGE: Ramp = Ramp::new(0.0, 0.3);
    /// What is left of a ridge in a shallow furrow, and beside it.
    const SHALLOW_PROFILE: Ramp = Ramp::new(0.25, 1.0);
    const BLOCKS: Cells = Cells::new(2, [13, 6]);
    const CRACK_EDGE: Ramp = Ramp::new(0.09, 0.0);
    const CRACK_DEPTH: f32 = 0.4;
    /// Each block stands at its own height.
    const BLOCK_LEVELS: Ramp = Ramp::new(0.8, 1.0);
    const RIDGE_HEIGHT: f32 = 0.8;
    const GRAIN_HEIGHT: f32 = 0.2;
    const FURROW_MARK: f32 = 1.0;
    const BASE_BRIGHTNESS: f32 = 0.66;
    const BLOCK_BRIGHTNESS: f32 = 0.22;
    const GRAIN_BRIGHTNESS: f32 = 0.45;

    let clear_of_deep = DEEP_EDGE.smoothstep(DEEP_FURROWS.distance(point));
    let clear_of_shallow = SHALLOW_EDGE.smoothstep(SHALLOW_FURROWS.distance(point));
    let ridge = clear_of_deep * SHALLOW_PROFILE.mix(clear_of_shallow);
    let block = BLOCKS.at(point.warped);
    let crack = CRACK_EDGE.smoothstep(block.border_distance) * CRACK_DEPTH;
    Surface {
        height: (ridge - crack * ridge) * RIDGE_HEIGHT * BLOCK_LEVELS.mix(block.roll)
            + point.grain * GRAIN_HEIGHT,
        mark: (FURROW_MARK - ridge).max(crack),
        brightness: BASE_BRIGHTNESS
            + BLOCK_BRIGHTNESS * block.roll
            + GRAIN_BRIGHTNESS * point.grain,
    }
}

/// Long plates of layered flakes. The cracks between them open and close along their way.
fn plated(point: &Point) -> Surface {
    const RAGGED_X: Noise = Noise::new(16, [9, 30]);
    const RAGGED_Y: Noise = Noise::new(17, [40, 9]);
    const RAGGED_SIZE: Vec2 = Vec2::new(0.022, 0.07);
    const PLATES: Cells = Cells::new(3, [8, 2]);
    const FLAKES: Cells = Cells::new(4, [19, 9]);
    const FLAKE_EDGE: Ramp = Ramp::new(0.14, 0.0);
    const OPENNESS: Noise = Noise::new(18, [9, 6]);
    const OPEN_EDGE: Ramp = Ramp::new(0.1, 0.6);
    const CLOSED_CRACK_WIDTH: f32 = 0.08;
    const CRACK_WIDENING: f32 = 0.3;
    const PLATE_HEIGHT: f32 = 0.55;
    const FLAKE_HEIGHT: f32 = 0.25;
    const GRAIN_HEIGHT: f32 = 0.2;
    const CRACK_MARK: f32 = 0.8;
    const FLAKE_RIM_MARK: f32 = 0.16;
    const BLOTCH_MARK: f32 = 0.14;
    const BASE_BRIGHTNESS: f32 = 0.66;
    const PLATE_BRIGHTNESS: f32 = 0.1;
    const FLAKE_BRIGHTNESS: f32 = 0.2;
    const GRAIN_BRIGHTNESS: f32 = 0.36;

    let raggedness = Vec2::new(RAGGED_X.at(point.at) - 0.5, RAGGED_Y.at(point.at) - 0.5);
    let ragged = point.warped + raggedness * RAGGED_SIZE;
    let plate = PLATES.at(ragged);
    let flake = FLAKES.at(ragged);
    let openness = OPENNESS.at(point.at);
    let crack_edge = Ramp::new(CLOSED_CRACK_WIDTH + CRACK_WIDENING * openness, 0.0);
    let crack = crack_edge.smoothstep(plate.border_distance) * OPEN_EDGE.smoothstep(openness);
    let on_plate = 1.0 - crack;
    let crack_mark = (1.0 - on_plate) * CRACK_MARK;
    let rim_mark = FLAKE_EDGE.smoothstep(flake.border_distance) * FLAKE_RIM_MARK;
    Surface {
        height: on_plate * (PLATE_HEIGHT + FLAKE_HEIGHT * flake.roll) + point.grain * GRAIN_HEIGHT,
        mark: crack_mark.max(rim_mark) + point.blotch * BLOTCH_MARK,
        brightness: BASE_BRIGHTNESS
            + PLATE_BRIGHTNESS * plate.roll
            + FLAKE_BRIGHTNESS * flake.roll
            + GRAIN_BRIGHTNESS * point.grain,
    }
}

/// Nearly flat, with flecks and dark stains.
fn smooth(point: &Point) -> Surface {
    const FLECKS: Noise = Noise::new(6, [12, 60]);
    const FLECK_EDGE: Ramp = Ramp::new(0.75, 0.9);
    const STAIN_EDGE: Ramp = Ramp::new(0.5, 0.2);
    const BASE_HEIGHT: f32 = 0.5;
    const BLOTCH_HEIGHT: f32 = 0.15;
    const GRAIN_HEIGHT: f32 = 0.07;
    const FLECK_MARK: f32 = 0.35;
    const STAIN_MARK: f32 = 0.3;
    const BASE_BRIGHTNESS: f32 = 0.85;
    const GRAIN_BRIGHTNESS: f32 = 0.15;
    const BLOTCH_BRIGHTNESS: f32 = 0.2;

    let Point {
        warped,
        grain,
        blotch,
        ..
    } = *point;
    let fleck = FLECK_EDGE.smoothstep(FLECKS.at(warped));
    let stain = STAIN_EDGE.smoothstep(blotch);
    Surface {
        height: BASE_HEIGHT + BLOTCH_HEIGHT * blotch + GRAIN_HEIGHT * grain,
        mark: fleck * FLECK_MARK + stain * STAIN_MARK,
        brightness: BASE_BRIGHTNESS + GRAIN_BRIGHTNESS * grain + BLOTCH_BRIGHTNESS * blotch,
    }
}

/// Papery bands around the stem, with thin lenticels and rough scars.
fn birch(point: &Point) -> Surface {
    const LENTICELS: Noise = Noise::new(7, [9, 70]);
    const LENTICEL_EDGE: Ramp = Ramp::new(0.74, 0.84);
    const SCARS: Noise = Noise::new(8, [3, 7]).weighted(0.75);
    const SCAR_FRAYING: Noise = Noise::new(9, [14, 40]).weighted(0.25);
    const SCAR_EDGE: Ramp = Ramp::new(0.66, 0.72);
    const BANDS: Noise = Noise::new(10, [2, 22]);
    const BASE_HEIGHT: f32 = 0.65;
    const SCAR_DEPTH: f32 = 0.35;
    const LENTICEL_DEPTH: f32 = 0.1;
    const BAND_HEIGHT: f32 = 0.08;
    const LENTICEL_MARK: f32 = 0.7;
    const BASE_BRIGHTNESS: f32 = 0.86;
    const BAND_BRIGHTNESS: f32 = 0.16;

    let lenticel = LENTICEL_EDGE.smoothstep(LENTICELS.at(point.at));
    let scar = SCAR_EDGE.smoothstep(SCARS.at(point.warped) + SCAR_FRAYING.at(point.at));
    let band = BANDS.at(point.at);
    Surface {
        height: BASE_HEIGHT - SCAR_DEPTH * scar * point.grain - LENTICEL_DEPTH * lenticel
            + BAND_HEIGHT * band,
        mark: (lenticel * LENTICEL_MARK).max(scar),
        brightness: BASE_BRIGHTNESS + BAND_BRIGHTNESS * band,
    }
}

/// Rings with a leaf scar between each two, as on a palm.
fn ringed(point: &Point) -> Surface {
    const RINGS: f32 = 4.0;
    const WOBBLE: Noise = Noise::new(11, [3, 4]).weighted(0.12);
    /// A scar lies over the start of one ring and the end of the one before.
    const RING_START_EDGE: Ramp = Ramp::new(0.16, 0.04);
    const RING_END_EDGE: Ramp = Ramp::new(0.94, 1.0);
    const STREAKS: Noise = Noise::new(12, [56, 6]);
    const BASE_HEIGHT: f32 = 0.35;
    const RING_HEIGHT: f32 = 0.35;
    const STREAK_HEIGHT: f32 = 0.12;
    const SCAR_MARK: f32 = 0.85;
    const BASE_BRIGHTNESS: f32 = 0.78;
    const RING_BRIGHTNESS: f32 = 0.18;
    const STREAK_BRIGHTNESS: f32 = 0.2;

    let along_ring = (point.at.y * RINGS + WOBBLE.at(point.at)).fract();
    let scar = RING_START_EDGE
        .smoothstep(along_ring)
        .max(RING_END_EDGE.smoothstep(along_ring));
    let streak = STREAKS.at(point.at);
    Surface {
        height: BASE_HEIGHT + RING_HEIGHT * along_ring * (1.0 - scar) + STREAK_HEIGHT * streak,
        mark: scar * SCAR_MARK,
        brightness: BASE_BRIGHTNESS + RING_BRIGHTNESS * along_ring + STREAK_BRIGHTNESS * streak,
    }
}

/// Long strands, with dark gaps between them.
fn fibrous(point: &Point) -> Surface {
    const STRANDS: [Noise; 3] = [
        Noise::new(13, [12, 1]).weighted(0.45),
        Noise::new(14, [36, 3]).weighted(0.35),
        Noise::new(15, [96, 6]).weighted(0.2),
    ];
    const STRAND_EDGE: Ramp = Ramp::new(0.15, 0.8);
    const GAP_EDGE: Ramp = Ramp::new(0.52, 0.25);
    const BASE_BRIGHTNESS: f32 = 0.7;
    const STRAND_BRIGHTNESS: f32 = 0.45;
    const GRAIN_BRIGHTNESS: f32 = 0.15;

    let strand = octaves(&STRANDS, point.warped);
    Surface {
        height: STRAND_EDGE.smoothstep(strand),
        mark: GAP_EDGE.smoothstep(strand),
        brightness: BASE_BRIGHTNESS + STRAND_BRIGHTNESS * strand + GRAIN_BRIGHTNESS * point.grain,
    }
}

/// Small, thin scales that lift at their edges, as on a spruce.
fn scaly(point: &Point) -> Surface {
    const SCALES: Cells = Cells::new(5, [17, 12]);
    const RIM_EDGE: Ramp = Ramp::new(0.16, 0.0);
    const BASE_HEIGHT: f32 = 0.35;
    const SCALE_HEIGHT: f32 = 0.4;
    const GRAIN_HEIGHT: f32 = 0.15;
    const RIM_MARK: f32 = 0.6;
    const BASE_BRIGHTNESS: f32 = 0.68;
    const SCALE_BRIGHTNESS: f32 = 0.3;
    const GRAIN_BRIGHTNESS: f32 = 0.3;

    let scale = SCALES.at(point.warped);
    let rim = RIM_EDGE.smoothstep(scale.border_distance) * point.blotch;
    Surface {
        height: (BASE_HEIGHT + SCALE_HEIGHT * scale.roll) * (1.0 - rim)
            + GRAIN_HEIGHT * point.grain,
        mark: rim * RIM_MARK,
        brightness: BASE_BRIGHTNESS
            + SCALE_BRIGHTNESS * scale.roll
            + GRAIN_BRIGHTNESS * point.grain,
    }
}

/// Smooth, with patches where old bark has come away.
fn mottled(point: &Point) -> Surface {
    const OLD_EDGE: Ramp = Ramp::new(0.54, 0.56);
    const FRESH_EDGE: Ramp = Ramp::new(0.38, 0.36);
    const FRAYING: f32 = 0.1;
    const BASE_HEIGHT: f32 = 0.5;
    const LAYER_HEIGHT: f32 = 0.1;
    const OLD_MARK: f32 = 0.6;
    const BASE_BRIGHTNESS: f32 = 0.88;
    const FRESH_BRIGHTNESS: f32 = 0.22;
    const GRAIN_BRIGHTNESS: f32 = 0.16;

    let age = point.blotch + (point.grain - 0.5) * FRAYING;
    let old = OLD_EDGE.smoothstep(age);
    let fresh = FRESH_EDGE.smoothstep(age);
    Surface {
        height: BASE_HEIGHT + LAYER_HEIGHT * (old - fresh),
        mark: old * OLD_MARK,
        brightness: BASE_BRIGHTNESS + FRESH_BRIGHTNESS * fresh + GRAIN_BRIGHTNESS * point.grain,
    }
}
