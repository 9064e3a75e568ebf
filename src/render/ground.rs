//! A world's terrain tiles on the GPU, and the choice of the squares that are drawn from them.

use super::frame::View;
use super::gpu::Gpu;
use super::pool::{Budget, Slots, report_full};
use super::program::texture;
use super::quality::Preset;
use crate::scene::Camera;
use crate::scene::ground::Relief;

use crate::scene::ground::{COVER_SIDE, HEIGHTS_SIDE, SPANS, TOP_LEVEL, Tile, TileKey};
use crate::scene::{Outdoors, distance_to};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, Vec2, Vec3, Vec4};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The most tiles that arrive in one frame.
const ARRIVALS: usize = 16;
/// `Arrival` in `tiles.wgsl`: a header, the cover, the heights and the marks.
pub const ARRIVAL_BYTES: usize =
    20 + COVER_SIDE * COVER_SIDE * 12 + HEIGHTS_SIDE * HEIGHTS_SIDE * 8;
const CELL: u32 = SPANS as u32 + 2;
const MAX_SQUARES: usize = 8192;
/// The smallest node of the quadtree. A node is drawn as up to four squares of 16 spans.
const LEAF_M: f64 = 64.0;
const GRASS_M: f64 = 4.0;
/// The distances at which squares of grass get fewer blades; the first is `DENSE_M` in `terrain.wgsl`.
pub const GRASS_STEPS_M: [f32; 6] = [6.0, 9.0, 14.0, 22.0, 34.0, 52.0];
/// `MOUNTAIN_SIDE` in `air.wgsl`.
pub const RELIEF_SIDE: u32 = 512;
/// The patches a side of the map of real cover, which wraps around the camera. As in `terrain.wgsl`.
const FLOOR_SIDE: usize = 128;
/// Above the highest ground of a square: the carpet of far trees, and what lies between samples.
const HEADROOM_M: f32 = 30.0;

/// `Square` in `terrain.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Square {
    place: Vec3,
    texels: Vec3,
}

/// Ranges of [`Ground::squares`].
pub struct Selection {
    pub terrain: Range<u32>,
    /// For each of [`GRASS_STEPS_M`].
    pub grass: Vec<Range<u32>>,
}

pub struct Ground {
    textures: [wgpu::TextureView; 5],
    relief: wgpu::TextureView,
    floors: wgpu::TextureView,
    arrivals: wgpu::Buffer,
    pub squares: wgpu::Buffer,
    cells_across: u32,
    cells: Slots<TileKey, ()>,
    /// The first texel of each tile that can be drawn now.
    ready: HashMap<TileKey, Vec2>,
    wilds: Weak<Relief>,
    now: u64,
}

