//! The forest as it is expected to be, with no plant grown: where it stands, and of what. That
//! serves for the ground's colour, for trees too far off to draw, and for the light that herbs get.

use super::calamities::Cause;
use super::disturbance::Schedule;
use super::neighbourhood::{Neighbourhood, Suited};
use super::niche::{self, CLOSURE_MOISTURE};
use super::ranges::{Population, showing};
use super::soil::WILD_SOIL;
use super::wilds::Wilds;
use crate::botany::species::Habit;
use crate::botany::storey::Storey;
use crate::curve::{between, mix, ramp, smoothstep};
use crate::land::Site;
use crate::land::ages::Climate;
use crate::land::scar::{Scar, ScarKind};
use glam::{DVec2, Vec3};

/// The share of the sky that reaches the floor of a closed stand.
const FLOOR_LIGHT: f32 = 0.3;
/// The ages between which a young stand comes to shade its floor.
const SHADING_YEARS: [f32; 2] = [3.0, 30.0];
/// How wooded the woods are, from savanna to closed forest.
const WOODED_BY_CLOSURE: [f32; 2] = [0.05, 1.0];
/// Trees take time to grow, so the canopy is that of the seed of this long ago.
const CANOPY_LAG_YEARS: i32 = 20;
/// The ages between which burnt or thrown wood greens over, and its crowns close again.
const GREENING_YEARS: [f32; 2] = [3.0, 16.0];
const REGROWTH_YEARS: [f32; 2] = [4.0, 32.0];

/// The top of the vegetation at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canopy {
    /// The share of the ground under crowns.
    pub cover: f32,
    /// The mean summer colour of the leaves, as amounts of light.
    pub colour: Vec3,
    /// The mean of the species' heights, on this site.
    pub height_m: f32,
    /// The share of the crowns that turn and fall.
    pub deciduous: f32,
    /// The years since the last disturbance.
    pub age: f32,
    /// How fresh the mark of a great fire is, and of a great storm, each from 0 to 1.
    pub burnt: f32,
    pub thrown: f32,
}

/// What decides how wooded a place is, apart from its climate.
#[derive(Clone, Copy)]
pub(super) struct Woodland {
    /// High in woods and low in glades, from 0 to about 1.
    noise: f32,
    /// The share that salt wind, moor and people leave.
    spared: f32,
}

impl Canopy {
    /// The share of the sky that reaches the ground.
    pub fn floor_light(&self) -> f32 {
        mix(1.0, FLOOR_LIGHT, self.cover * ramp(SHADING_YEARS, self.age))
    }
}

/// How wooded a site's moisture lets its woods be, from 0 to 1.
#[inline]
fn woodland_density(site: &Site) -> f32 {
    let closure = ramp(CLOSURE_MOISTURE, site.moisture());
    between(WOODED_BY_CLOSURE, closure * closure)
}

/// A tree's weight against the others, from its [`Wilds::grove`].
#[inline]
pub(super) fn grove_weight(grove: f32) -> f32 {
    /// Its weight outside its groves, and how sharply they stand out.
    const STRAYS: f32 = 0.02;
    const SHARPNESS: i32 = 4;

    STRAYS + grove.powi(SHARPNESS)
}

impl Woodland {
    /// In the depth of a wood, and far from any.
    pub const WOOD: Self = Self {
        noise: 1.0,
        spared: 1.0,
    };
    pub const MEADOW: Self = Self {
        noise: 0.0,
        spared: 1.0,
    };

    /// How far grazing, drought and people leave the ground to trees.
    pub fn wooded(self, site: &Site) -> f32 {
        /// The woodland noise at which meadow gives way to wood, from savanna to closed forest.
        const EDGE_BY_CLOSURE: [f32; 2] = [0.62, 0.38];
        /// Rainforest has fewer glades still.
        const RAINFOREST_MOISTURE: [f32; 2] = [1.9, 2.7];
        const RAINFOREST_EDGE_DROP: f32 = 0.18;
        /// How far the wood's margin reaches to either side of the edge, in the same noise.
        const MARGIN_OUT: f32 = 0.03;
        const MARGIN_IN: f32 = 0.04;
        const MEADOW_WOODED: f32 = 0.012;

        let moisture = site.moisture();
        let edge = between(EDGE_BY_CLOSURE, ramp(CLOSURE_MOISTURE, moisture))
            - RAINFOREST_EDGE_DROP * ramp(RAINFOREST_MOISTURE, moisture);
        let in_wood = smoothstep(edge - MARGIN_OUT, edge + MARGIN_IN, self.noise);
        mix(MEADOW_WOODED, woodland_density(site), in_wood) * self.spared
    }
}

impl Neighbourhood<'_> {
    /// The mean of a population's leaves, as amounts of light.
    fn leaf_colour(&self, tree: &Suited) -> Vec3 {
        // Squaring is near enough to the display's curve.
        let plain = self.wilds.species[tree.species].leaf.colour.encoded();
        let mut colour = plain * plain;
        if let Some(range) = tree.present.varied {
            for locus in range.loci().iter() {
                let varied = self.wilds.leaf_colour_with(tree.species, locus);
                let share = showing(locus, self.reading.frequency(range, locus));
                colour += (varied * varied - plain * plain) * share;
            }
        }
        colour.max(Vec3::ZERO)
    }
}

