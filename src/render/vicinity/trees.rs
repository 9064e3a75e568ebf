//! Finds the trees and shrubs in a window, and sorts them into square bins.

use super::window::{COLUMN_M, Window};
use crate::botany::life::Stage;
use crate::botany::species::{Form, Habit};
use crate::botany::storey::Storey;
use crate::curve::mix;
use crate::render::plants::ShapeRecord;
use crate::scene::Scene;
use crate::scene::plants::{RootPlate, Shape, Stand};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3Swizzles};

pub const COLUMNS_PER_BIN: u32 = 4;
/// How far from its middle a trunk shapes the ground.
pub const TRUNK_REACH_M: f32 = 2.5;
/// How far beyond its crown a tree's leaves fall.
pub const LITTER_SPREAD_M: f32 = 2.0;
const BIN_M: f32 = COLUMNS_PER_BIN as f32 * COLUMN_M as f32;
const LOWEST_M: f32 = 1.5;

/// `Tree` in `vicinity/build.wgsl`, which says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tree {
    pub at: Vec2,
    pub crown_radius_m: f32,
    pub trunk_radius_m: f32,
    pub crown_heights_m: Vec2,
    pub extinction_per_m: f32,
    pub needles: f32,
    pub yellowness: f32,
    pub pit_radius_m: f32,
}

impl Tree {
    fn standing(at: Vec2, shape: &Shape, record: &ShapeRecord, scale: f32) -> Self {
        /// Against its farthest twig.
        const CROWN_RADIUS: f32 = 0.72;
        /// Each of these is for a tree in the open, and in a closed stand.
        const CROWN_BASE: [f32; 2] = [0.15, 0.5];
        const STOUTNESS: [f32; 2] = [1.0, 0.6];
        /// What a metre of crown takes out of the light.
        const TWIGS_PER_M: f32 = 0.025;
        const LEAVES_PER_M: f32 = 0.15;

        let kind = &shape.kind;
        let by_crowding = |[open, closed]: [f32; 2]| mix(open, closed, shape.individual.crowding);
        let height_m = record.height * scale;
        let is_alive = kind.stage(shape.individual.age) == Stage::Living;
        let leaves = record.season[0] * f32::from(is_alive);
        let fallen = match kind.foliage.habit {
            Habit::Evergreen => kind.bark.young_colour.linear(),
            _ => kind.leaf.autumn_colour.linear(),
        };
        let trunk_radius_m = height_m * kind.stems[0].length * kind.bole.thickness;
        Self {
            at,
            crown_radius_m: record.radius * scale * CROWN_RADIUS,
            trunk_radius_m: trunk_radius_m * by_crowding(STOUTNESS),
            crown_heights_m: Vec2::new(by_crowding(CROWN_BASE), 1.0) * height_m,
            extinction_per_m: TWIGS_PER_M + LEAVES_PER_M * leaves,
            needles: f32::from(kind.about.form == Form::Conifer),
            yellowness: (fallen.y / (fallen.x + f32::EPSILON)).min(1.0),
            pit_radius_m: 0.0,
        }
    }

    /// The hole that a tree's roots have left.
    fn pit(plate: &RootPlate, window: &Window) -> Self {
        Self {
            at: (plate.at.xz() - window.corner).as_vec2() - plate.toward * plate.radius,
            pit_radius_m: plate.radius,
            ..Self::zeroed()
        }
    }
}

pub struct Trees {
    /// Bin after bin. A tree is in each that it reaches.
    pub binned: Vec<Tree>,
    /// Where each bin starts, and where the last ends.
    pub starts: Vec<u32>,
    /// Whether any was left out because its size is not known yet.
    pub lacks_some: bool,
}

impl Trees {
    pub fn of(scene: &Scene, window: &Window, records: &[ShapeRecord], most: usize) -> Self {
        let side = window.columns / COLUMNS_PER_BIN;
        let mut bins = vec![Vec::new(); (side * side) as usize];
        let mut add = |tree: Tree| {
            let reach_m = (tree.crown_radius_m + LITTER_SPREAD_M).max(TRUNK_REACH_M);
            let first = ((tree.at - reach_m) / BIN_M).as_uvec2();
            let end = ((tree.at + reach_m) / BIN_M).ceil().as_uvec2();
            let end = end.min(UVec2::splat(side));
            for z in first.y..end.y {
                (first.x..end.x).for_each(|x| bins[(z * side + x) as usize].push(tree));
            }
        };
        let mut lacks_some = false;
        let half_m = window.width_m() as f32 / 2.0;
        for stand in stands_in(scene, window) {
            let pit = |plate| Tree::pit(plate, window);
            stand.root_plates.iter().map(pit).for_each(&mut add);
            for plant in stand.instances() {
                let at = (plant.at() - window.corner).as_vec2();
                if (at - half_m).abs().max_element() > half_m + BIN_M {
                    continue;
                }
                let record = &records[usize::from(plant.shape)];
                let shape = &scene.shapes[usize::from(plant.shape)];
                if !plant.is_standing() || shape.support.is_some() {
                    continue;
                }
                let scale = plant.scale_in(scene.calendar.years);
                lacks_some |= record.height == 0.0;
                if record.height * scale > LOWEST_M && plant.is_shown_in(scene.calendar.years) {
                    add(Tree::standing(at, shape, record, scale));
                }
            }
        }
        let mut trees = Self {
            binned: Vec::new(),
            starts: vec![0],
            lacks_some,
        };
        for bin in bins {
            let room = most - trees.binned.len();
            trees.binned.extend(bin.into_iter().take(room));
            trees.starts.push(trees.binned.len() as u32);
        }
        trees
    }
}

/// Those that may have a tree in the window.
pub fn stands_in<'a>(scene: &'a Scene, window: &Window) -> impl Iterator<Item = &'a Stand> {
    let half_m = window.width_m() / 2.0;
    let middle = window.corner + half_m;
    let stands = scene.stands.iter().copied();
    stands.filter(move |stand| {
        stand.key.storey != Storey::Ground && stand.key.distance_from(middle) < half_m
    })
}