impl Ground {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        // Six rings and the sixteen tiles of the top level, with a margin for the ones that are kept a while.
        let ring = (preset.reach.ring_tiles + 1.25).powi(2) * std::f32::consts::PI;
        let cells_across = (ring * TOP_LEVEL as f32 + 16.0).sqrt().ceil() as u32;
        let formats = [
            TextureFormat::R32Float,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Rgba16Float,
        ];
        Self {
            textures: formats.map(|format| {
                gpu.texture(
                    "tiles",
                    [cells_across * CELL, cells_across * CELL, 1, 1],
                    format,
                    TextureUsages::STORAGE_BINDING,
                )
            }),
            relief: gpu.texture(
                "relief",
                [RELIEF_SIDE, RELIEF_SIDE, 1, 1],
                TextureFormat::Rg16Float,
                TextureUsages::COPY_DST,
            ),
            floors: gpu.texture(
                "floors",
                [FLOOR_SIDE as u32, FLOOR_SIDE as u32, 1, 1],
                TextureFormat::Rg8Unorm,
                TextureUsages::COPY_DST,
            ),
            arrivals: gpu.buffer("arrivals", ARRIVALS * ARRIVAL_BYTES, BufferUsages::STORAGE),
            squares: gpu.buffer(
                "squares",
                MAX_SQUARES * size_of::<Square>(),
                BufferUsages::VERTEX,
            ),
            cells_across,
            cells: Slots::new(0),
            ready: HashMap::new(),
            wilds: Weak::new(),
            now: 0,
        }
    }

    pub fn resources(&self) -> [(&'static str, wgpu::BindingResource<'_>); 8] {
        let [heights, shapes, grounds, canopies, waters] = self.textures.each_ref().map(texture);
        [
            ("tile_heights", heights),
            ("tile_shapes", shapes),
            ("tile_grounds", grounds),
            ("tile_canopies", canopies),
            ("tile_waters", waters),
            ("relief", texture(&self.relief)),
            ("floors", texture(&self.floors)),
            ("arrivals", self.arrivals.as_entire_binding()),
        ]
    }

    /// Uploads new tiles, coarsest first, and returns how many now wait for the compute pass.
    pub fn follow(&mut self, gpu: &Gpu, stream: &Outdoors<'_>, budget: &mut Budget) -> u32 {
        if !self.wilds.ptr_eq(&Arc::downgrade(stream.relief)) {
            self.wilds = Arc::downgrade(stream.relief);
            self.cells = Slots::new(self.cells_across * self.cells_across);
            let (relief, floor) = (&stream.relief.heights, &stream.relief.valley_floors);
            let texels = relief
                .values
                .iter()
                .zip(&floor.values)
                .map(|(&height, &floor)| {
                    [height, floor].map(|metres| half::f16::from_f32(metres).to_bits())
                });
            gpu.write_mips(&self.relief, 0, &[texels.collect()]);
        }
        self.now += 2;
        self.ready.clear();
        let across = self.cells_across;
        let first_texel = |number: u32| glam::UVec2::new(number % across, number / across) * CELL;
        let mut new = Vec::new();
        for (key, tile) in stream.tiles.iter().rev() {
            match self.cells.get(key, self.now) {
                Some((number, ())) => drop(self.ready.insert(*key, first_texel(number).as_vec2())),
                None => new.push(tile),
            }
        }
        let mut arrived = 0;
        for tile in new {
            let allowed = arrived < ARRIVALS && budget.spend(ARRIVAL_BYTES);
            budget.note(allowed);
            match allowed.then(|| self.cells.insert(tile.key, (), self.now)) {
                Some(Some(number)) => {
                    self.upload(gpu, tile, first_texel(number), arrived);
                    self.ready.insert(tile.key, first_texel(number).as_vec2());
                    arrived += 1;
                }
                Some(None) => report_full("terrain tiles"),
                None => {}
            }
        }
        arrived as u32
    }

    fn upload(&self, gpu: &Gpu, tile: &Tile, cell: glam::UVec2, place: usize) {
        let corner = tile.key.corner().as_vec2();
        let header = [
            cell.x,
            cell.y,
            corner.x.to_bits(),
            corner.y.to_bits(),
            (tile.key.size_m() as f32 / SPANS as f32).to_bits(),
        ];
        let parts: [&[u8]; 4] = [
            bytemuck::cast_slice(&header),
            bytemuck::cast_slice(&tile.cover),
            bytemuck::cast_slice(&tile.heights),
            bytemuck::cast_slice(&tile.marks),
        ];
        gpu.write(&self.arrivals, place * ARRIVAL_BYTES, &parts.concat());
    }

    /// Uploads how much of each near patch is under crowns at `years`, and whether that is known.
    pub fn shade_floors(&self, gpu: &Gpu, stands: &[&crate::scene::plants::Stand], years: f64) {
        let mut texels = vec![[0u8; 2]; FLOOR_SIDE * FLOOR_SIDE];
        for stand in stands {
            let (side, t) = (
                stand.cover.len().isqrt(),
                (years - f64::from(stand.year)).clamp(0.0, 1.0) as f32,
            );
            for (patch, &[start, end]) in stand.cover.iter().enumerate() {
                let [x, z] = [(stand.key.x, patch % side), (stand.key.z, patch / side)]
                    .map(|(stand, within)| (stand as usize * side + within) % FLOOR_SIDE);
                texels[z * FLOOR_SIDE + x] =
                    [crate::curve::mix(start.into(), end.into(), t) as u8, 255];
            }
        }
        gpu.write_mips(&self.floors, 0, &[texels]);
    }

    /// Chooses the squares of ground and of grass in view, nearest first, and uploads them.
    pub fn select(
        &self,
        gpu: &Gpu,
        stream: &Outdoors<'_>,
        camera: &Camera,
        view: &View,
        grass_m: f32,
    ) -> Selection {
        let mut chooser = Chooser {
            ground: self,
            stream,
            camera,
            sides: view.sides(),
            squares: Vec::new(),
        };
        for key in stream
            .tiles
            .keys()
            .filter(|key| key.level == TOP_LEVEL && self.ready.contains_key(key))
        {
            chooser.node(key.corner(), TOP_LEVEL + 2);
        }
        let distance = |square: &Square| {
            distance_to(
                DVec2::ZERO,
                square.place.truncate().as_dvec2(),
                square.place.z.into(),
            ) as f32
        };
        let terrain = chooser.squares.len();
        chooser.grass(grass_m);
        let mut squares = chooser.squares;
        squares[..terrain].sort_by_cached_key(|square| distance(square).to_bits());
        squares[terrain..].sort_by_cached_key(|square| distance(square).to_bits());
        squares.truncate(MAX_SQUARES);
        gpu.write(&self.squares, 0, &squares);
        let terrain = terrain.min(squares.len());
        let end = |step: usize| {
            let limit = GRASS_STEPS_M.get(step).copied().unwrap_or(f32::MAX) * f32::from(step > 0);
            (terrain + squares[terrain..].partition_point(|square| distance(square) < limit)) as u32
        };
        Selection {
            terrain: 0..terrain as u32,
            grass: (0..GRASS_STEPS_M.len())
                .map(|step| end(step)..end(step + 1))
                .collect(),
        }
    }
}

