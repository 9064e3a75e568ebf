//! Who lives in a village: their character and their way of building, which both follow from
//! its climate.

use super::buildings::Manner;
use super::site::Site;
use super::terrain::Land;
use super::village::Village;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Fishers,
    Foresters,
    Orchardists,
    Herders,
    WellKeepers,
    Gardeners,
}

impl Character {
    fn of(site: &Site) -> Self {
        const SEASIDE: f32 = 0.35;
        const COLD_C: f32 = 9.0;
        const WARM_C: f32 = 12.5;
        // Of `Site::moisture`.
        const ARID: f32 = 0.6;
        const DRY: f32 = 1.4;

        match (site.temperature, site.moisture()) {
            _ if site.coast > SEASIDE => Self::Fishers,
            (_, ..ARID) => Self::WellKeepers,
            (_, ..DRY) => Self::Herders,
            (..COLD_C, _) => Self::Foresters,
            (WARM_C.., _) => Self::Gardeners,
            _ => Self::Orchardists,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fishers => "fishers",
            Self::Foresters => "foresters",
            Self::Orchardists => "orchardists",
            Self::Herders => "herders",
            Self::WellKeepers => "well-keepers",
            Self::Gardeners => "gardeners",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Fishers => {
                "Fishers, who live with the wind in their teeth and salt on their sills."
            }
            Self::Foresters => {
                "Foresters, who have long winters, and miss the colour and the birds."
            }
            Self::Orchardists => "Orchardists, who graft, keep bees, and argue about apples.",
            Self::Herders => "Herders, who have more sky than shade, and know every weed.",
            Self::WellKeepers => {
                "Well-keepers, who count each bucket, and treasure anything green."
            }
            Self::Gardeners => "Gardeners, for whom all things grow, so they prize what is rare.",
        }
    }
}

impl Land {
    pub fn character_of(&self, village: &Village) -> Character {
        Character::of(&self.site_with(village.middle, &self.spot(village.middle), 0.0))
    }

    /// It goes by the rain that falls, and not by the water that the village stands beside.
    pub fn manner_of(&self, village: &Village) -> Manner {
        let at = village.middle;
        Manner::of(&Site {
            temperature: self.climate.temperature(at.x, self.atlas.height.linear(at)),
            rain_mm: self.atlas.rain.linear(at),
            ..Site::default()
        })
    }
}
