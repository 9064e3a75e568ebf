//! The soil of a scar: what each plant needs of it, and what each does for it.
//!
//! Soil runs from 0, on raw ground, to 1, which is all other land. It is built in three steps, each
//! by plants that cannot live until the step before is done.

use crate::botany::species::{Form, Species};
use crate::botany::storey::Storey;
use crate::curve::ramp;
use crate::land::scar::ScarKind;

/// Wild trees and shrubs take root from this much soil on.
pub(super) const WILD_SOIL: f32 = 0.85;
/// The soil over which wild herbs and turf come back.
pub(super) const GREENING_SOIL: [f32; 2] = [0.25, 0.95];

/// The plants that do one step of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Builder {
    Pioneer,
    Fixer,
    Woody,
}

impl Builder {
    /// In the order of the work.
    pub const ALL: [Self; 3] = [Self::Pioneer, Self::Fixer, Self::Woody];

    /// As far as its plants can heal the ground.
    pub fn limit(self) -> f32 {
        (self as u8 + 1) as f32 / Self::ALL.len() as f32
    }

    /// Whether ground that has healed so far has had all but the last of its work.
    pub(super) fn is_done(self, healing: f32) -> bool {
        const NEAR_ENOUGH: f32 = 0.04;

        healing >= self.limit() - NEAR_ENOUGH
    }

    /// Whether those before it are done.
    pub(super) fn can_begin(self, healing: f32) -> bool {
        Self::ALL[..self as usize]
            .iter()
            .all(|earlier| earlier.is_done(healing))
    }

    /// A species may be of more than one, as an alder is.
    pub fn includes(self, species: &Species, scar: ScarKind) -> bool {
        const PIONEER_SHADE_TOLERANCE: f32 = 0.2;
        const SHORE_SALT_TOLERANCE: f32 = 0.5;
        const FIXED_NITROGEN: f32 = 0.5;

        let habitat = &species.habitat;
        let is_low = Storey::of(species) == Storey::Ground;
        match self {
            _ if species.is_guest() => false,
            Self::Pioneer if habitat.water_depth > 0.0 => true,
            Self::Pioneer if scar.is_salty() => {
                is_low && habitat.salt_tolerance >= SHORE_SALT_TOLERANCE
            }
            Self::Pioneer => {
                is_low
                    && habitat.shade_tolerance <= PIONEER_SHADE_TOLERANCE
                    && !Self::Fixer.includes(species, scar)
            }
            Self::Fixer => habitat.nitrogen_fixing >= FIXED_NITROGEN,
            Self::Woody => {
                !is_low && !matches!(species.about.form, Form::Herb | Form::Grass | Form::Fern)
            }
        }
    }

    /// What its plants are called, on a scar of one kind.
    pub fn name(self, scar: ScarKind) -> &'static str {
        match self {
            Self::Pioneer if scar.is_salty() => "pioneers of the shore",
            Self::Pioneer => "sun-loving pioneers",
            Self::Fixer => "nitrogen fixers",
            Self::Woody => "trees and shrubs",
        }
    }
}

/// The soil of ground that lost a share of it, and has got back a share of that.
#[inline]
pub(super) fn left(severity: f32, healing: f32) -> f32 {
    1.0 - severity * (1.0 - healing)
}

/// How well a species roots in a scar's soil, from 0 to 1.
pub(super) fn fit(species: &Species, scar: ScarKind, soil: f32) -> f32 {
    const FIXER_SOIL: [f32; 2] = [0.16, 0.3];
    const USUAL_SOIL: [f32; 2] = [0.46, 0.63];

    if Builder::Pioneer.includes(species, scar) {
        1.0
    } else if Builder::Fixer.includes(species, scar) {
        ramp(FIXER_SOIL, soil)
    } else {
        ramp(USUAL_SOIL, soil)
    }
}

/// What is wrong with a scar's soil, for a plant that cannot root in it.
pub(super) fn fault(scar: ScarKind, soil: f32) -> &'static str {
    const BOUND_SOIL: f32 = 0.3;

    match soil < BOUND_SOIL {
        true if scar.is_salty() => "too raw, until plants of the shore have bound it",
        true => "too raw, until pioneers have bound it",
        false => "too poor, until nitrogen fixers have fed it",
    }
}
