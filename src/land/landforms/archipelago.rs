//! Islands in a curving chain, a ring or a scatter, with atolls and skerries between them.

use super::continent::belt_rain_mm;
use super::form::{INLAND_M, Landform, Oval, from_middle, inland_from, way_of};
use super::fractal::{Fractal, Noise};
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use crate::land::erosion::Drainage;
use crate::land::extent::WORLD_M;
use crate::land::grid::Grid;
use crate::land::kind::LandKind;
use glam::{DVec2, Vec2};

const COASTLINE: Fractal = Fractal {
    layer: 0.0,
    scale_m: 6500.0,
    octaves: 6,
};
const HILLS: Fractal = Fractal {
    layer: 1.0,
    scale_m: 6000.0,
    octaves: 2,
};

/// The lesser radius of each island, from the first that is placed to the last.
const RADII_M: [f32; 20] = [
    6800.0, 6200.0, 5200.0, 4500.0, 3800.0, 3300.0, 2900.0, 2500.0, 2200.0, 2000.0, 1800.0, 1600.0,
    1400.0, 1200.0, 1100.0, 1000.0, 900.0, 800.0, 750.0, 700.0,
];
/// The sea between two islands is at least this wide, before their shores are made ragged.
const STRAIT_M: f32 = 3400.0;

struct Island {
    shore: Oval,
    uplift: f32,
    is_atoll: bool,
}

pub(super) struct Archipelago {
    noise: Noise,
    islands: Vec<Island>,
}

impl Archipelago {
    pub fn new(dice: Dice) -> Self {
        const TRIES: u64 = 80;

        let mut islands: Vec<Island> = Vec::new();
        for (number, radius_m) in RADII_M.into_iter().enumerate() {
            let tries = (0..TRIES).map(|attempt| {
                let own = dice.cell(number as i32, attempt as i32);
                Island::roll(number, radius_m, dice, own)
            });
            let mut fitting = tries.filter(|island| island.has_room(&islands));
            let found = fitting.next();
            islands.extend(found);
        }
        Self {
            noise: Noise::new(dice),
            islands,
        }
    }

    /// The one that a place is in or nearest to, and how far inside it the place is.
    fn nearest(&self, at: DVec2) -> (&Island, f32) {
        let at = from_middle(at);
        let inside = |island| (island, Island::inside_m(island, at));
        (self.islands.iter().map(inside))
            .max_by(|(_, one), (_, other)| one.total_cmp(other))
            .expect("the first island always has room")
    }
}

impl Island {
    /// `chain` are the dice of the whole archipelago, and `own` those of this try at one island.
    fn roll(number: usize, radius_m: f32, chain: Dice, own: Dice) -> Self {
        /// The first lies in the temperate north, and the second in the tropics.
        const NORTHINGS_M: [[f32; 2]; 2] = [[15_000.0, 19_000.0], [-21_000.0, -15_000.0]];
        const FARTHEST_EASTING_M: f32 = 17_000.0;
        /// The rest lie along a bow from one of those latitudes to the other, or stray from it.
        const CHAIN_HALF_LENGTH_M: f32 = 28_000.0;
        const DEEPEST_BOW_M: f32 = 24_000.0;
        const STRAYING_M: [f32; 2] = [9000.0, 30_000.0];
        const LENGTHENING: [f32; 2] = [1.0, 1.75];
        const UPLIFT: [f32; 2] = [0.35, 1.0];
        const ATOLL_RADII_M: std::ops::Range<f32> = 1700.0..3000.0;
        const ATOLL_CHANCE: f32 = 0.45;

        let middle = match NORTHINGS_M.get(number) {
            Some(&northings) => Vec2::new(
                between(northings, own.unit(0)),
                own.signed(1) * FARTHEST_EASTING_M,
            ),
            None => {
                let along = own.signed(0);
                let bow = (0.5 - along * along) * chain.signed(0) * DEEPEST_BOW_M;
                let slant = along * chain.signed(1) * FARTHEST_EASTING_M;
                let stray = own.signed(1) * between(STRAYING_M, chain.unit(2) * own.unit(6));
                Vec2::new(along * CHAIN_HALF_LENGTH_M, bow + slant + stray)
            }
        };
        Self {
            shore: Oval {
                middle,
                along: way_of(own.unit(2)),
                radii_m: Vec2::new(between(LENGTHENING, own.unit(3)), 1.0) * radius_m,
            },
            uplift: between(UPLIFT, own.unit(4)),
            is_atoll: ATOLL_RADII_M.contains(&radius_m) && own.unit(5) < ATOLL_CHANCE,
        }
    }

