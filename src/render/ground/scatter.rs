//! What is scattered over the squares of grass, with no buffer but its indices: blades, seed heads,
//! fallen leaves, the small herbs of the forest floor, sticks, stones and ledges.

use super::selection::GRASS_STEPS_M;
use super::shaders::{
    BLADE_VERTICES, CULM_ROWS, LEAF_VERTICES, LEDGE_RINGS, LEDGE_SIDES, STONE_SIDES,
    THINNING_POWER, TUBE_RINGS, TUBE_SIDES,
};
use super::shaders::{GRASS, LEDGES, LITTER, STONES};
use crate::render::gpu::ShaderFile;
use crate::render::preset::Preset;

pub struct Scatter {
    pub shader: &'static ShaderFile,
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// In the square at the camera's feet.
    pub count: u32,
    pub reach_m: f32,
    pub needs_steep_ground: bool,
    /// Whether it is closed, so that its inside need not be drawn.
    pub is_solid: bool,
    /// Of one.
    vertices: u32,
    pub pattern: Vec<u32>,
}

impl Scatter {
    pub const KINDS: usize = 8;

    /// In the order in which they hide each other.
    pub fn all(preset: &Preset) -> [Self; Self::KINDS] {
        const LEAF: [u32; 12] = [0, 1, 3, 1, 2, 3, 0, 3, 5, 3, 4, 5];
        const SWARD_TO_BLADES: u32 = 2;

        // How many blades of grass there are to each of a kind, and its share of their reach.
        let kind = |(shader, vertex), vertices, pattern, blades_each: u32, reach_share: f32| Self {
            shader,
            vertex,
            fragment: "scatter_fragment",
            count: preset.grass_blades / blades_each,
            reach_m: preset.grass_m * reach_share,
            needs_steep_ground: false,
            is_solid: false,
            vertices,
            pattern,
        };
        [
            kind(
                (&GRASS, "blade_vertex"),
                BLADE_VERTICES,
                strip(BLADE_VERTICES),
                1,
                1.0,
            ),
            Self {
                count: preset.grass_blades * SWARD_TO_BLADES,
                ..kind((&GRASS, "sward_vertex"), 3, strip(3), 1, 0.13)
            },
            Self {
                fragment: "culm_fragment",
                ..kind(
                    (&GRASS, "culm_vertex"),
                    2 * CULM_ROWS,
                    strip(2 * CULM_ROWS),
                    10,
                    1.0,
                )
            },
            kind(
                (&LITTER, "herb_vertex"),
                LEAF_VERTICES,
                LEAF.into(),
                2,
                0.48,
            ),
            kind(
                (&LITTER, "fallen_leaf_vertex"),
                LEAF_VERTICES,
                LEAF.into(),
                3,
                0.2,
            ),
            Self {
                fragment: "stick_fragment",
                ..kind(
                    (&LITTER, "stick_vertex"),
                    TUBE_RINGS * TUBE_SIDES,
                    tube(TUBE_RINGS, TUBE_SIDES),
                    48,
                    0.48,
                )
            },
            Self {
                fragment: "stone_fragment",
                is_solid: true,
                ..kind(
                    (&STONES, "stone_vertex"),
                    TUBE_RINGS * STONE_SIDES,
                    tube(TUBE_RINGS, STONE_SIDES),
                    22,
                    0.7,
                )
            },
            Self {
                fragment: "ledge_fragment",
                is_solid: true,
                needs_steep_ground: true,
                ..kind(
                    (&LEDGES, "ledge_vertex"),
                    LEDGE_RINGS * LEDGE_SIDES,
                    tube(LEDGE_RINGS, LEDGE_SIDES),
                    28,
                    1.0,
                )
            },
        ]
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let firsts = (0..self.count).map(|number| number * self.vertices);
        firsts.flat_map(|first| self.pattern.iter().map(move |step| first + step))
    }

    /// In one square, this far off.
    pub fn count_at(&self, distance_m: f32) -> u32 {
        (self.count as f32 * (GRASS_STEPS_M[0] / distance_m).powf(THINNING_POWER)) as u32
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
