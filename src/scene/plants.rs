//! Plants as they are drawn: a few shapes of each species, and stands full of instances of them.

use super::square::{CHUNK_M, distance_to};
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::species::Form;
use crate::botany::storey::Storey;
use crate::botany::support::Support;
use crate::botany::variation::CROWN_WIDTH_SHARE;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::land::boulders::Boulder;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DVec2, DVec3, IVec2, Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

/// Positions are whole numbers of this part of a metre, so that they are exact everywhere.
pub const STEPS_PER_M: f64 = 1024.0;
/// A scale of 1.
pub const FULL_SCALE: u16 = 8192;
/// In place of the genes for colour, this marks wood that has been burnt. No gene is so low.
pub const CHARRED: i8 = -i8::MAX;
/// Set in [`Instance::storey`] for a tree or a shrub that stands, and so can lean.
pub const STANDS: u8 = 0x80;
/// The most individuals that one shape is drawn as.
pub const VARIANTS: u32 = 4;
/// For a plant that is there from the start of its year to the end.
pub const ALL_YEAR: [u8; 2] = [0, u8::MAX];
/// An instance's turn counts these parts of a circle, and its year starts again after this many.
pub const TURN_STEPS: f64 = 256.0;
pub const YEAR_WRAP: f64 = 256.0;
/// The side of a cell of [`Stand::cover`].
pub const COVER_CELL_M: f64 = 16.0;
/// What the lens colours the lowest, the middle and the highest reading, in linear RGB. It grows
/// lighter all the way, so it can be read without its colours.
pub const LENS_SCALE: [[f32; 3]; 3] = [[0.02, 0.012, 0.25], [0.5, 0.06, 0.17], [0.9, 0.8, 0.07]];
/// For a plant that has no reading.
pub const LENS_GREY: f32 = 0.16;
/// A stand is divided into this many parts a side, so that only near plants ask for meshes.
const PARTS_A_SIDE: u32 = 4;

/// A species at one age and crowding. All plants near that age are drawn with its models.
#[derive(Clone)]
pub struct Shape {
    pub kind: Arc<Kind>,
    pub individual: Individual,
    /// How many different individuals are wanted up close.
    pub variants: u64,
    /// What it grows on. Each variant has the same variant of a tree.
    pub support: Option<Support>,
    /// The shape of that tree, whose placing its instances have.
    pub host: Option<u16>,
    pub sport: Option<SportShape>,
}

/// What the shape of a sport can share with others.
#[derive(Clone)]
pub struct SportShape {
    /// The shape that its plants would have without the sport. Far off, it may borrow that one's
    /// impostor.
    pub plain: u16,
    /// The species whose textures it has. Its leaves are tinted from that one's colours.
    pub painted: Arc<Kind>,
    /// Wild sports are too many and too scattered for each to have an impostor of its own.
    pub is_wild: bool,
}

impl Shape {
    pub fn standing(kind: Arc<Kind>, individual: Individual, variants: u64) -> Self {
        Self {
            kind,
            individual,
            variants,
            support: None,
            host: None,
            sport: None,
        }
    }

    /// The species whose textures it has.
    pub fn painted(&self) -> &Arc<Kind> {
        self.sport
            .as_ref()
            .map_or(&self.kind, |sport| &sport.painted)
    }

    /// From 0 to 1, how much of its shaded foliage it gives up where it stands among others.
    pub fn shedding(&self) -> f32 {
        /// Against a broadleaved tree. A conifer has a thin top, and would look ill.
        const CONIFER_SHEDDING: f32 = 0.35;

        match self.kind.about.form {
            Form::Tree => self.individual.crowding,
            Form::Conifer => self.individual.crowding * CONIFER_SHEDDING,
            _ => 0.0,
        }
    }

    /// One of its individuals, alone.
    #[must_use]
    pub fn variant(&self, number: u64) -> Self {
        Self {
            kind: self.kind.clone(),
            individual: self.individual.varied(number),
            variants: 1,
            support: self.support.as_ref().map(|support| support.varied(number)),
            host: self.host,
            sport: self.sport.clone(),
        }
    }
}

