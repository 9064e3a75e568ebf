//! Who lives in a village: its name and its character, which both follow from its climate.

use super::scar::Scar;
use super::site::Site;
use super::terrain::Land;
use super::village::Village;

const NAME_DICE: u64 = 14;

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

    /// What its names end in.
    fn endings(self) -> [&'static str; 4] {
        match self {
            Self::Fishers => ["haven", "mouth", "strand", "wick"],
            Self::Foresters => ["holt", "garth", "thwaite", "fell"],
            Self::Orchardists => ["ford", "mere", "combe", "bourne"],
            Self::Herders => ["fold", "down", "lea", "wold"],
            Self::WellKeepers => ["well", "spring", "font", "rest"],
            Self::Gardeners => ["bower", "shade", "falls", "glade"],
        }
    }
}

/// There are more of them than a world has villages.
const BEGINNINGS: [&str; 29] = [
    "Alder", "Amber", "Barley", "Briar", "Candle", "Cinder", "Copper", "Elder", "Ember", "Fallow",
    "Harrow", "Hazel", "Heron", "Honey", "Linden", "Linnet", "Mallow", "Marten", "Otter", "Pipit",
    "Raven", "Rowan", "Sallow", "Sorrel", "Tansy", "Teasel", "Thistle", "Wren", "Yarrow",
];

impl Land {
    pub fn character_of(&self, village: &Village) -> Character {
        Character::of(&self.site_with(village.middle, &self.spot(village.middle), 0.0))
    }

    /// No two of a world have the same.
    pub fn name_of(&self, village: &Village) -> String {
        let dice = self.dice.key(NAME_DICE);
        // The list's length is prime, so any stride meets each of them once.
        let stride = 1 + dice.key(0).0 as usize % (BEGINNINGS.len() - 1);
        let first = dice.key(1).0 as usize % BEGINNINGS.len();
        let beginning = BEGINNINGS[(first + stride * village.number) % BEGINNINGS.len()];
        let endings = self.character_of(village).endings();
        let ending = endings[dice.bytes(beginning.as_bytes()).0 as usize % endings.len()];
        format!("{beginning}{ending}")
    }

    /// Such as "the quarry near Wrenford".
    pub fn name_of_scar(&self, scar: &Scar) -> String {
        let village = self.nearest_village(scar.middle);
        let place = village.map(|village| format!(" near {}", self.name_of(village)));
        format!("the {}{}", scar.kind.name(), place.unwrap_or_default())
    }
}
