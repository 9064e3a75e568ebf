//! Chooses the squares of ground and of grass that are in view, from a quadtree over the tiles.

use super::tile_cache::TileCache;
use crate::render::frame::{Frustum, View};
use crate::scene::ground::{SPANS, TOP_LEVEL, Tile, TileKey};
use crate::scene::{Camera, Outdoors, distance_to};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec4};
use std::ops::Range;

pub const MAX_SQUARES: usize = 8192;
pub const SQUARE_SPANS: u32 = 16;
pub const GRASS_SQUARE_M: f64 = 4.0;
/// A node is drawn as up to four squares. This many levels of nodes lie under a tile's own.
const LEVELS_WITHIN_TILE: u32 = (SPANS as u32 / (2 * SQUARE_SPANS)).ilog2();
/// Under those, this many have vertices between the finest tile's heights, for the vicinity's floor.
const FINE_LEVELS: u32 = 3;
const LEVELS_UNDER_TILE: u32 = LEVELS_WITHIN_TILE + FINE_LEVELS;
/// Above the highest ground of a square: the carpet of far trees, and what lies between samples.
const HEADROOM_M: f32 = 30.0;

/// `Square` in `ground/squares.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Square {
    /// From the camera.
    corner: Vec2,
    side_m: f32,
    first_texel: Vec2,
    side_texels: f32,
}

impl Square {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    };

    fn distance_m(&self) -> f32 {
        distance_to(DVec2::ZERO, self.corner.as_dvec2(), self.side_m.into()) as f32
    }
}

#[derive(Default)]
pub struct Selection {
    /// Those of ground, those of grass, and the steep ones of those again, each nearest first.
    pub squares: Vec<Square>,
    pub ground: Range<u32>,
    pub grass: Range<u32>,
    pub steep: Range<u32>,
}

impl Selection {
    pub fn new(
        cache: &TileCache,
        outdoors: &Outdoors,
        camera: &Camera,
        view: &View,
        grass_m: f32,
    ) -> Self {
        let mut chooser = Chooser {
            cache,
            outdoors,
            camera,
            frustum: view.frustum(),
            squares: Vec::new(),
        };
        for key in outdoors.tiles.keys().filter(|key| key.level == TOP_LEVEL) {
            chooser.add_node(key.corner(), TOP_LEVEL + LEVELS_UNDER_TILE);
        }
        let (grass, steep) = chooser.grass_and_steep(grass_m);
        let mut squares = Vec::new();
        Self {
            ground: append_nearest_first(&mut squares, chooser.squares),
            grass: append_nearest_first(&mut squares, grass),
            steep: append_nearest_first(&mut squares, steep),
            squares,
        }
    }

    /// Those of some squares that are nearer than a distance.
    pub fn within(&self, all: &Range<u32>, reach_m: f32) -> Range<u32> {
        let squares = &self.squares[all.start as usize..all.end as usize];
        all.start
            ..all.start + squares.partition_point(|square| square.distance_m() < reach_m) as u32
    }
}

/// Returns where they lie. Those that do not fit are left out.
fn append_nearest_first(squares: &mut Vec<Square>, mut more: Vec<Square>) -> Range<u32> {
    let start = squares.len() as u32;
    more.sort_by_cached_key(|square| square.distance_m().to_bits());
    squares.extend(more);
    squares.truncate(MAX_SQUARES);
    start..squares.len() as u32
}

struct Chooser<'a> {
    cache: &'a TileCache,
    outdoors: &'a Outdoors<'a>,
    camera: &'a Camera,
    frustum: Frustum,
    squares: Vec<Square>,
}

#[derive(Clone, Copy)]
struct ReadyTile<'a> {
    tile: &'a Tile,
    first_texel: Vec2,
}

