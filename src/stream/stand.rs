//! The plants of one storey in one square, packed for drawing.

use super::tile::CHUNK_M;
use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
use crate::botany::species::Species;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::ecology::{PATCH_M, Plant, Storey, Wilds};
use crate::land::boulders::{BOULDERS, Boulder, STONES};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, Vec2};
use std::sync::Arc;

/// Positions are whole numbers of this part of a metre, so that they are exact everywhere.
pub const STEPS_PER_M: f64 = 1024.0;

/// A species at one age and crowding. All plants near that age are drawn with its models.
#[derive(Clone)]
pub struct Shape {
    pub kind: Arc<Kind>,
    pub individual: Individual,
    /// How many different individuals are wanted up close.
    pub variants: u64,
}

/// The age bands of the living, as growth and crowding. A veteran, a snag and a log follow them.
const BANDS: [(f32, f32); 6] = [(0.1, 0.3), (0.35, 0.7), (0.72, 1.0), (1.0, 1.0), (0.68, 0.0), (1.0, 0.0)];
const SHAPES_PER_SPECIES: usize = BANDS.len() + 3;
const VARIANTS: u64 = 4;

/// Every shape of a world, in the order that [`Instance::shape`] counts them.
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
        None => (species.age_at(BANDS[band].0).min(life.lifespan), BANDS[band].1),
        Some(0) => (mix(species.full_grown(), life.lifespan, 0.85), 0.4),
        Some(1) => (life.lifespan + life.snag_years / 2.0, 1.0),
        Some(_) => (life.lifespan + life.snag_years + 1.0, 1.0),
    };
    Individual { age, crowding, seed: band as u64 * VARIANTS }
}

fn band(species: &Species, plant: &Plant) -> usize {
    let crowded = plant.crowding > Dice(plant.id).unit(40);
    match (Storey::of(species), species.stage(plant.age), species.growth(plant.age)) {
        (_, Stage::Snag, _) => BANDS.len() + 1,
        (_, Stage::Log, _) => BANDS.len() + 2,
        (Storey::Ground | Storey::Under, ..) => 5,
        _ if species.senescence(plant.age) > 0.6 => BANDS.len(),
        (.., ..0.2) => 0,
        (.., ..0.52) => 1,
        (.., growth) => usize::from(growth > 0.86) + if crowded { 2 } else { 4 },
    }
}

/// One plant as the GPU holds it: `Plant` in `plant_types.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub x: i32,
    pub z: i32,
    pub y: f32,
    /// Against its shape's model. 0 marks an empty place in a buffer.
    pub scale: f32,
    pub shape: u16,
    pub light: [u8; 2],
    /// A turn about the upright, and a roll for variant, tint and lean.
    pub turn: u8,
    pub roll: u8,
    /// The slope of the ground under a plant that lies on it, to 127 for 45 degrees.
    pub slope: [i8; 2],
}

impl Instance {
    pub fn at(&self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() / STEPS_PER_M
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StandKey {
    pub storey: Storey,
    pub x: i32,
    pub z: i32,
}

impl StandKey {
    pub fn size_m(self) -> f64 {
        CHUNK_M / [1.0, 2.0, 8.0][self.storey as usize]
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }
}

pub struct Stand {
    pub key: StandKey,
    pub instances: Vec<Instance>,
    /// The shapes that the instances use. Each has four bits, one per variant, for each of the stand's sixteen parts.
    pub shapes: Vec<(u16, u64)>,
    pub boulders: Vec<Boulder>,
    /// Of the instances.
    pub hash: u64,
}

impl Stand {
    pub fn new(wilds: &Wilds, key: StandKey) -> Self {
        let side = (key.size_m() / PATCH_M) as i32;
        let patches =
            (0..side * side).map(|index| IVec2::new(key.x * side + index % side, key.z * side + index / side));
        let instances = patches.flat_map(|patch| wilds.patch(patch, key.storey)).map(|plant| {
            let species = &wilds.species[plant.species];
            let band = band(species, &plant);
            let age = individual(species, band).age;
            let lies = species.stage(age) == Stage::Log || key.storey == Storey::Ground;
            let (spot, floats) = (wilds.land.spot(plant.at), species.floats());
            let slope = if lies && !floats { wilds.land.gradient(plant.at) } else { Vec2::ZERO };
            let [turn, roll, ..] = Dice(plant.id).key(41).0.to_le_bytes();
            Instance {
                x: (plant.at.x * STEPS_PER_M) as i32,
                z: (plant.at.y * STEPS_PER_M) as i32,
                y: if floats { spot.surface() + 0.02 } else { spot.ground },
                scale: plant.height_m / (species.about.height * species.growth(age)),
                shape: (plant.species * SHAPES_PER_SPECIES + band) as u16,
                light: plant.light.map(byte),
                turn,
                roll,
                slope: (slope * 127.0).to_array().map(|rise| rise as i8),
            }
        });
        let grade = [None, Some(BOULDERS), Some(STONES)][key.storey as usize];
        let mut boulders =
            grade.map(|grade| wilds.land.boulders(key.corner(), key.size_m(), grade)).unwrap_or_default();
        for boulder in &mut boulders {
            let at = DVec2::new(boulder.at.x, boulder.at.z);
            boulder.sky = wilds.canopy(at, &wilds.land.site_with(at, &wilds.land.spot(at), 0.0)).floor_light();
        }
        Self { boulders, ..Self::of(key, instances.collect()) }
    }

    pub fn of(key: StandKey, instances: Vec<Instance>) -> Self {
        let mut shapes = std::collections::BTreeMap::new();
        for instance in &instances {
            let part = ((instance.at() - key.corner()) / key.size_m() * 4.0).as_uvec2().min(glam::UVec2::splat(3));
            *shapes.entry(instance.shape).or_default() |=
                1u64 << ((part.y * 4 + part.x) * 4 + u32::from(instance.roll & 3));
        }
        let hash = Dice(0).bytes(bytemuck::cast_slice(&instances)).0;
        Self { key, shapes: shapes.into_iter().collect(), boulders: Vec::new(), hash, instances }
    }

    /// The bits of [`Self::shapes`] that stand for the parts within `reach` of a place.
    pub fn parts_near(&self, at: DVec2, reach: f64) -> u64 {
        let side = self.key.size_m() / 4.0;
        let corner = |part: u32| self.key.corner() + DVec2::new((part % 4).into(), (part / 4).into()) * side;
        (0..16).filter(|&part| super::distance_to(at, corner(part), side) < reach).map(|part| 15 << (part * 4)).sum()
    }
}
