//! What is scattered over the squares of grass, with no mesh but its indices: blades, seed heads,
//! fallen leaves, the small herbs of the forest floor, sticks, stones and ledges.

use super::selection::{GRASS_SQUARE_M, Selection};
use super::shaders::{
    BLADE_VERTICES, CULM_ROWS, DENSE_M, GRASS, Kind, LEDGE_RINGS, LEDGE_SIDES, LEDGES, LITTER,
    STONE_SIDES, STONES, THINNING_POWER, TUBE_RINGS, TUBE_SIDES,
};
use crate::render::gpu::ShaderFile;
use crate::render::preset::Preset;
use glam::IVec2;
use std::ops::Range;

/// An instance draws about this many vertices, since a GPU is slow with tiny ones.
const BATCH_VERTICES: u32 = 1024;
/// Round a leaf's margin.
const LEAF: [u32; 12] = [0, 1, 3, 1, 2, 3, 0, 3, 5, 3, 4, 5];

pub struct Scatter {
    pub kind: Kind,
    pub shader: &'static ShaderFile,
    pub fragment: &'static str,
    /// In the square at the camera's feet.
    pub count: u32,
    pub reach_m: f32,
    /// How far one can reach from its first vertex.
    pub size_m: f32,
    /// The indices of one.
    pattern: Vec<u32>,
}

impl Scatter {
    pub const KINDS: usize = 8;

    /// In the order of [`Kind`].
    pub fn all(preset: &Preset) -> [Self; Self::KINDS] {
        let blades = preset.grass_blades;
        let of = |kind, shader, pattern, count, reach_share: f32, size_m| Self {
            kind,
            shader,
            fragment: match kind {
                Kind::Culms => "culm_fragment",
                Kind::Sticks => "stick_fragment",
                Kind::Stones => "stone_fragment",
                Kind::Ledges => "ledge_fragment",
                _ => "scatter_fragment",
            },
            count,
            reach_m: preset.grass_m * reach_share,
            size_m,
            pattern,
        };
        let [stick, stone] = [TUBE_SIDES, STONE_SIDES].map(|sides| tube(TUBE_RINGS, sides));
        let ledge = tube(LEDGE_RINGS, LEDGE_SIDES);
        [
            of(
                Kind::Blades,
                &GRASS,
                strip(BLADE_VERTICES),
                blades,
                1.0,
                1.0,
            ),
            of(Kind::Sward, &GRASS, strip(3), blades * 2, 0.13, 0.3),
            of(
                Kind::Culms,
                &GRASS,
                strip(2 * CULM_ROWS),
                blades / 10,
                1.0,
                1.8,
            ),
            of(Kind::Herbs, &LITTER, LEAF.into(), blades / 2, 0.48, 0.8),
            of(
                Kind::FallenLeaves,
                &LITTER,
                LEAF.into(),
                blades / 3,
                0.2,
                0.3,
            ),
            of(Kind::Sticks, &LITTER, stick, blades / 48, 0.48, 1.4),
            of(Kind::Stones, &STONES, stone, blades / 22, 0.7, 0.8),
            of(Kind::Ledges, &LEDGES, ledge, blades / 28, 1.0, 8.0),
        ]
    }

    /// Whether it is closed, so that its inside need not be drawn.
    pub fn is_solid(&self) -> bool {
        matches!(self.kind, Kind::Stones | Kind::Ledges)
    }

    /// Those that it may stand in.
    pub fn squares(&self, selection: &Selection) -> Range<u32> {
        let all = match self.kind {
            Kind::Ledges => &selection.steep,
            _ => &selection.grass,
        };
        selection.within(all, self.reach_m)
    }

    /// Of one.
    pub fn vertices(&self) -> u32 {
        self.pattern.iter().max().map_or(0, |last| last + 1)
    }

    /// How many an instance draws.
    pub fn batch(&self) -> u32 {
        BATCH_VERTICES / self.vertices()
    }

    /// Of an instance.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let vertices = self.vertices();
        let firsts = (0..self.batch()).map(move |number| number * vertices);
        firsts.flat_map(|first| self.pattern.iter().map(move |step| first + step))
    }

    /// How many there are around a camera that stands on a corner of a square, at the most. No view
    /// has them all.
    pub fn most_all_round(&self) -> u32 {
        const QUADRANTS: u32 = 4;

        let side_m = GRASS_SQUARE_M as f32;
        let across = (self.reach_m / side_m).ceil() as i32;
        let in_square = |square: i32| {
            let middle = IVec2::new(square % across, square / across).as_vec2() + 0.5;
            let thinning = (DENSE_M / (middle.length() * side_m)).min(1.0);
            (self.count as f32 * thinning.powf(THINNING_POWER)).ceil() as u32
        };
        QUADRANTS * (0..across * across).map(in_square).sum::<u32>()
    }
}

/// A ribbon, whose vertices take turns to be on the left and on the right.
fn strip(vertices: u32) -> Vec<u32> {
    let triangle = |first| [first, first + 1, first + 2];
    (0..vertices - 2).flat_map(triangle).collect()
}

fn tube(rings: u32, sides: u32) -> Vec<u32> {
    let quad = |first: u32| {
        let next = first - first % sides + (first + 1) % sides;
        let [above, next_above] = [first, next].map(|vertex| vertex + sides);
        [first, above, next, next, above, next_above]
    };
    (0..(rings - 1) * sides).flat_map(quad).collect()
}