impl Wilds {
    pub(super) fn woodland(&self, at: DVec2, site: &Site) -> Woodland {
        /// Salt wind keeps this share of the shore open, from one height down to the other.
        const SALT_WIND: f32 = 0.88;
        const SALT_WIND_HEIGHT_M: [f32; 2] = [6.0, 3.5];
        /// In reaches of a scar.
        const SCAR_SETTING: [f32; 2] = [1.0, 0.45];
        const SCAR_WEIGHT: f32 = 0.55;
        /// The share of a moor that is open.
        const MOOR: f32 = 0.985;

        let salt_wind = SALT_WIND * site.coast * ramp(SALT_WIND_HEIGHT_M, site.height_m);
        let noise = self.land.woodland_noise(at, site.slope);
        // Only a wood can have burnt, and the other scars lie in the open.
        let near_a_scar = |scar: &Scar| {
            let nearness = ramp(
                SCAR_SETTING,
                (at.distance(scar.middle) / scar.reach_m()) as f32,
            );
            mix(
                noise,
                f32::from(scar.kind == ScarKind::Burn),
                nearness * SCAR_WEIGHT,
            )
        };
        Woodland {
            noise: self.land.scar_near(at).map_or(noise, near_a_scar),
            spared: (1.0 - salt_wind)
                * (1.0 - self.land.settlement(at).openness())
                * (1.0 - MOOR * self.land.moor(at, site)),
        }
    }

    /// How common a population is among the plants around a place, by chance alone, from 0 to 1. It
    /// makes groves and drifts.
    pub(super) fn grove(&self, population: Population, at: DVec2) -> f32 {
        const COARSE_WEIGHT: f32 = 0.75;
        const FINE_WEIGHT: f32 = 0.25;
        const FINE_FREQUENCY: f64 = 3.1;
        const FINE_DICE: u64 = 1;

        let dice = self.dice_of(population);
        let at = at / niche::grove_m(&self.species[usize::from(population.species)]);
        let coarse = dice.smooth(at.x, at.y);
        let fine = dice
            .key(FINE_DICE)
            .smooth(at.x * FINE_FREQUENCY, at.y * FINE_FREQUENCY);
        coarse * COARSE_WEIGHT + fine * FINE_WEIGHT
    }

    /// `usual` is the site in the land's own climate.
    pub fn canopy(&self, at: DVec2, usual: &Site, year: i32) -> Canopy {
        if usual.depth > 0.0 {
            return Canopy::default();
        }
        let around = self.neighbourhood(at, year - CANOPY_LAG_YEARS);
        around.canopy(at, usual, self.climate(year - CANOPY_LAG_YEARS), year)
    }
}

impl Neighbourhood<'_> {
    /// The same from these ranges, in a given climate.
    pub fn canopy(&self, at: DVec2, usual: &Site, climate: Climate, year: i32) -> Canopy {
        /// A species of this abundance can fill a stand alone.
        const FULL_STOCKING_ABUNDANCE: f32 = 0.5;
        /// How well the best species must stock the site for any cover, and for full cover.
        const COVER_BY_STOCKING: [f32; 2] = [0.15, 0.9];
        /// Keeps the means finite where no tree has any weight.
        const LEAST_TOTAL_WEIGHT: f32 = 1e-12;

        let (wilds, site) = (self.wilds, &climate.at(usual));
        let mut trees = self.suited(Storey::Canopy, site).peekable();
        if site.depth > 0.0 || trees.peek().is_none() {
            return Canopy::default();
        }
        let woodland = wilds.woodland(at, site);
        let schedule = Schedule::new(&wilds.land, at, woodland.wooded(usual));
        let disturbance = schedule.last(&wilds.land, wilds.ages, year);
        let age = (year - disturbance.year) as f32;

        let mut colour = Vec3::ZERO;
        let mut deciduous = 0.0;
        let mut height_m = 0.0;
        let mut total_weight = LEAST_TOTAL_WEIGHT;
        let mut best_stocking = 0.0f32;
        for tree in trees {
            let species = &wilds.species[tree.species];
            let abundance = tree.present.abundance;
            let fit = tree.fit() * niche::footing(species, site.depth, site.is_salt);
            let weight = fit
                * abundance
                * niche::succession_fit(species, age + 1.0)
                * grove_weight(wilds.grove(tree.present.population, at));
            colour += self.leaf_colour(&tree) * weight;
            if species.foliage.habit != Habit::Evergreen {
                deciduous += weight;
            }
            height_m += species.about.height * fit * weight;
            total_weight += weight;
            let stocking = fit * (abundance / FULL_STOCKING_ABUNDANCE).min(1.0);
            best_stocking = best_stocking.max(stocking);
        }
        let unscarred = ramp([WILD_SOIL, 1.0], 1.0 - wilds.land.severity(at));
        let cover = ramp(COVER_BY_STOCKING, best_stocking) * woodland.wooded(site) * unscarred;
        let is_left_by = |cause| f32::from(disturbance.is_great && disturbance.cause == cause);
        let freshness = 1.0 - ramp(GREENING_YEARS, age);
        Canopy {
            cover: match disturbance.is_great {
                true => cover * ramp(REGROWTH_YEARS, age),
                false => cover,
            },
            colour: colour / total_weight,
            height_m: height_m / total_weight,
            deciduous: deciduous / total_weight,
            age,
            burnt: is_left_by(Cause::Fire) * freshness * cover.sqrt(),
            thrown: is_left_by(Cause::Storm) * freshness * cover,
        }
    }
}
