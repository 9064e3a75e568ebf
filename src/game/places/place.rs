//! The kinds of country that can be asked for by name, and how the camera is held in each.

use crate::game::flight::EYE_M;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Place {
    #[default]
    Spawn,
    Forest,
    Conifers,
    Meadow,
    River,
    Lake,
    Coast,
    Mountain,
    Desert,
    Savanna,
    Rainforest,
    Village,
    Vista,
}

pub(super) struct Stance {
    /// Above the ground or the water.
    pub height_m: f64,
    pub pitch_rad: f64,
}

impl Place {
    pub(super) fn stance(self) -> Stance {
        let (height_m, pitch_rad) = match self {
            Self::Vista => (90.0, -0.11),
            Self::Mountain => (32.0, 0.03),
            Self::Coast => (7.0, -0.07),
            Self::River => (3.0, -0.04),
            Self::Lake => (2.6, 0.0),
            Self::Village => (4.5, 0.0),
            Self::Forest | Self::Conifers | Self::Rainforest => (EYE_M, 0.1),
            Self::Spawn | Self::Meadow | Self::Desert | Self::Savanna => (EYE_M, 0.03),
        };
        Stance {
            height_m,
            pitch_rad,
        }
    }
}
