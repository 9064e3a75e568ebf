//! Keeps the impostors that have been baked, each in a layer of one of two evicting pools. Most
//! plants are small, and are impostors only once they are few pixels high, so theirs have half the
//! side. A pool that is full of what is in use grows.

use super::extents::BAKED_LEVEL;
use super::impostor_baker::ImpostorBaker;
use super::mesh_pool::MeshPool;
use super::pooled_model::{ModelKey, PooledModel};
use super::records::{Extents, MOST_IMPOSTORS, ShapeRecord};
use crate::render::compression::stored_format;
use crate::render::frame::{GBUFFER_FORMATS, SharedTextures};
use crate::render::gpu::{BindGroup, Gpu, LruSlots, TextureShape, bindings, report_full};
use crate::render::preset::Preset;
use crate::scene::Bounds;
use crate::scene::plants::Shape;
use wgpu::{TextureUsages, TextureView};

/// The layers that a pool grows by.
const MORE_LAYERS: u32 = 8;

bindings! {
    pub struct AtlasBindings in FRAGMENT {
        0 => impostor_colours: TextureArray,
        1 => impostor_normals: TextureArray,
        2 => small_colours: TextureArray,
        3 => small_normals: TextureArray,
    }
}

/// A model in one species' textures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImpostorKey(ModelKey, u64);

impl ImpostorKey {
    pub fn new(shape: &Shape) -> Self {
        Self(ModelKey::new(shape, 0), shape.painted().skin_hash)
    }
}

/// What is known of a baked model, which need not stay on the GPU itself.
#[derive(Clone, Copy)]
pub struct Baked {
    pub bounds: Bounds,
    pub extents: Extents,
    /// See [`ShapeRecord::coarse_season`].
    pub season: [u8; 3],
    /// The share of its leaves that it has.
    pub leaves: f32,
}

struct Pool {
    /// Colours, and normals.
    textures: [TextureView; 2],
    layers: LruSlots<ImpostorKey, Baked>,
}

impl Pool {
    fn new(gpu: &Gpu, preset: &Preset, view_px: u32, layers: u32) -> Self {
        let shape = TextureShape {
            layers,
            ..ImpostorBaker::shape_of(preset, view_px)
        };
        let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let texture = |format| {
            gpu.texture(
                "impostors",
                shape,
                stored_format(format, preset.compresses_impostors),
                usage,
            )
        };
        Self {
            textures: GBUFFER_FORMATS.map(texture),
            layers: LruSlots::new(layers),
        }
    }

    /// Returns whether it could.
    fn grow(&mut self, gpu: &Gpu) -> bool {
        let layers = self.textures[0].texture().depth_or_array_layers() + MORE_LAYERS;
        if layers > MOST_IMPOSTORS {
            return false;
        }
        self.layers.grow_to(layers);
        self.textures = self
            .textures
            .each_ref()
            .map(|old| gpu.with_more_layers("impostors", old, layers));
        true
    }
}

pub struct ImpostorAtlas {
    /// For large plants, and for small ones.
    pools: [Pool; 2],
    group: BindGroup<AtlasBindings>,
    baker: ImpostorBaker,
    small_m: f32,
}

impl ImpostorAtlas {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        let pools = [0, 1].map(|pool| {
            Pool::new(
                gpu,
                preset,
                preset.impostor_px >> pool,
                preset.impostors[pool],
            )
        });
        Self {
            group: group_of(gpu, &pools),
            pools,
            baker: ImpostorBaker::new(gpu, preset, shared),
            small_m: preset.small_impostor_m,
        }
    }

    pub fn group(&self) -> &BindGroup<AtlasBindings> {
        &self.group
    }

    /// The number of a baked impostor.
    pub fn number(&mut self, key: &ImpostorKey, now: u64) -> Option<(u32, Baked)> {
        (0..).zip(&mut self.pools).find_map(|(which, pool)| {
            let (layer, baked) = pool.layers.get(key, now)?;
            Some((which * MOST_IMPOSTORS + layer, *baked))
        })
    }

    /// Bakes `model` as `record` shows it, over any earlier bake. Returns whether there was room.
    pub fn bake(
        &mut self,
        gpu: &Gpu,
        meshes: &MeshPool,
        key: ImpostorKey,
        model: &PooledModel,
        record: ShapeRecord,
    ) -> bool {
        let baked = Baked {
            bounds: model.bounds,
            extents: model.extents,
            season: record.coarse_season(),
            leaves: record.baked_leaves,
        };
        let which = usize::from(model.bounds.height.max(2.0 * model.bounds.radius) <= self.small_m);
        let layer = loop {
            if let Some(layer) = self.pools[which].layers.insert(key, baked, meshes.now()) {
                break layer;
            }
            if !self.pools[which].grow(gpu) {
                report_full("impostors");
                return false;
            }
            self.group = group_of(gpu, &self.pools);
        };
        let (mesh, targets) = (model.meshes()[BAKED_LEVEL], &self.pools[which].textures);
        self.baker
            .bake(gpu, meshes, mesh, record.as_baked(), targets, layer);
        true
    }
}

fn group_of(gpu: &Gpu, [large, small]: &[Pool; 2]) -> BindGroup<AtlasBindings> {
    let [impostor_colours, impostor_normals] = large.textures.clone();
    let [small_colours, small_normals] = small.textures.clone();
    BindGroup::new(
        gpu,
        AtlasBindings {
            impostor_colours,
            impostor_normals,
            small_colours,
            small_normals,
        },
    )
}
