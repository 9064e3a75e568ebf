//! The plants of one storey in one square, through one year, packed for drawing.

use super::edition::Edition;
use super::lens::Lens;
use super::shape::shape_of;
use super::tile::CHUNK_M;
use crate::botany::life::Stage;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::ecology::genes::Gene;
use crate::ecology::{PATCH_M, Patch, Plant, Storey, Tended, Wilds};
use crate::land::boulders::{BOULDERS, Boulder, STONES};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, Vec2};
use std::borrow::Cow;
use std::sync::Arc;

/// Positions are whole numbers of this part of a metre, so that they are exact everywhere.
pub const STEPS_PER_M: f64 = 1024.0;
/// A scale of 1.
pub const FULL_SCALE: u16 = 8192;
/// A tree is seen from afar if it is among this many tallest of its patch, this tall, and has this much light.
const CANOPY_TREES: usize = 7;
const CANOPY_M: f32 = 2.5;
const CANOPY_LIGHT: f32 = 0.36;

/// A stand that has fallen up to this many years behind catches up, and is not replayed from the start.
const CATCH_UP_YEARS: i32 = 40;

/// One plant as the GPU holds it: `Plant` in `plant_types.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub x: i32,
    pub z: i32,
    pub y: f32,
    /// Against its shape's model, at the start of the year and at its end. Zeros mark an empty place in a buffer.
    pub scale: [u16; 2],
    pub shape: u16,
    pub light: [u8; 2],
    /// A turn about the upright, and a roll for variant, tint and lean.
    pub turn: u8,
    pub roll: u8,
    /// The slope of the ground under a plant that lies on it, to 127 for 45 degrees.
    pub slope: [i8; 2],
    /// The part of the year in which it is there, the low byte of that year, and the storey whose reach it has.
    pub shown: [u8; 2],
    pub year: u8,
    pub storey: u8,
    /// Its genes for crown width, leaf colour and flower colour, and its reading through the lens.
    pub genes: [i8; 4],
}

impl Instance {
    pub fn at(&self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() / STEPS_PER_M
    }

