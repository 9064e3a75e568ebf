//! The plants of one storey in one square, through one year, packed for drawing.

use super::edition::Edition;
use super::lens::Lens;
use super::packer::Packer;
use super::tile::CHUNK_M;
use crate::curve::byte;
use crate::dice::Dice;
use crate::ecology::{PATCH_M, Patch, Storey, Tended, Wilds};
use crate::land::boulders::{BOULDERS, Boulder, STONES};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2};
use std::borrow::Cow;
use std::sync::{Arc, Mutex};

/// Positions are whole numbers of this part of a metre, so that they are exact everywhere.
pub const STEPS_PER_M: f64 = 1024.0;
/// A scale of 1.
pub const FULL_SCALE: u16 = 8192;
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StandKey {
    pub storey: Storey,
    pub x: i32,
    pub z: i32,
}

impl StandKey {
    pub fn around(at: DVec2, storey: Storey) -> Self {
        let [x, z] = (at / Self { storey, x: 0, z: 0 }.size_m())
            .floor()
            .as_ivec2()
            .to_array();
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
    /// Until the job for its next edition takes it.
    pub(super) carried: Arc<Mutex<Carried>>,
}

/// What spares a stand's next edition most of its work, and changes nothing in it.
#[derive(Default)]
pub struct Carried {
    /// Its wild patches as they will be next year, to step on from.
    wild: Vec<Option<Patch>>,
    /// The height of the ground under each tree and shrub, in order of X and Z.
    feet: Vec<([i32; 2], f32)>,
    boulders: Option<Vec<Boulder>>,
}

impl Stand {
    /// The stand in the year of `tended`. `before` is from its last edition, if it was resident then.
    pub fn new(
        wilds: &Wilds,
        tended: &Tended,
        key: StandKey,
        mut before: Carried,
        lens: Lens,
    ) -> Self {
        let packer = Packer {
            wilds,
            lens,
            feet: &before.feet,
        };
        let (side, year) = (
            (key.size_m() / PATCH_M) as i32,
            key.storey.year_for(tended.year),
        );
        let (mut instances, mut wild, mut cover) = (Vec::new(), Vec::new(), Vec::new());
        for (place, index) in (0..side * side)
            .map(|index| IVec2::new(key.x * side + index % side, key.z * side + index / side))
            .enumerate()
        {
            if key.storey == Storey::Ground {
                let herbs = wilds.herbs(index, year);
                instances.extend(
                    herbs
                        .iter()
                        .map(|herb| packer.instance(herb, [herb.height_m; 2], Storey::Ground, 0)),
                );
                continue;
            }
            let stored = tended.get(index);
            let recent = |patch: &Patch| (0..=CATCH_UP_YEARS).contains(&(year - patch.year));
            let known = before
                .wild
                .get_mut(place)
                .and_then(Option::take)
                .filter(recent);
            let wild_one = || {
                known
                    .unwrap_or_else(|| Patch::wild(wilds, index, year, key.storey == Storey::Under))
            };
            let mut now = stored.map_or_else(|| Cow::Owned(wild_one()), Cow::Borrowed);
            while now.year < year {
                now.to_mut().step(wilds);
            }
            let mut next = Patch::clone(&now);
            next.step(wilds);
            packer.through_the_year([&now, &next], key.storey, &mut instances);
            cover.extend(
                (key.storey == Storey::Under)
                    .then(|| [&now, &next].map(|patch| byte(1.0 - patch.floor_light))),
            );
            if key.storey == Storey::Canopy {
                next.dead = Vec::new();
            }
            next.living.shrink_to_fit();
            wild.push(stored.is_none().then_some(next));
        }
        let grade = [None, Some(BOULDERS), Some(STONES)][key.storey as usize];
        let lying = || {
            grade
                .map(|grade| wilds.land.boulders(key.corner(), key.size_m(), grade))
                .unwrap_or_default()
        };
        let mut boulders = before.boulders.unwrap_or_else(lying);
        for boulder in &mut boulders {
            let at = DVec2::new(boulder.at.x, boulder.at.z);
            boulder.sky = wilds
                .canopy(
                    at,
                    &wilds.land.site_with(at, &wilds.land.spot(at), 0.0),
                    year,
                )
                .floor_light();
        }
        instances.shrink_to_fit();
        let upright = instances
            .iter()
            .filter(|plant| plant.storey != Storey::Ground as u8);
        let mut feet: Vec<_> = upright.map(|plant| ([plant.x, plant.z], plant.y)).collect();
        feet.sort_unstable_by_key(|foot| foot.0);
        let carried = Arc::new(Mutex::new(Carried {
            wild,
            feet,
            boulders: Some(boulders.clone()),
        }));
        Self {
            year,
            boulders,
            cover,
            carried,
            ..Self::of(key, instances)
        }
    }

    pub fn of(key: StandKey, instances: Vec<Instance>) -> Self {
        let mut shapes = vec![
            0;
            instances
                .iter()
                .map(|plant| usize::from(plant.shape) + 1)
                .max()
                .unwrap_or(0)
        ];
        for instance in &instances {
            let part = ((instance.at() - key.corner()) / key.size_m() * 4.0)
                .as_uvec2()
                .min(glam::UVec2::splat(3));
            shapes[usize::from(instance.shape)] |=
                1u64 << ((part.y * 4 + part.x) * 4 + u32::from(instance.roll & 3));
        }
        let hash = Dice(0).bytes(bytemuck::cast_slice(&instances)).0;
        Self {
            key,
            year: 0,
            edition: Edition::default(),
            carried: Arc::default(),
            shapes: (0..).zip(shapes).filter(|shape| shape.1 > 0).collect(),
            boulders: Vec::new(),
            cover: Vec::new(),
            hash,
            instances,
        }
    }

    /// The bits of [`Self::shapes`] that stand for the parts within `reach` of a place.
    pub fn parts_near(&self, at: DVec2, reach: f64) -> u64 {
        let side = self.key.size_m() / 4.0;
        let corner =
            |part: u32| self.key.corner() + DVec2::new((part % 4).into(), (part / 4).into()) * side;
        (0..16)
            .filter(|&part| super::distance_to(at, corner(part), side) < reach)
            .map(|part| 15 << (part * 4))
            .sum()
    }
}
