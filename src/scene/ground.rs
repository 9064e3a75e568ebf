//! Squares of ground. Level 0 is the 256 m chunk; each level above is twice as wide with as many
//! samples, and those make the rings that reach the horizon.

pub use super::square::CHUNK_M;
use crate::land::grid::Grid;
use glam::{DVec2, IVec2, Vec3};
use std::sync::Arc;

pub const TOP_LEVEL: u32 = 6;
/// A tile has this many spans a side, so one more heights.
pub const SPANS: usize = 128;
/// With one more height all round, for normals.
pub const HEIGHTS_SIDE: usize = SPANS + 3;
/// Cover is sampled at every other height.
pub const COVER_SIDE: usize = SPANS / 2 + 1;
pub const RELIEF_SIDE: usize = 512;
/// Only so many species can show in [`Cover::drifts`].
pub const BLOOM_SPECIES: usize = 256;

/// Depths are whole numbers of this part of a metre.
pub const DEPTH_STEPS_PER_M: f32 = 256.0;
/// The ranges that the bytes of [`Cover`] stand for.
pub const COLDEST_C: f32 = -20.0;
pub const TEMPERATURE_SPAN_C: f32 = 55.0;
pub const WETTEST_MM: f32 = 4000.0;
/// Metres a second.
pub const FASTEST_CURRENT: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: u32,
    pub x: i32,
    pub z: i32,
}

/// What lies on the ground at one height.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Mark {
    /// Of fresh water, in [`DEPTH_STEPS_PER_M`]. It is negative on dry land.
    pub depth: i16,
    pub trodden: u8,
    pub tilled: u8,
}

/// What the ground's materials and its far canopy are chosen by, each from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Cover {
    pub temperature: u8,
    /// The square root of its share of [`WETTEST_MM`].
    pub rain: u8,
    pub wetness: u8,
    pub canopy: u8,
    /// The square root of the linear colour.
    pub canopy_colour: [u8; 3],
    pub deciduous: u8,
    /// Along X and Z, with 128 for still water.
    pub current: [u8; 2],
    pub coast: u8,
    pub clearing: u8,
    /// How fresh the mark of a great fire is, and of a storm.
    pub burnt: u8,
    pub thrown: u8,
    /// How much of it is the raw ground of a scar, and the number of that scar's kind.
    pub raw: u8,
    pub scar: u8,
    /// The commonest flower of spring and that of summer: the number of its species, and how much
    /// of the ground it has.
    pub drifts: [[u8; 2]; 2],
    /// How far it is under a fan of scree.
    pub talus: u8,
    /// How far it is moor, a field of grain, and the crust of a hot spring.
    pub moor: u8,
    pub grain: u8,
    pub sinter: u8,
}

/// A clone shares its samples.
#[derive(Clone)]
pub struct Tile {
    pub key: TileKey,
    /// That of its cover.
    pub year: i32,
    /// Of the ground, or of a river or lake over it. Row by row along Z, starting one span before
    /// the corner.
    pub heights: Arc<[f32]>,
    /// For each height.
    pub marks: Arc<[Mark]>,
    pub cover: Arc<[Cover]>,
    pub lowest: f32,
    pub highest: f32,
}

/// What the ground is made of at one height of a tile, as it would be in the open and in summer.
#[derive(Clone, Copy, Default)]
pub struct Soil {
    /// Linear.
    pub colour: Vec3,
    /// The rest run from 0 to 1.
    pub grass: f32,
    pub bare_rock: f32,
    pub stones: f32,
    pub sand: f32,
}

/// The whole land, coarsely, for the shadows of mountains and for mist. Each grid has
/// [`RELIEF_SIDE`] cells a side.
pub struct Relief {
    /// The sea counts as 0.
    pub heights: Grid,
    /// The height of the nearest valley's floor, where mist lies.
    pub valley_floors: Grid,
}

impl TileKey {
    /// The tile of a level that holds a place.
    pub fn around(at: DVec2, level: u32) -> Self {
        let index = (at / Self::side_m(level)).floor().as_ivec2();
        Self {
            level,
            x: index.x,
            z: index.y,
        }
    }

    pub fn side_m(level: u32) -> f64 {
        CHUNK_M * f64::from(1 << level)
    }

    pub fn size_m(self) -> f64 {
        Self::side_m(self.level)
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }
}

impl Tile {
    /// The height at sample `x`, `z`, each from 0 to [`SPANS`].
    pub fn height(&self, x: usize, z: usize) -> f32 {
        self.heights[(z + 1) * HEIGHTS_SIDE + x + 1]
    }
}