    /// `heights_m` are those at the start of the year and at its end.
    fn new(wilds: &Wilds, plant: &Plant, heights_m: [f32; 2], storey: Storey, year: i32, lens: Lens) -> Self {
        let species = &wilds.species[plant.species];
        let (shape, shape_m) = shape_of(species, plant);
        let (spot, floats) = (wilds.land.spot(plant.at), species.floats());
        let lies = plant.stage == Stage::Log || Storey::of(species) == Storey::Ground;
        let slope = if lies && !floats { wilds.land.gradient(plant.at) } else { Vec2::ZERO };
        let [turn, roll, ..] = Dice(plant.id).key(41).0.to_le_bytes();
        // Of a fallen tree, only the bole lasts.
        let scale = f32::from(FULL_SCALE) / shape_m * if plant.stage == Stage::Log { 0.7 } else { 1.0 };
        let [width, leaf, flower] =
            [Gene::CrownWidth, Gene::LeafColour, Gene::FlowerColour].map(|gene| plant.genes.0[gene as usize]);
        // Light bounces between the leaves, so the eye finds more than a seedling does.
        let seen = |light: f32| byte(mix(0.2, 1.0, light));
        Self {
            x: (plant.at.x * STEPS_PER_M) as i32,
            z: (plant.at.y * STEPS_PER_M) as i32,
            y: if floats { spot.surface() + 0.02 } else { spot.ground },
            scale: heights_m.map(|height| ((height * scale) as u16).max(1)),
            shape,
            light: if storey == Storey::Ground {
                plant.light.map(byte)
            } else {
                [seen(plant.light[0]), seen(plant.light[1].sqrt())]
            },
            turn,
            roll,
            slope: (slope * 127.0).to_array().map(|rise| rise as i8),
            shown: [0, 255],
            year: year as u8,
            storey: storey as u8,
            genes: [width, leaf, flower, lens.reading(plant, species)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StandKey {
    pub storey: Storey,
    pub x: i32,
    pub z: i32,
}

impl StandKey {
    pub fn around(at: DVec2, storey: Storey) -> Self {
        let [x, z] = (at / Self { storey, x: 0, z: 0 }.size_m()).floor().as_ivec2().to_array();
        Self { storey, x, z }
    }

    pub fn size_m(self) -> f64 {
        CHUNK_M / [1.0, 2.0, 8.0][self.storey as usize]
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }
}

pub struct Stand {
    pub key: StandKey,
    pub year: i32,
    pub(super) edition: Edition,
    pub instances: Vec<Instance>,
    /// The shapes that the instances use. Each has four bits, one per variant, for each of the stand's sixteen parts.
    pub shapes: Vec<(u16, u64)>,
    pub boulders: Vec<Boulder>,
    /// For the understorey, the share of each patch that is under crowns, at the start of the year and at its end.
    pub cover: Vec<[u8; 2]>,
    /// Of the instances.
    pub hash: u64,
    /// Its wild patches as they will be next year, to step on from.
    pub wild: Arc<Vec<Option<Patch>>>,
}

/// Adds the plants of one storey as they change from one year to the `next`. A plant that changes its
/// shape, dies or falls does so at a moment of its own, and the one look fades into the other.
fn through_the_year(
    wilds: &Wilds,
    [now, next]: [&Patch; 2],
    storey: Storey,
    lens: Lens,
    instances: &mut Vec<Instance>,
) {
    let dead = now.snags_and_logs().filter(|_| storey == Storey::Under);
    for (rank, plant) in
        now.plants().chain(dead).enumerate().take(if storey == Storey::Canopy { CANOPY_TREES } else { usize::MAX })
    {
        let species = &wilds.species[plant.species];
        let is_canopy = plant.stage == Stage::Living
            && Storey::of(species) == Storey::Canopy
            && rank < CANOPY_TREES
            && plant.height_m > CANOPY_M
            && plant.light[1] > CANOPY_LIGHT;
        if is_canopy != (storey == Storey::Canopy) {
            continue;
        }
        let (dice, then) = (Dice(plant.id), next.find(plant.id));
        let has_just_come_up = plant.age == 0.0 && plant.generation != 1;
        let heights_m =
            [plant.height_m * f32::from(!has_just_come_up), then.map_or(plant.height_m, |then| then.height_m)];
        let moment = 64 + (dice.key(now.year as u64).0 & 127) as u8;
        let mut add = |plant: &Plant, storey, shown| {
            instances.push(Instance { shown, ..Instance::new(wilds, plant, heights_m, storey, now.year, lens) });
        };
        if Storey::of(species) == Storey::Ground {
            // What the player has sown is there to the year's end, however late they sowed it.
            let lasts = then.is_some() || plant.generation == 1;
            wilds
                .drift(plant)
                .for_each(|herb| add(&herb, Storey::Ground, [0, if lasts { 255 } else { moment.max(224) }]));
        } else if plant.generation == 1 && plant.age == 0.0 {
            add(&plant, storey, [0, 255]);
        } else if then.is_some_and(|then| shape_of(species, &then).0 == shape_of(species, &plant).0) {
            add(&plant, storey, [0, 255]);
        } else {
            add(&plant, storey, [0, moment]);
            if let Some(then) = then {
                add(&then, if then.stage == Stage::Living { storey } else { Storey::Under }, [moment, 255]);
            }
        }
    }
}

impl Stand {
    /// The stand in the year of `tended`. `before` holds the wild patches of its last year, if it was resident then.
    pub fn new(wilds: &Wilds, tended: &Tended, key: StandKey, before: &[Option<Patch>], lens: Lens) -> Self {
        let (side, year) = ((key.size_m() / PATCH_M) as i32, key.storey.year_for(tended.year));
        let (mut instances, mut wild, mut cover) = (Vec::new(), Vec::new(), Vec::new());
        for (place, index) in (0..side * side)
            .map(|index| IVec2::new(key.x * side + index % side, key.z * side + index / side))
            .enumerate()
        {
            if key.storey == Storey::Ground {
                let herbs = wilds.herbs(index, year);
                instances.extend(
                    herbs.iter().map(|herb| Instance::new(wilds, herb, [herb.height_m; 2], Storey::Ground, 0, lens)),
                );
                continue;
            }
            let stored = tended.get(index);
            let recent = |patch: &&Patch| (0..=CATCH_UP_YEARS).contains(&(year - patch.year));
            let mut now = stored.or(before.get(place).and_then(Option::as_ref).filter(recent)).map_or_else(
                || Cow::Owned(Patch::wild(wilds, index, year, key.storey == Storey::Under)),
                Cow::Borrowed,
            );
            while now.year < year {
                now.to_mut().step(wilds);
            }
            let mut next = Patch::clone(&now);
            next.step(wilds);
            through_the_year(wilds, [&now, &next], key.storey, lens, &mut instances);
            cover.extend(
                (key.storey == Storey::Under).then(|| [&now, &next].map(|patch| byte(1.0 - patch.floor_light))),
            );
            if key.storey == Storey::Canopy {
                next.dead = Vec::new();
            }
            wild.push(stored.is_none().then_some(next));
        }
        let grade = [None, Some(BOULDERS), Some(STONES)][key.storey as usize];
        let mut boulders =
            grade.map(|grade| wilds.land.boulders(key.corner(), key.size_m(), grade)).unwrap_or_default();
        for boulder in &mut boulders {
            let at = DVec2::new(boulder.at.x, boulder.at.z);
            boulder.sky = wilds.canopy(at, &wilds.land.site_with(at, &wilds.land.spot(at), 0.0), year).floor_light();
        }
        instances.shrink_to_fit();
        Self { year, boulders, cover, wild: Arc::new(wild), ..Self::of(key, instances) }
    }

    pub fn of(key: StandKey, instances: Vec<Instance>) -> Self {
        let mut shapes = std::collections::BTreeMap::new();
        for instance in &instances {
            let part = ((instance.at() - key.corner()) / key.size_m() * 4.0).as_uvec2().min(glam::UVec2::splat(3));
            *shapes.entry(instance.shape).or_default() |=
                1u64 << ((part.y * 4 + part.x) * 4 + u32::from(instance.roll & 3));
        }
        let hash = Dice(0).bytes(bytemuck::cast_slice(&instances)).0;
        Self {
            key,
            year: 0,
            edition: Edition::default(),
            wild: Arc::default(),
            shapes: shapes.into_iter().collect(),
            boulders: Vec::new(),
            cover: Vec::new(),
            hash,
            instances,
        }
    }

    /// The bits of [`Self::shapes`] that stand for the parts within `reach` of a place.
    pub fn parts_near(&self, at: DVec2, reach: f64) -> u64 {
        let side = self.key.size_m() / 4.0;
        let corner = |part: u32| self.key.corner() + DVec2::new((part % 4).into(), (part / 4).into()) * side;
        (0..16).filter(|&part| super::distance_to(at, corner(part), side) < reach).map(|part| 15 << (part * 4)).sum()
    }
}
