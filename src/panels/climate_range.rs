//! A span of warmth and rain, as the editor's presets and the herbarium's filter offer them.

use crate::botany::species::Habitat;

/// Temperatures are yearly means in °C, and rain is in millimetres a year.
#[derive(Clone, Copy, PartialEq)]
pub struct ClimateRange {
    pub coldest: f32,
    pub warmest: f32,
    pub driest: f32,
    pub wettest: f32,
}

impl ClimateRange {
    pub const fn new([coldest, warmest]: [f32; 2], [driest, wettest]: [f32; 2]) -> Self {
        Self {
            coldest,
            warmest,
            driest,
            wettest,
        }
    }

    pub fn of(habitat: &Habitat) -> Self {
        Self::new(
            [habitat.min_temperature, habitat.max_temperature],
            [habitat.min_rain, habitat.max_rain],
        )
    }

    pub fn apply_to(self, habitat: &mut Habitat) {
        habitat.min_temperature = self.coldest;
        habitat.max_temperature = self.warmest;
        habitat.min_rain = self.driest;
        habitat.max_rain = self.wettest;
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.coldest <= other.warmest
            && self.warmest >= other.coldest
            && self.driest <= other.wettest
            && self.wettest >= other.driest
    }
}
