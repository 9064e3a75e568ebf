//! Names for kinds of country, after Whittaker's diagram of warmth and rain. They are for maps and
//! reports: no plant knows of them.

use super::site::Site;

/// Wetland is wetter than this, and flatter than [`WETLAND_SLOPE`].
const WETLAND_WETNESS: f32 = 0.78;
const WETLAND_SLOPE: f32 = 0.08;

// The borders in yearly mean temperature.
const TUNDRA_BELOW_C: f32 = -1.0;
const BOREAL_BELOW_C: f32 = 5.0;
const TROPICAL_FROM_C: f32 = 19.0;

// The borders in `Site::moisture`.
const DESERT_BELOW: f32 = 0.42;
const GRASSLAND_BELOW: f32 = 1.0;
const SAVANNA_BELOW: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Biome {
    Tundra,
    BorealForest,
    TemperateForest,
    Grassland,
    Desert,
    Savanna,
    Rainforest,
    Wetland,
}

impl Biome {
    pub const ALL: [Self; 8] = [
        Self::Tundra,
        Self::BorealForest,
        Self::TemperateForest,
        Self::Grassland,
        Self::Desert,
        Self::Savanna,
        Self::Rainforest,
        Self::Wetland,
    ];

    pub fn of(site: &Site) -> Self {
        if site.wetness > WETLAND_WETNESS && site.slope < WETLAND_SLOPE {
            return Self::Wetland;
        }
        match (site.temperature, site.moisture()) {
            (..TUNDRA_BELOW_C, _) => Self::Tundra,
            (_, ..DESERT_BELOW) => Self::Desert,
            (TROPICAL_FROM_C.., ..SAVANNA_BELOW) => Self::Savanna,
            (TROPICAL_FROM_C.., _) => Self::Rainforest,
            (_, ..GRASSLAND_BELOW) => Self::Grassland,
            (..BOREAL_BELOW_C, _) => Self::BorealForest,
            _ => Self::TemperateForest,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tundra => "tundra",
            Self::BorealForest => "boreal forest",
            Self::TemperateForest => "temperate forest",
            Self::Grassland => "grassland",
            Self::Desert => "desert",
            Self::Savanna => "savanna",
            Self::Rainforest => "rainforest",
            Self::Wetland => "wetland",
        }
    }
}