/// One plant as the GPU holds it: `Plant` in `plants/types.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub x: i32,
    pub z: i32,
    pub y: f32,
    /// Against its shape's model, at the start of the year and at its end. Zeros mark an empty
    /// place in a buffer.
    pub scale: [u16; 2],
    /// An index into the scene's shapes.
    pub shape: u16,
    /// The share of the sky that reaches its foot and its top.
    pub light: [u8; 2],
    /// About the upright, in [`TURN_STEPS`].
    pub turn: u8,
    /// Picks its variant, tint and lean.
    pub roll: u8,
    /// The slope of the ground under a plant that lies on it, to 127 for 45 degrees. For one that
    /// [`STANDS`], the way that it leans, to 127 for lying flat.
    pub slope: [i8; 2],
    /// The part of the year in which it is there.
    pub shown: [u8; 2],
    /// The low byte of that year.
    pub year: u8,
    /// The storey whose reach it has, and [`STANDS`].
    pub storey: u8,
    /// Its genes for crown width, leaf colour and flower colour, and its reading through the lens.
    /// In place of the second, a log has how far it has rotted.
    pub genes: [i8; 4],
}

impl Instance {
    /// Of a shape as it is modelled, in full light and all year.
    pub fn plain(shape: u16) -> Self {
        /// Gives no lean and no tint.
        const MIDDLE_ROLL: u8 = 128;
        Self {
            shape,
            scale: [FULL_SCALE; 2],
            light: [u8::MAX; 2],
            roll: MIDDLE_ROLL,
            shown: ALL_YEAR,
            ..Self::zeroed()
        }
    }

    pub fn at(&self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() / STEPS_PER_M
    }

    pub fn is_standing(&self) -> bool {
        self.storey & STANDS != 0
    }

    /// At a time in the calendar's years, as `year_progress` in `plants/instance.wgsl`.
    fn year_progress(&self, years: f64) -> f32 {
        let since = (years - f64::from(self.year) + YEAR_WRAP / 2.0).rem_euclid(YEAR_WRAP);
        (since - YEAR_WRAP / 2.0).clamp(0.0, 1.0) as f32
    }

    pub fn scale_in(&self, years: f64) -> f32 {
        let [start, end] = self.scale.map(f32::from);
        mix(start, end, self.year_progress(years)) / f32::from(FULL_SCALE)
    }

    pub fn is_shown_in(&self, years: f64) -> bool {
        (self.shown[0]..=self.shown[1]).contains(&byte(self.year_progress(years)))
    }

    /// Puts its model at `foot`, as `world_position` in `plants/wind.wgsl` does in still air.
    pub fn placing(&self, foot: Vec3, scale: f32) -> Affine3A {
        let share = |byte: i8| f32::from(byte) / f32::from(i8::MAX);
        let width = scale * (1.0 + CROWN_WIDTH_SHARE * share(self.genes[0]));
        let turn = Quat::from_rotation_y(-TAU * f32::from(self.turn) / TURN_STEPS as f32);
        let size = Vec3::new(width, scale, width);
        let slope = Vec2::from(self.slope.map(share));
        if self.is_standing() {
            let lean = Quat::from_scaled_axis(Vec3::new(slope.y, 0.0, -slope.x) * FRAC_PI_2);
            return Affine3A::from_scale_rotation_translation(size, lean * turn, foot);
        }
        let mut placing = Affine3A::from_scale_rotation_translation(size, turn, foot);
        for axis in [&mut placing.matrix3.x_axis, &mut placing.matrix3.z_axis] {
            axis.y += axis.xz().dot(slope);
        }
        placing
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
        let index = (at / Self::side_m(storey)).floor().as_ivec2();
        Self {
            storey,
            x: index.x,
            z: index.y,
        }
    }

    pub fn side_m(storey: Storey) -> f64 {
        match storey {
            Storey::Canopy => CHUNK_M,
            Storey::Under => CHUNK_M / 2.0,
            Storey::Ground => CHUNK_M / 8.0,
        }
    }

    pub fn size_m(self) -> f64 {
        Self::side_m(self.storey)
    }

    pub fn corner(self) -> DVec2 {
        IVec2::new(self.x, self.z).as_dvec2() * self.size_m()
    }

    pub fn distance_from(self, at: DVec2) -> f64 {
        distance_to(at, self.corner(), self.size_m())
    }

