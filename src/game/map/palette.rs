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

/// They stay apart for eyes that lack any one of the three kinds of cone.
pub fn biome_colour(biome: Biome) -> Vec3 {
    rgb(match biome {
        Biome::Tundra => 0xd6ede8,
        Biome::BorealForest => 0x488a7c,
        Biome::TemperateForest => 0x799d58,
        Biome::Grassland => 0xc2cc7c,
        Biome::Desert => 0xf4d4b4,
        Biome::Savanna => 0xcca042,
        Biome::Rainforest => 0x245f2f,
        Biome::Wetland => 0x7bbdb0,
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

/// A range fades in up to this fit, and darkens from there.
pub const SCARCE_FIT: f32 = 0.3;
pub const SCARCE: Vec3 = rgb(0xb470b8);
pub const THRIVES: Vec3 = rgb(0x722a78);
pub const FIT_SCALE: [(f32, Vec3); 2] = [(SCARCE_FIT, SCARCE), (1.0, THRIVES)];
pub const TENDED: Vec3 = rgb(0xd9481c);

pub const GENE_SCALE: [(f32, Vec3); 5] = [
    (-0.5, rgb(0x1f4e9c)),
    (-0.2, rgb(0x7fb0d8)),
    (0.0, rgb(0xf4efe0)),
    (0.2, rgb(0xe9975a)),
    (0.5, rgb(0xa5261c)),
];
/// By the logarithm, to base 10, of the share of the plants that show it.
pub const SPORT_SCALE: [(f32, Vec3); 5] = [
    (-4.0, rgb(0xf3e6c0)),
    (-3.0, rgb(0xf0b45c)),
    (-2.0, rgb(0xdd6a48)),
    (-1.0, rgb(0xa82c66)),
    (0.0, rgb(0x4a1262)),
];

pub const OPEN_LAND: Vec3 = rgb(0xe9e2c4);
pub const BROADLEAF: Vec3 = rgb(0x6ca04a);
pub const EVERGREEN: Vec3 = rgb(0x1f5a45);
pub const BURNT: Vec3 = rgb(0x0f0a0c);
pub const THROWN: Vec3 = rgb(0xf5b400);

/// By the number of species.
pub const DIVERSITY_SCALE: [(f32, Vec3); 5] = [
    (0.0, rgb(0xf1ead2)),
    (5.0, rgb(0xd6dc94)),
    (15.0, rgb(0x79b98a)),
    (30.0, rgb(0x2f7f92)),
    (45.0, rgb(0x2d2f7a)),
];

/// By the site's moisture, each with its name.
pub const SOILS: [(f32, Vec3, &str); 5] = [
    (0.15, rgb(0xefdcae), "parched"),
    (0.6, rgb(0xd0a468), "dry"),
    (1.3, rgb(0x96703f), "fresh"),
    (2.2, rgb(0x5e4a30), "moist"),
    (3.5, rgb(0x2f4444), "sodden"),
];
pub const ROCK: Vec3 = rgb(0xb4b2b0);

/// A heading, and what each colour stands for.
pub struct Legend {
    pub heading: String,
    pub entries: Vec<(String, Vec3)>,
}

impl Legend {
    pub(super) fn new<Name: ToString>(
        heading: &str,
        entries: impl IntoIterator<Item = (Name, Vec3)>,
    ) -> Self {
        Self {
            heading: heading.to_owned(),
            entries: entries
                .into_iter()
                .map(|(name, colour)| (name.to_string(), colour))
                .collect(),
        }
    }
}

pub const FRESH_WATER: Vec3 = rgb(0x4d86b0);
pub const WOODS: Vec3 = rgb(0x4f7d4a);
