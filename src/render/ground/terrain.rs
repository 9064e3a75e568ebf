//! One viewport's ground on the GPU. `ground/tiles.wgsl` says what the tile textures hold.

use super::canopy_cover;
use super::scatter_lists::ScatterLists;
use super::selection::{MAX_SQUARES, Selection, Square};
use super::tile_cache::TileCache;
use crate::render::gpu::{BindGroup, Gpu, bindings};
use crate::render::preset::Preset;
use crate::render::vicinity::Vicinity;
use crate::scene::ground::BLOOM_SPECIES;
use glam::Vec4;
use wgpu::{BufferUsages, TextureFormat};

// One shader may write only four textures, so building a tile takes two.
bindings! {
    pub struct SoilBindings in COMPUTE {
        0 => arrivals: Storage,
        2 => tile_shapes: WritableRgba8,
        3 => tile_grounds: WritableRgba8,
        5 => tile_waters: WritableRgba16Float,
    }
}

bindings! {
    pub struct HeightBindings in COMPUTE {
        0 => arrivals: Storage,
        1 => tile_heights: WritableR32Float,
        4 => tile_canopies: WritableRgba8,
        6 => tile_drifts: WritableRgba8,
    }
}

bindings! {
    pub struct TerrainBindings in VERTEX | FRAGMENT | COMPUTE {
        0 => tile_heights: UnfilteredTexture,
        1 => tile_shapes: Texture,
        2 => tile_grounds: Texture,
        3 => tile_canopies: Texture,
        4 => tile_waters: Texture,
        5 => canopy_cover_map: Texture,
        6 => tile_drifts: Texture,
        7 => blooms: Uniform,
        8 => litter: Texture,
        9 => fine_floor: Texture,
    }
}

pub struct Terrain {
    pub(super) cache: TileCache,
    /// The tiles that wait to be built.
    pub(super) arrivals: u32,
    pub(super) canopy_cover_map: wgpu::TextureView,
    pub(super) blooms: wgpu::Buffer,
    pub(super) selection: Selection,
    pub(super) squares: wgpu::Buffer,
    pub(super) scatter: ScatterLists,
    pub(super) soil_group: BindGroup<SoilBindings>,
    pub(super) height_group: BindGroup<HeightBindings>,
    pub(super) group: BindGroup<TerrainBindings>,
}

impl Terrain {
    pub fn new(gpu: &Gpu, preset: &Preset, vicinity: &Vicinity) -> Self {
        let cache = TileCache::new(gpu, preset.reach.ring_tiles);
        let tiles = |label, format| gpu.storage_texture(label, cache.texture_size(), format);
        let cover_size = cache.texture_size().map(|side| side / 2);
        let cover = |label| gpu.storage_texture(label, cover_size, TextureFormat::Rgba8Unorm);
        let textures = TerrainBindings {
            tile_heights: tiles("tile heights", TextureFormat::R32Float),
            tile_shapes: tiles("tile shapes", TextureFormat::Rgba8Unorm),
            tile_grounds: tiles("tile grounds", TextureFormat::Rgba8Unorm),
            tile_canopies: cover("tile canopies"),
            tile_waters: tiles("tile waters", TextureFormat::Rgba16Float),
            canopy_cover_map: canopy_cover::new_map(gpu),
            tile_drifts: cover("tile drifts"),
            blooms: gpu.buffer_for::<Vec4>("blooms", BLOOM_SPECIES, BufferUsages::UNIFORM),
            litter: vicinity.litter.clone(),
            fine_floor: vicinity.floor.clone(),
        };
        let soil = SoilBindings {
            arrivals: cache.arrivals().clone(),
            tile_shapes: textures.tile_shapes.clone(),
            tile_grounds: textures.tile_grounds.clone(),
            tile_waters: textures.tile_waters.clone(),
        };
        let heights = HeightBindings {
            arrivals: cache.arrivals().clone(),
            tile_heights: textures.tile_heights.clone(),
            tile_canopies: textures.tile_canopies.clone(),
            tile_drifts: textures.tile_drifts.clone(),
        };
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        let squares = gpu.buffer_for::<Square>("squares", MAX_SQUARES, usage);
        Self {
            cache,
            arrivals: 0,
            canopy_cover_map: textures.canopy_cover_map.clone(),
            blooms: textures.blooms.clone(),
            selection: Selection::default(),
            scatter: ScatterLists::new(gpu, preset, &squares),
            squares,
            soil_group: BindGroup::new(gpu, soil),
            height_group: BindGroup::new(gpu, heights),
            group: BindGroup::new(gpu, textures),
        }
    }
}
