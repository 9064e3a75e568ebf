//! How well a site suits each place, whichever way the camera looks.

use super::place::Place;
use super::score::{Ideal, Ramp};
use crate::ecology::{Canopy, Wilds, niche};
use crate::game::satchel::FIRST_PACKETS;
use crate::land::Site;
use crate::land::biome::Biome;
use glam::DVec2;
use std::cell::OnceCell;

/// The climate that a new world begins in, as nearly as the land has it.
pub const TEMPERATE_C: f32 = 10.5;
pub const TEMPERATE_RAIN_MM: f32 = 1200.0;

impl Place {
    pub(super) fn site_score(self, wilds: &Wilds, at: DVec2) -> f32 {
        let candidate = Candidate::new(wilds, at);
        match self {
            Self::Spawn => candidate.spawn(),
            Self::Meadow => candidate.meadow(),
            Self::Forest => candidate.forest(),
            Self::Conifers => candidate.conifers(),
            Self::Rainforest => candidate.rainforest(),
            Self::Desert => candidate.desert(),
            Self::Savanna => candidate.savanna(),
            Self::River => candidate.river(),
            Self::Lake => candidate.lake(),
            Self::Village => candidate.mild(),
            Self::Coast => candidate.coast(),
            Self::Mountain => candidate.mountain(),
            Self::Vista => candidate.vista(),
        }
    }

    /// Whether the best site that was found is such a place at all.
    pub(super) fn is_true_at(self, wilds: &Wilds, at: DVec2) -> bool {
        const WOODED: f32 = 0.4;
        const MOUNTAIN_M: f32 = 500.0;
        const CONIFERS_BELOW_C: f32 = 8.0;

        let candidate = Candidate::new(wilds, at);
        let biome = Biome::of(&candidate.site);
        match self {
            Self::Desert => biome == Biome::Desert,
            Self::Savanna => biome == Biome::Savanna,
            Self::Rainforest => biome == Biome::Rainforest,
            Self::Forest => candidate.canopy().cover > WOODED,
            Self::Conifers => {
                candidate.canopy().cover > WOODED && candidate.site.temperature < CONIFERS_BELOW_C
            }
            Self::Mountain => candidate.site.height_m > MOUNTAIN_M,
            _ => true,
        }
    }
}

/// Open, level ground at about the height that was wished for, and the better for having a stream
/// near.
pub(super) fn start_score(wilds: &Wilds, at: DVec2, wish_height_m: f32) -> f32 {
    const CLIMB_M: f32 = 120.0;
    const STREAMLESS: f32 = 0.4;
    const OFF_THE_BEACH_M: Ramp = Ramp(2.0, 6.0);
    const BEACH_FLOOR: f32 = 0.001;
    /// In a forest the only open ground may be a cliff.
    const WALKABLE_SLOPE: Ramp = Ramp(0.55, 0.35);

    let candidate = Candidate::new(wilds, at);
    candidate.level_ground()
        * WALKABLE_SLOPE.score(candidate.site.slope)
        * Ideal(wish_height_m, CLIMB_M)
            .score(candidate.site.height_m)
            .powi(3)
        * (BEACH_FLOOR + OFF_THE_BEACH_M.score(candidate.site.height_m))
        * candidate.open()
        * (STREAMLESS + f32::from(candidate.river_half_width() > 0.0))
}

/// Six points around a place, a radian apart.
fn ring(at: DVec2, radius_m: f64) -> impl Iterator<Item = DVec2> {
    (0..6).map(move |radians: u32| at + DVec2::from_angle(radians.into()) * radius_m)
}

/// A site that is being judged. Each method gives a score: first for qualities, then for places.
struct Candidate<'a> {
    wilds: &'a Wilds,
    at: DVec2,
    site: Site,
    /// It is slow to work out, and most sites are turned down without it.
    canopy: OnceCell<Canopy>,
}

impl<'a> Candidate<'a> {
    fn new(wilds: &'a Wilds, at: DVec2) -> Self {
        Self {
            wilds,
            at,
            site: wilds.land.site(at),
            canopy: OnceCell::new(),
        }
    }

    fn canopy(&self) -> &Canopy {
        self.canopy
            .get_or_init(|| self.wilds.canopy(self.at, &self.site, 0))
    }

    /// 0 away from any river.
    fn river_half_width(&self) -> f32 {
        let river = self.wilds.land.spot(self.at).river;
        river.map_or(0.0, |(half_width, _)| half_width)
    }

    fn dry_and_wild(&self) -> f32 {
        const DEPTH_M: Ramp = Ramp(-0.3, -1.5);
        let land = &self.wilds.land;
        DEPTH_M.score(self.site.depth)
            * (1.0 - land.settlement(self.at).openness())
            * f32::from(
                land.scar_near(self.at).is_none() && land.landmark_near(self.at, 0.0).is_none(),
            )
    }

    fn level_ground(&self) -> f32 {
        const SLOPE: Ideal = Ideal(0.04, 0.12);
        self.dry_and_wild() * SLOPE.score(self.site.slope)
    }

    fn open(&self) -> f32 {
        const COVER: Ideal = Ideal(0.0, 0.15);
        COVER.score(self.canopy().cover)
    }

    fn old_growth(&self) -> f32 {
        const COVER_FLOOR: f32 = 0.01;
        const AGE_YEARS: Ramp = Ramp(0.0, 150.0);
        (COVER_FLOOR + self.canopy().cover).powi(3)
            * AGE_YEARS.score(self.canopy().age)
            * self.level_ground()
    }

    fn temperate(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(TEMPERATE_C, 2.5);
        const RAIN_MM: Ideal = Ideal(TEMPERATE_RAIN_MM, 500.0);
        TEMPERATURE_C.score(self.site.temperature) * RAIN_MM.score(self.site.rain_mm)
    }

