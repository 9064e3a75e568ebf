//! The layers of vegetation, and which of them a species reaches.

use crate::botany::species::{Form, Species};

/// Wild herbs are placed anew once in this many years.
const HERB_YEARS: i32 = 8;
/// The least height of a herb in the understorey, of anything else there, and of a canopy tree.
const TALL_HERB_M: f32 = 2.0;
const UNDERSTOREY_M: f32 = 0.9;
const CANOPY_M: f32 = 5.0;

/// The layers of vegetation. Each is seen to its own distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Storey {
    /// Trees with their crowns in the sun.
    Canopy,
    /// Overtopped trees, saplings, shrubs and logs.
    Under,
    Ground,
}

impl Storey {
    pub const ALL: [Self; 3] = [Self::Canopy, Self::Under, Self::Ground];

    /// The year whose wild plants stand in `year`. Herbs follow the canopy only now and then.
    pub fn year_for(self, year: i32) -> i32 {
        if self == Self::Ground {
            year - year % HERB_YEARS
        } else {
            year
        }
    }

    /// The highest storey that a species reaches.
    pub fn of(species: &Species) -> Self {
        let height_m = species.about.height;
        match species.about.form {
            _ if species.is_guest() => Self::Ground,
            Form::Aquatic | Form::Moss | Form::Fungus => Self::Ground,
            Form::Herb | Form::Grass | Form::Fern if height_m < TALL_HERB_M => Self::Ground,
            _ if height_m < UNDERSTOREY_M => Self::Ground,
            Form::Shrub | Form::Herb | Form::Grass | Form::Fern => Self::Under,
            _ if height_m < CANOPY_M => Self::Under,
            _ => Self::Canopy,
        }
    }
}