impl<'a> Chooser<'a> {
    /// The tile that a node is drawn from. The smallest nodes have level 0.
    fn tile_of(&self, corner: DVec2, node_level: u32) -> Option<ReadyTile<'a>> {
        let key = TileKey::around(corner, node_level.saturating_sub(LEVELS_UNDER_TILE));
        Some(ReadyTile {
            tile: self.outdoors.tiles.get(&key)?,
            first_texel: self.cache.first_texel(&key)?,
        })
    }

    fn is_in_view(&self, corner: DVec2, side_m: f64, heights: Range<f32>) -> bool {
        let low = (DVec3::new(corner.x, heights.start.into(), corner.y) - self.camera.at).as_vec3();
        let high = low + Vec3::new(side_m as f32, heights.end - heights.start, side_m as f32);
        self.frustum.touches_box(low, high)
    }

    fn square(&self, corner: DVec2, side_m: f64, ready: ReadyTile) -> Square {
        let texels_per_m = SPANS as f64 / ready.tile.key.size_m();
        let within_tile = (corner - ready.tile.key.corner()) * texels_per_m;
        Square {
            corner: (corner - self.camera.ground()).as_vec2(),
            side_m: side_m as f32,
            first_texel: ready.first_texel + within_tile.as_vec2(),
            side_texels: (side_m * texels_per_m) as f32,
        }
    }

    /// A quarter of a node is split again if it is near enough and its finer tile has come.
    fn add_node(&mut self, corner: DVec2, level: u32) {
        let Some(ready) = self.tile_of(corner, level) else {
            return;
        };
        let half_m = TileKey::side_m(level) / f64::from(2 << LEVELS_UNDER_TILE);
        let split_m = half_m * f64::from(self.outdoors.reach.ring_tiles);
        let heights = ready.tile.lowest - HEADROOM_M..ready.tile.highest + HEADROOM_M;
        for step in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            let quarter = corner + step * half_m;
            if !self.is_in_view(quarter, half_m, heights.clone()) {
                continue;
            }
            let is_too_high = level <= FINE_LEVELS
                && self.camera.at.y > f64::from(ready.tile.highest) + 2.0 * split_m;
            let is_near =
                distance_to(self.camera.ground(), quarter, half_m) < split_m && !is_too_high;
            if level > 0 && is_near && self.tile_of(quarter, level - 1).is_some() {
                self.add_node(quarter, level - 1);
            } else {
                self.squares.push(self.square(quarter, half_m, ready));
            }
        }
    }

    /// The squares of grass, and those of them that are steep enough for ledges.
    fn grass_and_steep(&self, reach_m: f32) -> (Vec<Square>, Vec<Square>) {
        const STEEP_RISE_M: f32 = 2.0;

        let (mut grass, mut steep) = (Vec::new(), Vec::new());
        let reach_m = f64::from(reach_m);
        let home = (self.camera.ground() / GRASS_SQUARE_M).floor().as_ivec2();
        let radius = (reach_m / GRASS_SQUARE_M).ceil() as i32;
        for z in -radius..=radius {
            for x in -radius..=radius {
                let corner = (home + IVec2::new(x, z)).as_dvec2() * GRASS_SQUARE_M;
                if let Some(ready) = self.tile_of(corner, 0)
                    && let heights = heights_of_grass(corner, ready.tile)
                    && self.shows_grass(corner, &heights, reach_m)
                {
                    let square = self.square(corner, GRASS_SQUARE_M, ready);
                    grass.push(square);
                    if heights.end - heights.start > STEEP_RISE_M {
                        steep.push(square);
                    }
                }
            }
        }
        (grass, steep)
    }

    fn shows_grass(&self, corner: DVec2, heights: &Range<f32>, reach_m: f64) -> bool {
        /// Shingle goes down to the sea.
        const LOWEST_M: f32 = 0.0;
        /// How far what is scattered reaches out of its square, and under and over the ground.
        const OVERHANG_M: f64 = 1.5;
        const BELOW_M: f32 = 1.5;
        const ABOVE_M: f32 = 2.0;

        let (lowest, highest) = (heights.start, heights.end);
        let eye_m = self.camera.at.y;
        let distance_m = distance_to(self.camera.ground(), corner, GRASS_SQUARE_M)
            .hypot(eye_m - eye_m.clamp(lowest.into(), highest.into()));
        let side_m = GRASS_SQUARE_M + 2.0 * OVERHANG_M;
        highest > LOWEST_M
            && distance_m < reach_m
            && self.is_in_view(
                corner - OVERHANG_M,
                side_m,
                lowest - BELOW_M..highest + ABOVE_M,
            )
    }
}

/// From the lowest corner of a square of grass to the highest.
fn heights_of_grass(corner: DVec2, tile: &Tile) -> Range<f32> {
    let span_m = tile.key.size_m() / SPANS as f64;
    let heights = Vec4::from([DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| {
        let at = ((corner + step * GRASS_SQUARE_M - tile.key.corner()) / span_m).as_uvec2();
        tile.height(at.x as usize, at.y as usize)
    }));
    heights.min_element()..heights.max_element()
}
