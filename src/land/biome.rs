//! Names for kinds of country, after Whittaker's diagram of warmth and rain. They are for maps and
//! reports: no plant knows of them.

use super::Site;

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
        match (site.temperature, site.moisture()) {
            _ if site.wetness > 0.78 && site.slope < 0.08 => Self::Wetland,
            (..-1.0, _) => Self::Tundra,
            (_, ..0.42) => Self::Desert,
            (19.0.., ..1.4) => Self::Savanna,
            (19.0.., _) => Self::Rainforest,
            (_, ..1.0) => Self::Grassland,
            (..5.0, _) => Self::BorealForest,
            _ => Self::TemperateForest,
        }
    }

    pub fn name(self) -> &'static str {
        [
            "tundra",
            "boreal forest",
            "temperate forest",
            "grassland",
            "desert",
            "savanna",
            "rainforest",
            "wetland",
        ][self as usize]
    }
}
