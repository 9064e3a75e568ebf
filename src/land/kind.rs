//! The five kinds of land, each with its own climate and its own rock. `landforms` has their
//! shapes.

use super::climate::{Climate, Wind};
use glam::Vec3;

/// A save holds these by their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LandKind {
    #[default]
    Continent,
    Archipelago,
    Highlands,
    Rift,
    Volcano,
}

/// What a land is made of. Colours are amounts of light.
#[derive(Clone, Copy)]
pub struct Bedrock {
    /// Its stone goes between these from one hillside to the next.
    pub colours: [Vec3; 2],
    /// How far that weathers red in a warm climate, from 0 to 1.
    pub reddening: f32,
    /// How plainly its beds show, and stand out as ledges. The continent's is 1.
    pub bedding: f32,
    /// Of scree that the rain has washed.
    pub scree: Vec3,
    /// These multiply the usual colours of a beach, and of bare earth.
    pub sand_tint: Vec3,
    pub earth_tint: Vec3,
    /// How high its headlands stand over the sea.
    pub sea_cliff_m: f32,
}

const SHALE_AND_SANDSTONE: Bedrock = Bedrock {
    colours: [Vec3::new(0.15, 0.15, 0.152), Vec3::new(0.21, 0.19, 0.16)],
    reddening: 1.0,
    bedding: 1.0,
    scree: Vec3::new(0.215, 0.205, 0.19),
    sand_tint: Vec3::ONE,
    earth_tint: Vec3::ONE,
    sea_cliff_m: 13.0,
};
const LIMESTONE: Bedrock = Bedrock {
    colours: [Vec3::new(0.3, 0.3, 0.285), Vec3::new(0.42, 0.395, 0.33)],
    reddening: 0.0,
    bedding: 0.7,
    scree: Vec3::new(0.34, 0.33, 0.3),
    sand_tint: Vec3::new(1.15, 1.24, 1.5),
    earth_tint: Vec3::new(1.0, 1.1, 1.3),
    sea_cliff_m: 22.0,
};
const GRANITE: Bedrock = Bedrock {
    colours: [Vec3::new(0.115, 0.125, 0.13), Vec3::new(0.2, 0.19, 0.175)],
    reddening: 0.0,
    bedding: 0.3,
    scree: Vec3::new(0.165, 0.17, 0.155),
    sand_tint: Vec3::new(1.1, 1.15, 1.35),
    earth_tint: Vec3::new(0.5, 0.55, 0.6),
    sea_cliff_m: 26.0,
};
const RED_BEDS: Bedrock = Bedrock {
    colours: [Vec3::new(0.27, 0.125, 0.075), Vec3::new(0.38, 0.25, 0.14)],
    reddening: 0.0,
    bedding: 1.6,
    scree: Vec3::new(0.27, 0.175, 0.115),
    sand_tint: Vec3::new(1.0, 0.85, 0.72),
    earth_tint: Vec3::new(1.0, 0.86, 0.8),
    sea_cliff_m: 16.0,
};
const BASALT: Bedrock = Bedrock {
    colours: [Vec3::new(0.06, 0.06, 0.066), Vec3::new(0.115, 0.085, 0.072)],
    reddening: 0.0,
    bedding: 0.6,
    scree: Vec3::new(0.085, 0.068, 0.064),
    sand_tint: Vec3::new(0.13, 0.145, 0.21),
    earth_tint: Vec3::new(0.42, 0.42, 0.6),
    sea_cliff_m: 24.0,
};

impl LandKind {
    pub const ALL: [Self; 5] = [
        Self::Continent,
        Self::Archipelago,
        Self::Highlands,
        Self::Rift,
        Self::Volcano,
    ];

    /// As `--land` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Continent => "continent",
            Self::Archipelago => "archipelago",
            Self::Highlands => "highlands",
            Self::Rift => "rift",
            Self::Volcano => "volcano",
        }
    }

    /// What it is like, and how it plays.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Continent => {
                "One great range, with every climate from tundra to rainforest around it. \
                 Seed travels far."
            }
            Self::Archipelago => {
                "White islands in the trade winds. Many plants grow on one alone, \
                 and cross the sea only if you carry them."
            }
            Self::Highlands => {
                "Cool, wet granite, cut by fjords. Moors lie between the glens, \
                 and what you sow in one is slow to reach the next."
            }
            Self::Rift => {
                "A hot red valley with a chain of lakes, between two cool, wooded tablelands. \
                 Water is what counts."
            }
            Self::Volcano => {
                "One black mountain, with rainforest to windward, desert in its lee, \
                 and every other climate stacked up its side."
            }
        }
    }

    pub fn climate(self) -> Climate {
        let ([south_c, north_c], wind, windiness) = match self {
            Self::Continent => ([32.0, -7.0], Wind::West, 1.0),
            Self::Archipelago => ([31.0, 4.0], Wind::East, 1.2),
            Self::Highlands => ([13.5, 4.5], Wind::South, 1.35),
            Self::Rift => ([29.0, 17.5], Wind::East, 0.85),
            Self::Volcano => ([27.5, 21.0], Wind::North, 1.1),
        };
        Climate {
            south_c,
            north_c,
            wind,
            windiness,
        }
    }

    pub fn bedrock(self) -> &'static Bedrock {
        match self {
            Self::Continent => &SHALE_AND_SANDSTONE,
            Self::Archipelago => &LIMESTONE,
            Self::Highlands => &GRANITE,
            Self::Rift => &RED_BEDS,
            Self::Volcano => &BASALT,
        }
    }
}