    fn has_room(&self, others: &[Self]) -> bool {
        const EDGE_MARGIN_M: f32 = 2500.0;

        let shore = &self.shore;
        let reach = Vec2::from([Vec2::X, Vec2::Y].map(|way| shore.radius_toward(way)));
        let is_inside =
            (shore.middle.abs() + reach).max_element() < WORLD_M as f32 / 2.0 - EDGE_MARGIN_M;
        let is_apart = |other: &Self| {
            let (way, distance_m) = (other.shore.middle - shore.middle).normalize_and_length();
            distance_m > shore.radius_toward(way) + other.shore.radius_toward(way) + STRAIT_M
        };
        is_inside && others.iter().all(is_apart)
    }

    fn inside_m(&self, at: Vec2) -> f32 {
        const REEF_HALF_WIDTH_M: f32 = 170.0;
        /// A lagoon deepens more slowly than the open sea.
        const LAGOON_SLOPE: f32 = 0.3;

        let inside_m = self.shore.inside_m(at);
        match self.is_atoll && inside_m > REEF_HALF_WIDTH_M {
            true if inside_m > 2.0 * REEF_HALF_WIDTH_M => {
                (2.0 * REEF_HALF_WIDTH_M - inside_m) * LAGOON_SLOPE
            }
            true => 2.0 * REEF_HALF_WIDTH_M - inside_m,
            false => inside_m,
        }
    }
}

impl Landform for Archipelago {
    fn inland(&self, at: DVec2) -> f32 {
        /// How far a shore wanders, against the island's radius, and at the most.
        const RAGGEDNESS: f32 = 0.75;
        const MOST_RAGGED_M: f32 = 2900.0;
        const ATOLL_RAGGED_M: f32 = 330.0;
        /// Land reaches out from its oval less far than bays reach in, which keeps straits open.
        const FARTHEST_CAPE_M: f32 = 900.0;

        let (island, inside_m) = self.nearest(at);
        let ragged_m = match island.is_atoll {
            true => ATOLL_RAGGED_M,
            false => (island.shore.radii_m.y * RAGGEDNESS).min(MOST_RAGGED_M),
        };
        let wander_m = self.noise.sample(COASTLINE, at) * ragged_m;
        let cape_m = wander_m / (1.0 + wander_m.max(0.0) / FARTHEST_CAPE_M / 2.0);
        inland_from(inside_m + cape_m, at)
    }

    fn uplift(&self, at: DVec2) -> f32 {
        const PLAIN_UPLIFT: f32 = 0.025;
        const HILL_NOISE: [f32; 2] = [-0.35, 0.45];
        /// As shares of an island's radius from its shore.
        const HEART: [f32; 2] = [0.0, 0.75];

        let (island, _) = self.nearest(at);
        let heart = ramp(HEART, self.inland(at) * INLAND_M / island.shore.radii_m.y);
        let hills = ramp(HILL_NOISE, self.noise.sample(HILLS, at));
        let high = mix(heart * heart, heart.sqrt(), hills * hills) * mix(heart, 1.0, hills);
        PLAIN_UPLIFT + island.uplift * high * hills.sqrt() * f32::from(!island.is_atoll)
    }

    fn old_surface(&self, _: DVec2, _: f32) -> Option<f32> {
        None
    }

    fn finish(&self, _: &mut Grid, _: &Drainage) {}

    fn basins(&self) -> usize {
        12
    }

    fn rain_mm(&self, at: DVec2, _: f32, dice: Dice) -> f32 {
        /// The sea keeps the dry belt from being a desert.
        const SEA_RAIN_MM: f32 = 330.0;
        const BELT_SHARE: f32 = 0.78;

        SEA_RAIN_MM + BELT_SHARE * belt_rain_mm(LandKind::Archipelago.climate(), at, dice)
    }
}
