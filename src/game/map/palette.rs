//! The colours of a map, encoded as sRGB. A scale is a list of values, each with its colour.

use crate::land::biome::Biome;
use glam::Vec3;

const fn rgb(hex: u32) -> Vec3 {
    Vec3::new(
        (hex >> 16) as f32 / 255.0,
        (hex >> 8 & 255) as f32 / 255.0,
        (hex & 255) as f32 / 255.0,
    )
}

pub fn biome_colour(biome: Biome) -> Vec3 {
    rgb(match biome {
        Biome::Tundra => 0xd5d8cf,
        Biome::BorealForest => 0x4f7f6f,
        Biome::TemperateForest => 0x74a058,
        Biome::Grassland => 0xcacb84,
        Biome::Desert => 0xedd2a0,
        Biome::Savanna => 0xd0a558,
        Biome::Rainforest => 0x2a6a3a,
        Biome::Wetland => 0x7ec2b4,
    })
}

pub const TEMPERATURE_SCALE_C: [(f32, Vec3); 5] = [
    (-10.0, rgb(0x4a5fa5)),
    (0.0, rgb(0x9cc3dc)),
    (10.0, rgb(0xf2eec6)),
    (20.0, rgb(0xeda463)),
    (30.0, rgb(0xb23f32)),
];
pub const RAIN_SCALE_MM: [(f32, Vec3); 5] = [
    (0.0, rgb(0xc0955a)),
    (500.0, rgb(0xeee2b8)),
    (1000.0, rgb(0xa9d0b0)),
    (2000.0, rgb(0x4d9ba3)),
    (3000.0, rgb(0x27508a)),
];
pub const SEA_DEPTH_SCALE_M: [(f32, Vec3); 3] = [
    (0.0, rgb(0xb9d6d6)),
    (25.0, rgb(0x9dc2cc)),
    (120.0, rgb(0x88b0c2)),
];

/// A species' range fades in up to this fit, and darkens from there.
pub const JUST_LIVES_FIT: f32 = 0.3;
pub const JUST_LIVES: Vec3 = rgb(0xc993c2);
pub const THRIVES: Vec3 = rgb(0x722a78);
pub const FIT_SCALE: [(f32, Vec3); 2] = [(JUST_LIVES_FIT, JUST_LIVES), (1.0, THRIVES)];

pub const FRESH_WATER: Vec3 = rgb(0x4d86b0);
pub const WOODS: Vec3 = rgb(0x4f7d4a);
