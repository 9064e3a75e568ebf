//! All that lighting reads and writes in one viewport, at one size.

use super::tiles::{Dispatch, TileKind, screen_tiles};
use crate::render::frame::Targets;
use crate::render::gpu::{BindGroup, Gpu, ShaderFile, bindings, shader_file};
use crate::render::shadows::ShadowMaps;
use crate::render::sky::{LandShadow, SkyTables};
use crate::render::textures;
use crate::render::vicinity::Vicinity;
use wgpu::BufferUsages;

pub static INPUTS: ShaderFile = shader_file!("lighting/inputs.wgsl");

bindings! {
    pub struct SortBindings in COMPUTE {
        0 => depths: DepthTexture,
        1 => normals: Texture,
        2 => tiles: WritableStorage,
        3 => new_dispatches: WritableStorage,
    }
}

bindings! {
    pub struct LightBindings in COMPUTE {
        0 => depths: DepthTexture,
        1 => normals: Texture,
        2 => tiles: WritableStorage,
        4 => dispatches: Storage,
        5 => albedos: Texture,
        6 => history: Texture,
        7 => new_lit: WritableRgba16Float,
        8 => shadow_maps: DepthTextureArray,
        9 => nearer: ComparisonSampler,
        10 => sky: Texture,
        11 => aerial: Texture,
        12 => daylight: Storage,
        13 => relief: Texture,
        14 => mountain_shadow: Texture,
        15 => litter: Texture,
        16 => skylight: SolidTexture,
    }
}

bindings! {
    pub struct PatternBindings in COMPUTE {
        0 => ripples: Texture,
        1 => cells: SolidTexture,
    }
}

impl PatternBindings {
    pub fn group(gpu: &Gpu) -> BindGroup<Self> {
        let bindings = Self {
            ripples: gpu.tiling_texture("ripples", &textures::painted().ripples),
            cells: gpu.cells_texture(),
        };
        BindGroup::new(gpu, bindings)
    }
}

pub struct LightingInputs {
    dispatches: wgpu::Buffer,
    sort_group: BindGroup<SortBindings>,
    /// For even and odd frames.
    light_groups: [BindGroup<LightBindings>; 2],
}

impl LightingInputs {
    pub fn new(
        gpu: &Gpu,
        targets: &Targets,
        shadows: &ShadowMaps,
        sky: &SkyTables,
        land: &LandShadow,
        vicinity: &Vicinity,
    ) -> Self {
        let kinds = TileKind::ALL.len();
        let [across, down] = screen_tiles(targets.size);
        let entries = (across * down) as usize * kinds;
        let tiles = gpu.buffer_for::<u32>("screen tiles", entries, BufferUsages::STORAGE);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let dispatches = gpu.buffer_for::<Dispatch>("dispatches", kinds, usage);
        let sort = SortBindings {
            depths: targets.depths.clone(),
            normals: targets.normals().clone(),
            tiles: tiles.clone(),
            new_dispatches: dispatches.clone(),
        };
        let light = |index| LightBindings {
            depths: targets.depths.clone(),
            normals: targets.normals().clone(),
            tiles: tiles.clone(),
            dispatches: dispatches.clone(),
            albedos: targets.albedos().clone(),
            history: targets.last_history(index).clone(),
            new_lit: targets.lit.clone(),
            shadow_maps: shadows.maps.clone(),
            nearer: shadows.sampler.clone(),
            sky: sky.sky.clone(),
            aerial: sky.aerial.clone(),
            daylight: sky.daylight.clone(),
            relief: land.relief.clone(),
            mountain_shadow: land.shadow.clone(),
            litter: vicinity.litter.clone(),
            skylight: vicinity.skylight.clone(),
        };
        Self {
            sort_group: BindGroup::new(gpu, sort),
            light_groups: [0, 1].map(|index| BindGroup::new(gpu, light(index))),
            dispatches,
        }
    }

    pub(super) fn dispatches(&self) -> &wgpu::Buffer {
        &self.dispatches
    }

    pub(super) fn sort_group(&self) -> &BindGroup<SortBindings> {
        &self.sort_group
    }

    pub(super) fn light_group(&self, index: u32) -> &BindGroup<LightBindings> {
        &self.light_groups[index as usize % 2]
    }
}
