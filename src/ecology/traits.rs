//! What the model takes from a species file, worked out once for each species.

use super::grid::PATCH_M;
use crate::botany::species::{Dispersal, Species};
use crate::botany::storey::Storey;
use crate::curve::between;
use crate::fauna::needs::Provender;
use crate::genetics::{Hue, Palette};
use glam::Vec3;
use libm::powf;

#[derive(Clone)]
pub(super) struct Traits {
    pub height_m: f32,
    /// Of the trunk, when full-grown in a stand.
    pub diameter_m: f32,
    pub mature_years: f32,
    pub lifespan: f32,
    pub seed_age: i32,
    pub storey: Storey,
    /// The least and the greatest that suit it.
    pub temperatures_c: [f32; 2],
    /// How much of a patch's light the full-grown crown takes.
    pub optical_depth: f32,
    pub shade_tolerance: f32,
    /// Its weight in the wild seed rain.
    pub seed_rain_weight: f32,
    /// The seeds of one plant that could take root in a year.
    pub fecundity: f32,
    /// How far half of its seeds go, from a full-grown plant.
    pub dispersal_m: f32,
    pub dispersal: Dispersal,
    pub provender: Provender,
    /// Of each hue as it is displayed, if its flowers draw insects.
    pub showy_colours: Option<Box<[Vec3; Hue::ALL.len()]>>,
    pub is_thorny: bool,
}

impl Traits {
    pub fn of(species: &Species) -> Self {
        /// Seed crops differ by millions, and a low power of them brings the species close.
        const SEED_CROP_POWER: f32 = 0.24;

        let storey = Storey::of(species);
        let seed_rain_weight = powf(species.life.seeds, SEED_CROP_POWER);
        Self {
            height_m: species.about.height,
            diameter_m: stand_diameter_m(species),
            mature_years: species.full_grown().max(1.0),
            lifespan: species.life.lifespan,
            seed_age: species.life.seed_age.ceil() as i32,
            storey,
            temperatures_c: [
                species.habitat.min_temperature,
                species.habitat.max_temperature,
            ],
            optical_depth: optical_depth(species),
            shade_tolerance: species.habitat.shade_tolerance,
            seed_rain_weight,
            fecundity: fecundity(species, seed_rain_weight),
            dispersal_m: dispersal_m(species),
            dispersal: species.life.dispersal,
            provender: Provender::of(species),
            showy_colours: Provender::is_showy(species).then(|| {
                let palette = Palette::of(species);
                Box::new(Hue::ALL.map(|hue| palette.colour(hue).encoded()))
            }),
            is_thorny: species.spines.density > 0.0,
        }
    }
}

/// The geometric mean of the trunk as it is drawn, and of a usual one for the height.
fn stand_diameter_m(species: &Species) -> f32 {
    const USUAL_DIAMETER_TO_HEIGHT: f32 = 0.009;
    const THINNEST_M: f32 = 0.004;

    let height_m = species.about.height;
    let drawn_m = 2.0 * height_m * species.stems[0].length * species.bole.thickness;
    (drawn_m * height_m * USUAL_DIAMETER_TO_HEIGHT)
        .sqrt()
        .max(THINNEST_M)
}

/// The ground that a tree or a shrub of some height stands over.
pub(super) fn crown_m2(species: &Species, height_m: f32) -> f32 {
    /// A crown's area is that of a plant 1 m tall, times a power of its height.
    const TREE_CROWN_M2: f32 = 0.5;
    const SHRUB_CROWN_M2: f32 = 1.1;
    const CROWN_AREA_POWER: f32 = 1.5;
    /// However high a climber goes, it shades no more than a shrub of this height.
    const GUEST_CROWN_M: f32 = 1.5;

    let unit_crown_m2 = if Storey::of(species) == Storey::Canopy {
        TREE_CROWN_M2
    } else {
        SHRUB_CROWN_M2
    };
    let height_m = if species.is_guest() {
        height_m.min(GUEST_CROWN_M)
    } else {
        height_m
    };
    unit_crown_m2 * powf(height_m, CROWN_AREA_POWER)
}

fn optical_depth(species: &Species) -> f32 {
    /// By shade tolerance: trees that bear shade also cast it.
    const CROWN_DENSITY: [f32; 2] = [0.8, 1.45];

    let density = between(CROWN_DENSITY, species.habitat.shade_tolerance);
    crown_m2(species, species.about.height) * density / (PATCH_M * PATCH_M) as f32
}

fn fecundity(species: &Species, seed_rain_weight: f32) -> f32 {
    const LEAST_SEEDS: f32 = 0.25;
    const SEEDS_PER_WEIGHT: f32 = 0.035;
    /// The short-lived put more of each year into seed: twice as much at this lifespan.
    const DOUBLE_EFFORT_YEARS: f32 = 9.0;

    if species.is_sterile() {
        return 0.0;
    }
    let effort = 1.0 + DOUBLE_EFFORT_YEARS / species.life.lifespan.max(1.0);
    (LEAST_SEEDS + SEEDS_PER_WEIGHT * seed_rain_weight) * effort
}

fn dispersal_m(species: &Species) -> f32 {
    struct Reach {
        /// Metres for each metre that the seed falls.
        glide_ratio: f32,
        carried_m: f32,
    }

    let reach = match species.life.dispersal {
        Dispersal::Wind => Reach {
            glide_ratio: 1.3,
            carried_m: 5.0,
        },
        Dispersal::Animals => Reach {
            glide_ratio: 0.3,
            carried_m: 16.0,
        },
        Dispersal::Falling => Reach {
            glide_ratio: 0.25,
            carried_m: 2.0,
        },
    };
    reach.glide_ratio * species.about.height + reach.carried_m
}

/// The light compensation point: the share of the sky in which a plant only just lives.
#[inline]
pub(super) fn least_light(shade_tolerance: f32) -> f32 {
    /// A parabola in the intolerance of shade, which a gene can take a little past 1.
    const MOST_TOLERANT: f32 = 0.05;
    const LINEAR: f32 = 0.2;
    const QUADRATIC: f32 = 0.22;
    const MAX_INTOLERANCE: f32 = 1.1;

    let intolerance = (1.0 - shade_tolerance).clamp(0.0, MAX_INTOLERANCE);
    MOST_TOLERANT + LINEAR * intolerance + QUADRATIC * intolerance * intolerance
}
