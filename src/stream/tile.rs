//! Squares of ground. Level 0 is the 256 m chunk; each level above is twice as wide with as many
//! samples, and those make the rings that reach the horizon.

use crate::curve::byte;
use crate::ecology::Wilds;
use glam::{DVec2, IVec2, Vec2};

pub const CHUNK_M: f64 = 256.0;
pub const TOP_LEVEL: u32 = 6;
/// A tile has this many spans a side, so one more heights.
pub const SPANS: usize = 128;
/// With one more height all round, for normals.
pub const HEIGHTS_SIDE: usize = SPANS + 3;
/// Cover is sampled at every other height.
pub const COVER_SIDE: usize = SPANS / 2 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: u32,
    pub x: i32,
    pub z: i32,
}

impl TileKey {
    pub fn size_m(self) -> f64 {
        CHUNK_M * f64::from(1 << self.level)
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }
}

pub struct Tile {
    pub key: TileKey,
    /// Row by row along Z, starting one span before the corner.
    pub heights: Vec<f32>,
    /// Temperature, rain, wetness and canopy cover; then the canopy's colour and deciduous share.
    /// `tiles.wgsl` unpacks them.
    pub cover: Vec<[u8; 8]>,
    pub lowest: f32,
    pub highest: f32,
}

impl Tile {
    pub fn new(wilds: &Wilds, key: TileKey) -> Self {
        let span = key.size_m() / SPANS as f64;
        let place = |x: usize, z: usize| key.corner() + (DVec2::new(x as f64, z as f64) - 1.0) * span;
        let heights: Vec<_> = (0..HEIGHTS_SIDE * HEIGHTS_SIDE)
            .map(|index| wilds.land.height(place(index % HEIGHTS_SIDE, index / HEIGHTS_SIDE)))
            .collect();
        let cover = (0..COVER_SIDE * COVER_SIDE).map(|index| {
            let (x, z) = (index % COVER_SIDE * 2 + 1, index / COVER_SIDE * 2 + 1);
            let here = z * HEIGHTS_SIDE + x;
            let rise = Vec2::new(
                heights[here + 1] - heights[here - 1],
                heights[here + HEIGHTS_SIDE] - heights[here - HEIGHTS_SIDE],
            );
            let site = wilds.land.site_with(place(x, z), heights[here], rise.length() / (2.0 * span as f32));
            let canopy = wilds.canopy(place(x, z), &site);
            let [red, green, blue] = canopy.colour.to_array().map(f32::sqrt);
            [
                (site.temperature + 20.0) / 55.0,
                (site.rain_mm / 4000.0).sqrt(),
                site.wetness,
                canopy.cover,
                red,
                green,
                blue,
                canopy.deciduous,
            ]
            .map(byte)
        });
        let (lowest, highest) =
            heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)));
        Self { key, cover: cover.collect(), heights, lowest, highest }
    }

    /// The height at sample `x`, `z`, each from 0 to [`SPANS`].
    pub fn height(&self, x: usize, z: usize) -> f32 {
        self.heights[(z + 1) * HEIGHTS_SIDE + x + 1]
    }
}
