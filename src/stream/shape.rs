//! The few ages and forms in which a world draws each species.

use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
use crate::botany::species::Species;
use crate::curve::mix;
use crate::dice::Dice;
use crate::ecology::{Plant, Storey};
use crate::scene::plants::{Shape, TURN_STEPS, VARIANTS};
use glam::DVec2;
use std::sync::Arc;

/// Of a fallen tree only the bole lasts, so a log is drawn smaller than the tree stood.
pub const LOG_SCALE: f32 = 0.7;
/// About how much of its trunk the model of a log has.
const LOG_TRUNK_SHARE: f32 = 0.7;
const CROWDING_ROLL: u64 = 40;
const TURN_DICE: u64 = 41;

/// Each species has one shape for each of these.
#[derive(Clone, Copy)]
enum AgeBand {
    Seedling,
    Sapling,
    CrowdedPole,
    CrowdedGrown,
    OpenPole,
    OpenGrown,
    Veteran,
    Snag,
    Log,
}

impl AgeBand {
    const ALL: [Self; 9] = [
        Self::Seedling,
        Self::Sapling,
        Self::CrowdedPole,
        Self::CrowdedGrown,
        Self::OpenPole,
        Self::OpenGrown,
        Self::Veteran,
        Self::Snag,
        Self::Log,
    ];

    fn of(species: &Species, plant: &Plant) -> Self {
        /// Each band begins at this share of the species' height.
        const SAPLING: f32 = 0.18;
        const POLE: f32 = 0.48;
        const GROWN: f32 = 0.84;
        const VETERAN: f32 = 0.7;
        const VETERAN_SENESCENCE: f32 = 0.45;

        let growth = plant.height_m / species.about.height;
        let is_crowded = plant.crowding > Dice(plant.id).unit(CROWDING_ROLL);
        let is_veteran = || growth >= VETERAN && species.senescence(plant.age) > VETERAN_SENESCENCE;
        match plant.stage {
            Stage::Snag => Self::Snag,
            Stage::Log => Self::Log,
            _ if Storey::of(species) != Storey::Canopy => Self::OpenGrown,
            _ if is_veteran() => Self::Veteran,
            _ if growth < SAPLING => Self::Seedling,
            _ if growth < POLE => Self::Sapling,
            _ if growth > GROWN && is_crowded => Self::CrowdedGrown,
            _ if growth > GROWN => Self::OpenGrown,
            _ if is_crowded => Self::CrowdedPole,
            _ => Self::OpenPole,
        }
    }

    /// The height of its model, as a share of the species'.
    fn growth(self) -> f32 {
        match self {
            Self::Seedling => 0.1,
            Self::Sapling => 0.35,
            Self::CrowdedPole => 0.72,
            Self::OpenPole => 0.68,
            Self::CrowdedGrown | Self::OpenGrown | Self::Veteran | Self::Snag | Self::Log => 1.0,
        }
    }

    fn crowding(self) -> f32 {
        match self {
            Self::OpenPole | Self::OpenGrown => 0.0,
            Self::Seedling => 0.3,
            Self::Veteran => 0.4,
            Self::Sapling => 0.7,
            Self::CrowdedPole | Self::CrowdedGrown | Self::Snag | Self::Log => 1.0,
        }
    }

    fn individual(self, species: &Species) -> Individual {
        /// How far a veteran is from full-grown to the end of its life.
        const VETERAN_AGE: f32 = 0.85;

        let life = &species.life;
        Individual {
            age: match self {
                Self::Veteran => mix(species.full_grown(), life.lifespan, VETERAN_AGE),
                Self::Snag => life.lifespan + life.snag_years / 2.0,
                Self::Log => life.lifespan + life.snag_years + 1.0,
                _ => species.age_at(self.growth()).min(life.lifespan),
            },
            crowding: self.crowding(),
            seed: self as u64 * u64::from(VARIANTS),
        }
    }
}

/// Every shape of a world, in the order that [`shape_of`] counts them.
pub fn shapes(species: &[Arc<Kind>]) -> Vec<Shape> {
    let shapes_of = |kind: &Arc<Kind>| {
        AgeBand::ALL.map(|band| Shape {
            kind: kind.clone(),
            individual: band.individual(kind),
            variants: VARIANTS.into(),
        })
    };
    species.iter().flat_map(shapes_of).collect()
}

/// The number of the shape that a plant is drawn with, and the height that the shape stands for.
pub fn shape_of(species: &Species, plant: &Plant) -> (u16, f32) {
    let band = AgeBand::of(species, plant);
    let number = plant.species * AgeBand::ALL.len() + band as usize;
    (number as u16, species.about.height * band.growth())
}

/// How far a plant is turned about the upright, in 256ths of a circle, and a roll for its other
/// differences.
pub fn turn_and_roll(plant: &Plant) -> (u8, u8) {
    let [turn, roll, ..] = Dice(plant.id).key(TURN_DICE).0.to_le_bytes();
    (turn, roll)
}

/// From the middle of a log, which is where its tree stood, to one of its ends. Its model lies
/// along Z.
pub fn half_log(species: &Species, log: &Plant) -> DVec2 {
    let length_m = log.height_m * species.stems[0].length * LOG_SCALE * LOG_TRUNK_SHARE;
    let (turn, _) = turn_and_roll(log);
    let angle = f64::from(turn) * std::f64::consts::TAU / TURN_STEPS;
    DVec2::from_angle(angle).perp() * f64::from(length_m) / 2.0
}
