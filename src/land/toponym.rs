//! A place that has a name. `names` finds and names them.

use super::landmarks::LandmarkKind;
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Village,
    Landmark(LandmarkKind),
    Island,
    Peak,
    Lake,
    River,
    Wood,
}

/// A place with its name.
#[derive(Clone, Debug)]
pub struct Toponym {
    pub feature: Feature,
    /// For a village, a landmark, a river or an island, its number among those.
    pub number: usize,
    /// No two of a world have the same.
    pub name: String,
    pub at: DVec2,
    /// About how far it reaches from there.
    pub radius_m: f32,
}

impl Feature {
    pub fn name(self) -> &'static str {
        match self {
            Self::Village => "village",
            Self::Landmark(kind) => kind.name(),
            Self::Island => "island",
            Self::Peak => "peak",
            Self::Lake => "lake",
            Self::River => "river",
            Self::Wood => "wood",
        }
    }

    /// What a sentence says of something that is there.
    pub fn preposition(self) -> &'static str {
        match self {
            Self::Village | Self::Landmark(_) => "near",
            Self::Island | Self::Peak => "on",
            Self::Lake | Self::River => "by",
            Self::Wood => "in",
        }
    }
}
