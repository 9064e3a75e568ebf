//! The few ages and forms in which a world draws each species.

use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
use crate::botany::species::Species;
use crate::curve::mix;
use crate::dice::Dice;
use crate::ecology::{Plant, Storey};
use glam::DVec2;
use std::sync::Arc;

/// A species at one age and crowding. All plants near that age are drawn with its models.
#[derive(Clone)]
pub struct Shape {
    pub kind: Arc<Kind>,
    pub individual: Individual,
    /// How many different individuals are wanted up close.
    pub variants: u64,
}

/// The age bands of the living, as growth and crowding. A veteran, a snag and a log follow them.
const BANDS: [(f32, f32); 6] = [
    (0.1, 0.3),
    (0.35, 0.7),
    (0.72, 1.0),
    (1.0, 1.0),
    (0.68, 0.0),
    (1.0, 0.0),
];
const SHAPES_PER_SPECIES: usize = BANDS.len() + 3;
const VARIANTS: u64 = 4;
/// Of a fallen tree only the bole lasts, so a log is drawn smaller than the tree stood.
pub const LOG_SCALE: f32 = 0.7;
/// About how much of its trunk the model of a log has.
const LOG_TRUNK_SHARE: f32 = 0.7;

/// Every shape of a world, in the order that [`shape_of`] counts them.
pub fn shapes(species: &[Arc<Kind>]) -> Vec<Shape> {
    let of = |kind: &Arc<Kind>| {
        let kind = kind.clone();
        (0..SHAPES_PER_SPECIES).map(move |band| Shape {
            individual: individual(&kind, band),
            kind: kind.clone(),
            variants: VARIANTS,
        })
    };
    species.iter().flat_map(of).collect()
}

fn individual(species: &Species, band: usize) -> Individual {
    let life = &species.life;
    let (age, crowding) = match band.checked_sub(BANDS.len()) {
        None => (
            species.age_at(BANDS[band].0).min(life.lifespan),
            BANDS[band].1,
        ),
        Some(0) => (mix(species.full_grown(), life.lifespan, 0.85), 0.4),
        Some(1) => (life.lifespan + life.snag_years / 2.0, 1.0),
        Some(_) => (life.lifespan + life.snag_years + 1.0, 1.0),
    };
    Individual {
        age,
        crowding,
        seed: band as u64 * VARIANTS,
    }
}

/// The number of the shape that a plant is drawn with, and the height that the shape stands for.
pub fn shape_of(species: &Species, plant: &Plant) -> (u16, f32) {
    let crowded = plant.crowding > Dice(plant.id).unit(40);
    let band = match (plant.stage, plant.height_m / species.about.height) {
        (Stage::Snag, _) => BANDS.len() + 1,
        (Stage::Log, _) => BANDS.len() + 2,
        _ if Storey::of(species) != Storey::Canopy => 5,
        (_, 0.7..) if species.senescence(plant.age) > 0.45 => BANDS.len(),
        (_, ..0.18) => 0,
        (_, ..0.48) => 1,
        (_, growth) => usize::from(growth > 0.84) + if crowded { 2 } else { 4 },
    };
    let growth = BANDS.get(band).map_or(1.0, |band| band.0);
    (
        (plant.species * SHAPES_PER_SPECIES + band) as u16,
        species.about.height * growth,
    )
}

/// How far a plant is turned about the upright, in 256ths of a circle, and a roll for its other differences.
pub fn turn_and_roll(plant: &Plant) -> (u8, u8) {
    let [turn, roll, ..] = Dice(plant.id).key(41).0.to_le_bytes();
    (turn, roll)
}

/// From the middle of a log, which is where its tree stood, to one of its ends. Its model lies along Z.
pub fn half_log(species: &Species, log: &Plant) -> DVec2 {
    let length_m = log.height_m * species.stems[0].length * LOG_SCALE * LOG_TRUNK_SHARE;
    let angle = f64::from(turn_and_roll(log).0) * std::f64::consts::TAU / 256.0;
    DVec2::from_angle(angle).perp() * f64::from(length_m) / 2.0
}
