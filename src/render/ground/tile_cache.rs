//! Which cell of the tile textures holds each tile, and the upload of new ones.

use crate::land::Bedrock;
use crate::render::gpu::{Gpu, LruSlots, UploadBudget, report_full};
use crate::scene::Outdoors;
use crate::scene::ground::{
    COVER_SIDE, Cover, HEIGHTS_SIDE, Mark, Relief, SPANS, TOP_LEVEL, Tile, TileKey,
};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::{UVec2, Vec2, Vec3};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// The most tiles that arrive in one frame.
const ARRIVALS: usize = 16;
/// `Arrival` in `ground/tiles.wgsl`.
pub const ARRIVAL_BYTES: usize = size_of::<ArrivalHeader>()
    + COVER_SIDE * COVER_SIDE * size_of::<Cover>()
    + HEIGHTS_SIDE * HEIGHTS_SIDE * (size_of::<f32>() + size_of::<Mark>());
/// A tile's heights, and a gap to the next.
pub const CELL_TEXELS: u32 = SPANS as u32 + 2;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ArrivalHeader {
    first_texel: UVec2,
    corner: Vec2,
    span_m: f32,
    /// A tile may be built before there has been a frame, so it brings its own.
    scree: Vec3,
    sand_tint: Vec3,
    earth_tint: Vec3,
}

pub struct TileCache {
    arrivals: wgpu::Buffer,
    cells_across: u32,
    cells_down: u32,
    /// Each with the year of its cover.
    cells: LruSlots<TileKey, i32>,
    /// The first texel of each tile that can be drawn now.
    ready: HashMap<TileKey, UVec2>,
    /// Tells when the tiles are another land's.
    relief: Weak<Relief>,
    now: u64,
}

impl TileCache {
    pub fn new(gpu: &Gpu, ring_tiles: f32) -> Self {
        /// For the tiles that are kept a while after the camera has left them.
        const RING_MARGIN_TILES: f32 = 0.35;
        const TOP_LEVEL_TILES: f32 = 16.0;

        // So many squares come within that many of their sides of a point, on average.
        let radius = ring_tiles + RING_MARGIN_TILES;
        let in_a_ring = radius.powi(2) * std::f32::consts::PI + 4.0 * radius + 1.0;
        let cells = in_a_ring * TOP_LEVEL as f32 + TOP_LEVEL_TILES;
        let cells_across = cells.sqrt().ceil();
        Self {
            arrivals: gpu.buffer(
                "arrivals",
                ARRIVALS * ARRIVAL_BYTES,
                wgpu::BufferUsages::STORAGE,
            ),
            cells_across: cells_across as u32,
            cells_down: (cells / cells_across).ceil() as u32,
            cells: LruSlots::new(0),
            ready: HashMap::new(),
            relief: Weak::new(),
            now: 0,
        }
    }

    pub fn texture_size(&self) -> [u32; 2] {
        [self.cells_across, self.cells_down].map(|cells| cells * CELL_TEXELS)
    }

    pub fn arrivals(&self) -> &wgpu::Buffer {
        &self.arrivals
    }

    /// Of a tile that can be drawn.
    pub fn first_texel(&self, key: &TileKey) -> Option<Vec2> {
        self.ready.get(key).map(|texel| texel.as_vec2())
    }

    /// Uploads new tiles and then renewed ones, coarsest first, and returns how many now wait in
    /// the arrivals.
    pub fn follow(&mut self, gpu: &Gpu, outdoors: &Outdoors, budget: &mut UploadBudget) -> u32 {
        let relief = Arc::downgrade(outdoors.relief);
        if !self.relief.ptr_eq(&relief) {
            self.relief = relief;
            self.cells = LruSlots::new(self.cells_across * self.cells_down);
        }
        // By two, so that even the last frame's tiles can be evicted.
        self.now += 2;
        self.ready.clear();
        let mut new = Vec::new();
        let mut renewed = Vec::new();
        for (key, tile) in outdoors.tiles.iter().rev() {
            match self.cells.get(key, self.now) {
                Some((cell, &year)) => {
                    self.mark_ready(*key, cell);
                    renewed.extend((year != tile.year).then_some((tile, Some(cell))));
                }
                None => new.push((tile, None)),
            }
        }
        let mut arrived = 0;
        for (tile, held) in new.into_iter().chain(renewed) {
            let is_allowed = arrived < ARRIVALS && budget.spend(ARRIVAL_BYTES);
            budget.count_wanted(is_allowed);
            if !is_allowed {
                continue;
            }
            self.cells.set(&tile.key, tile.year);
            let Some(cell) = held.or_else(|| self.cells.insert(tile.key, tile.year, self.now))
            else {
                report_full("terrain tiles");
                continue;
            };
            let first_texel = self.mark_ready(tile.key, cell);
            gpu.write(
                &self.arrivals,
                arrived * ARRIVAL_BYTES,
                &arrival(tile, outdoors.land.bedrock(), first_texel),
            );
            arrived += 1;
        }
        arrived as u32
    }

    /// Returns the cell's first texel.
    fn mark_ready(&mut self, key: TileKey, cell: u32) -> UVec2 {
        let first_texel =
            UVec2::new(cell % self.cells_across, cell / self.cells_across) * CELL_TEXELS;
        self.ready.insert(key, first_texel);
        first_texel
    }
}

pub(super) fn arrival(tile: &Tile, bedrock: &Bedrock, first_texel: UVec2) -> Vec<u8> {
    let header = ArrivalHeader {
        first_texel,
        corner: tile.key.corner().as_vec2(),
        span_m: tile.key.size_m() as f32 / SPANS as f32,
        scree: bedrock.scree,
        sand_tint: bedrock.sand_tint,
        earth_tint: bedrock.earth_tint,
    };
    let parts = [
        bytes_of(&header),
        cast_slice(&tile.cover),
        cast_slice(&tile.heights),
        cast_slice(&tile.marks),
    ];
    parts.concat()
}