    /// Every variant, in the parts that lie within `reach_m` of a place.
    pub fn parts_near(self, at: DVec2, reach_m: f64) -> Variants {
        let side = self.size_m() / f64::from(PARTS_A_SIDE);
        let mut near = Variants::default();
        for part in 0..PARTS_A_SIDE * PARTS_A_SIDE {
            let step = UVec2::new(part % PARTS_A_SIDE, part / PARTS_A_SIDE);
            if distance_to(at, self.corner() + step.as_dvec2() * side, side) < reach_m {
                (0..VARIANTS).for_each(|variant| near.insert(part, variant));
            }
        }
        near
    }

    fn part_at(self, at: DVec2) -> u32 {
        let within = (at - self.corner()) / self.size_m() * f64::from(PARTS_A_SIDE);
        let part = within.as_uvec2().min(UVec2::splat(PARTS_A_SIDE - 1));
        part.y * PARTS_A_SIDE + part.x
    }
}

/// Which variants of a shape stand in each part of a stand: a bit for each pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variants(u64);

impl Variants {
    fn insert(&mut self, part: u32, variant: u32) {
        self.0 |= 1 << (part * VARIANTS + variant);
    }

    /// Adds those of `other` that are also in `within`.
    pub fn add(&mut self, other: Self, within: Self) {
        self.0 |= other.0 & within.0;
    }

    /// Whether it is in any part.
    pub fn contains(self, variant: u32) -> bool {
        const FIRST_OF_EVERY_PART: u64 = u64::MAX / ((1 << VARIANTS) - 1);
        self.0 & (FIRST_OF_EVERY_PART << variant) != 0
    }
}

/// The disc of roots and earth that a tree has torn up as it fell.
#[derive(Clone, Copy)]
pub struct RootPlate {
    /// On the ground.
    pub at: DVec3,
    /// The way that the log lies from it.
    pub toward: Vec2,
    pub radius: f32,
    pub roll: u32,
    /// The share of the sky that reaches it.
    pub sky: f32,
}

/// The plants of one storey in one square, through one year, and the stones among them.
#[derive(Clone)]
pub struct Stand {
    pub key: StandKey,
    pub year: i32,
    pub boulders: Vec<Boulder>,
    pub root_plates: Vec<RootPlate>,
    /// For the understorey, the share of each cell that is under crowns, at the start of the year
    /// and at its end.
    pub cover: Vec<[u8; 2]>,
    /// Like [`Self::hash`], but the same in every run, in which the shapes of sports may have
    /// other numbers.
    pub workload: u64,
    instances: Vec<Instance>,
    shapes: Vec<(u16, Variants)>,
    hash: u64,
}

impl Stand {
    /// In year 0, with no stones and no shade on the ground.
    pub fn new(key: StandKey, instances: Vec<Instance>) -> Self {
        let highest = instances.iter().map(|plant| plant.shape).max();
        let mut shapes = vec![Variants::default(); highest.map_or(0, |n| usize::from(n) + 1)];
        for plant in &instances {
            let variant = u32::from(plant.roll) % VARIANTS;
            shapes[usize::from(plant.shape)].insert(key.part_at(plant.at()), variant);
        }
        let is_used = |(_, variants): &(u16, Variants)| *variants != Variants::default();
        let hash = Dice(0).bytes(bytemuck::cast_slice(&instances)).0;
        Self {
            key,
            year: 0,
            boulders: Vec::new(),
            root_plates: Vec::new(),
            cover: Vec::new(),
            shapes: (0..).zip(shapes).filter(is_used).collect(),
            hash,
            workload: hash,
            instances,
        }
    }

    /// The same ground with other plants on it.
    #[must_use]
    pub fn with_instances(&self, instances: Vec<Instance>) -> Self {
        Self {
            year: self.year,
            boulders: self.boulders.clone(),
            root_plates: self.root_plates.clone(),
            cover: self.cover.clone(),
            ..Self::new(self.key, instances)
        }
    }

    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The shapes that the instances use, and where.
    pub fn shapes(&self) -> &[(u16, Variants)] {
        &self.shapes
    }

    /// Of the instances. The renderer uploads a stand again when this has changed.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}
