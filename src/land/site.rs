//! What the land says of one place: its ground and water, and what it offers a plant.

use super::climate::{
    COLD_EVAPORATION_MM, EVAPORATION_MM_PER_C, RIDGE_RAIN_SHARE, SEEPAGE_RAIN_SHARE,
};
use glam::Vec2;

/// Water whose surface is lower than this is the sea.
const TIDE_M: f32 = 0.04;

/// The ground and the water at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Metres above the sea, without its humps.
    pub ground: f32,
    /// How far a hump raises that, or a hollow lowers it.
    pub hump: f32,
    /// Of the water. On land it is negative: about how far under the ground the nearest water lies.
    pub depth: f32,
    /// Metres a second.
    pub flow: Vec2,
    /// Half the width of the river that is near, and the distance to its edge.
    pub river: Option<(f32, f32)>,
}

impl Spot {
    /// The height of the ground under foot.
    pub fn floor(&self) -> f32 {
        self.ground + self.hump
    }

    /// The height of that or of the water, whichever is higher.
    pub fn surface(&self) -> f32 {
        self.floor() + self.depth.max(0.0)
    }

    /// With the ground raised or lowered, over the same water.
    #[must_use]
    pub(super) fn with_ground(self, ground: f32) -> Self {
        Self {
            ground,
            depth: self.depth + (self.ground - ground),
            ..self
        }
    }

    /// Whether the water here, or the nearest, is the sea.
    pub fn is_salt(&self) -> bool {
        self.ground + self.depth < TIDE_M
    }
}

/// What a place offers a plant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub height_m: f32,
    /// Rise over run.
    pub slope: f32,
    /// The yearly mean, in °C.
    pub temperature: f32,
    pub rain_mm: f32,
    /// From 0 on a ridge to 1 at the water's edge.
    pub wetness: f32,
    /// 1 on the shore, and 0 inland. Salt flats and dunes count as shore.
    pub coast: f32,
    /// As [`Spot::depth`].
    pub depth: f32,
    pub is_salt: bool,
}

impl Site {
    /// The water that the ground holds against what warm air takes back. Forest closes at about
    /// 1.2.
    pub fn moisture(&self) -> f32 {
        let held_mm = self.rain_mm * (RIDGE_RAIN_SHARE + SEEPAGE_RAIN_SHARE * self.wetness);
        let evaporation_mm = COLD_EVAPORATION_MM + EVAPORATION_MM_PER_C * self.temperature.max(0.0);
        held_mm / evaporation_mm
    }
}