    /// As temperate, but less choosy.
    fn mild(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(10.5, 4.5);
        const RAIN_MM: Ramp = Ramp(300.0, 900.0);
        TEMPERATURE_C.score(self.site.temperature) * RAIN_MM.score(self.site.rain_mm)
    }

    fn meadow(&self) -> f32 {
        const HEIGHT_M: Ramp = Ramp(0.0, 20.0);
        self.temperate() * self.open() * self.level_ground() * HEIGHT_M.score(self.site.height_m)
    }

    /// An early commission is to sow the packet that the player begins with in hand.
    fn suits_first_seed(&self) -> f32 {
        const FLOOR: f32 = 0.02;
        let given = self.wilds.find(FIRST_PACKETS[0]);
        FLOOR
            + given.map_or(1.0, |index| {
                niche::fit(&self.wilds.species[index], &self.site).powi(4)
            })
    }

    /// A meadow by a river, with a wood on one side.
    fn spawn(&self) -> f32 {
        // A poor meadow is marked down without a look at the woods, which is costly.
        const POOR_MEADOW: f32 = 0.1;
        const POOR_MEADOW_WEIGHT: f32 = 0.01;
        const WOOD_DISTANCE_M: f64 = 30.0;
        const WOODED_POINTS: Ideal = Ideal(2.0, 1.0);
        const RIVER_HALF_WIDTH_M: Ramp = Ramp(2.0, 6.0);
        const RIVER_FLOOR: f32 = 0.2;
        let prospect = self.temperate() * self.level_ground();
        let meadow = if prospect < POOR_MEADOW {
            prospect
        } else {
            self.meadow()
        };
        if meadow < POOR_MEADOW {
            return meadow * POOR_MEADOW_WEIGHT;
        }
        let wooded_points: f32 = ring(self.at, WOOD_DISTANCE_M)
            .map(|at| self.wilds.canopy(at, &self.site, 0).cover)
            .sum();
        meadow
            * self.suits_first_seed()
            * WOODED_POINTS.score(wooded_points)
            * (RIVER_FLOOR + RIVER_HALF_WIDTH_M.score(self.river_half_width()))
    }

    fn forest(&self) -> f32 {
        const DECIDUOUS_FLOOR: f32 = 0.02;
        self.temperate() * self.old_growth() * (DECIDUOUS_FLOOR + self.canopy().deciduous).powi(2)
    }

    fn conifers(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(2.5, 3.0);
        // Above 1, so that a wholly deciduous wood is not ruled out.
        const ALL_EVERGREEN: f32 = 1.02;
        TEMPERATURE_C.score(self.site.temperature)
            * self.old_growth()
            * (ALL_EVERGREEN - self.canopy().deciduous)
    }

    fn rainforest(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(27.0, 3.0);
        const RAIN_MM: Ramp = Ramp(0.0, 2600.0);
        TEMPERATURE_C.score(self.site.temperature)
            * RAIN_MM.score(self.site.rain_mm)
            * self.old_growth()
    }

    fn desert(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(21.0, 4.0);
        const RAIN_MM: Ideal = Ideal(150.0, 100.0);
        TEMPERATURE_C.score(self.site.temperature)
            * RAIN_MM.score(self.site.rain_mm)
            * self.level_ground()
    }

    fn savanna(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(23.5, 2.5);
        const RAIN_MM: Ideal = Ideal(650.0, 200.0);
        TEMPERATURE_C.score(self.site.temperature)
            * RAIN_MM.score(self.site.rain_mm)
            * self.level_ground()
    }

    fn river(&self) -> f32 {
        const HALF_WIDTH_M: Ideal = Ideal(8.0, 4.0);
        const FLOW_M_S: Ramp = Ramp(0.2, 0.6);
        self.mild()
            * HALF_WIDTH_M.score(self.river_half_width())
            * FLOW_M_S.score(self.wilds.land.spot(self.at).flow.length())
            * f32::from(!self.site.is_salt)
    }

    fn lake(&self) -> f32 {
        self.mild() * f32::from(self.wilds.land.spot(self.at).river.is_none())
    }

    /// A tropical beach, with low ground behind it.
    fn coast(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(25.0, 4.0);
        const RAIN_MM: Ramp = Ramp(0.0, 1500.0);
        const BACKSHORE_DISTANCE_M: f64 = 60.0;
        const BACKSHORE_HEIGHT_M: Ideal = Ideal(2.5, 2.0);
        let backshore_m = ring(self.at, BACKSHORE_DISTANCE_M)
            .map(|at| self.wilds.land.height(at))
            .fold(0.0, f32::max);
        TEMPERATURE_C.score(self.site.temperature)
            * RAIN_MM.score(self.site.rain_mm)
            * f32::from(self.site.is_salt)
            * BACKSHORE_HEIGHT_M.score(backshore_m)
    }

    fn mountain(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(1.0, 2.5);
        const HEIGHT_M: Ramp = Ramp(700.0, 950.0);
        const SLOPE: Ideal = Ideal(0.15, 0.4);
        self.dry_and_wild()
            * self.open()
            * TEMPERATURE_C.score(self.site.temperature)
            * HEIGHT_M.score(self.site.height_m)
            * SLOPE.score(self.site.slope)
    }

    /// A high ridge.
    fn vista(&self) -> f32 {
        const TEMPERATURE_C: Ideal = Ideal(6.5, 4.5);
        const HEIGHT_M: Ideal = Ideal(750.0, 450.0);
        const WETNESS: Ideal = Ideal(0.0, 0.25);
        TEMPERATURE_C.score(self.site.temperature)
            * HEIGHT_M.score(self.site.height_m)
            * WETNESS.score(self.site.wetness)
    }
}