struct Chooser<'a> {
    ground: &'a Ground,
    stream: &'a Outdoors<'a>,
    camera: &'a Camera,
    sides: [Vec4; 4],
    squares: Vec<Square>,
}

impl<'a> Chooser<'a> {
    /// The tile of `level` that holds the square at `corner`, with its first texel.
    fn tile(&self, corner: DVec2, level: u32) -> Option<(&'a Tile, Vec2)> {
        let index = (corner / TileKey { level, x: 0, z: 0 }.size_m())
            .floor()
            .as_ivec2();
        let key = TileKey {
            level,
            x: index.x,
            z: index.y,
        };
        self.stream
            .tiles
            .get(&key)
            .zip(self.ground.ready.get(&key).copied())
    }

    fn in_view(&self, corner: DVec2, size: f64, heights: Range<f32>) -> bool {
        let low =
            (glam::DVec3::new(corner.x, heights.start.into(), corner.y) - self.camera.at).as_vec3();
        let high = low + Vec3::new(size as f32, heights.end - heights.start, size as f32);
        self.sides.iter().all(|side| {
            side.dot(Vec3::select(side.truncate().cmpgt(Vec3::ZERO), high, low).extend(1.0)) > 0.0
        })
    }

    fn add(&mut self, corner: DVec2, size: f64, (tile, cell): (&Tile, Vec2)) {
        let per_m = SPANS as f64 / tile.key.size_m();
        self.squares.push(Square {
            place: (corner - self.camera.ground()).extend(size).as_vec3(),
            texels: (cell + ((corner - tile.key.corner()) * per_m).as_vec2())
                .extend((size * per_m) as f32),
        });
    }

    /// A quarter of a node is split again if it is near enough and its finer tile has come.
    fn node(&mut self, corner: DVec2, depth: u32) {
        let Some(tile) = self.tile(corner, depth.saturating_sub(2)) else {
            return;
        };
        let half = LEAF_M * f64::from(1 << depth) / 2.0;
        for quarter in
            [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| corner + step * half)
        {
            if !self.in_view(
                quarter,
                half,
                tile.0.lowest - HEADROOM_M..tile.0.highest + HEADROOM_M,
            ) {
                continue;
            }
            let near = distance_to(self.camera.ground(), quarter, half)
                < half * f64::from(self.stream.reach.ring_tiles);
            if depth > 0 && near && self.tile(quarter, depth.saturating_sub(3)).is_some() {
                self.node(quarter, depth - 1);
            } else {
                self.add(quarter, half, tile);
            }
        }
    }

    fn grass(&mut self, reach_m: f32) {
        let home = (self.camera.ground() / GRASS_M).floor().as_ivec2();
        let radius = (f64::from(reach_m) / GRASS_M).ceil() as i32;
        for step in
            (-radius..=radius).flat_map(|z| (-radius..=radius).map(move |x| IVec2::new(x, z)))
        {
            let corner = (home + step).as_dvec2() * GRASS_M;
            let Some(tile) = self.tile(corner, 0) else {
                continue;
            };
            let sample = ((corner - tile.0.key.corner()) / 2.0).as_uvec2();
            let height = tile.0.height(sample.x as usize + 1, sample.y as usize + 1);
            let distance = distance_to(self.camera.ground(), corner, GRASS_M)
                .hypot(f64::from(height) - self.camera.at.y);
            if height > 0.5
                && distance < f64::from(reach_m)
                && self.in_view(corner - 0.5, GRASS_M + 1.0, height - 2.0..height + 3.0)
            {
                self.add(corner, GRASS_M, tile);
            }
        }
    }
}
