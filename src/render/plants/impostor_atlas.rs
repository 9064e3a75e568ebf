//! Bakes a model from a few sides and heights into one layer of an evicting pool. The views hold
//! colour, normals, occlusion and a leaf mask, so that they are lit and turn like the meshes.
//!
//! Source: our own form of multi-view billboards.
//! Cost: a bake draws the middle level once for each view, and then makes mips. At most two are
//! made in a frame of play.
//! Gaps: the views hold no depth, so a plant's own shade is only the baked occlusion.

use super::extents::BAKED_LEVEL;
use super::mesh_pool::{MeshPool, SkinBindings};
use super::pooled_model::{ModelKey, PooledModel};
use super::records::{ELEVATIONS, Extents, MeshRecord, ShapeRecord};
use super::shaders::{BAKE, HALVE, VERTEX_LAYOUT};
use crate::render::frame::{
    FrameBindings, FrameBuffers, GBUFFER_FORMATS, SCREEN_TRIANGLE, SharedTextures,
};
use crate::render::gpu::{
    Attachments, BindGroup, DEPTH_FORMAT, DepthTest, Gpu, Load, LruSlots, Raster, RenderPipeline,
    Shader, TextureShape, begin_raster_pass, bindings, layer_view, report_full,
};
use crate::render::preset::Preset;
use crate::scene::Bounds;
use crate::scene::plants::Shape;
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView};

/// As many as a texture may have within wgpu's default limits.
pub const LAYERS: u32 = 256;
/// The side of a view in the smallest mip.
const SMALLEST_VIEW_PX: u32 = 4;

bindings! {
    pub struct AtlasBindings in FRAGMENT {
        0 => impostor_colours: TextureArray,
        1 => impostor_normals: TextureArray,
    }
}

bindings! {
    struct BakeBindings in VERTEX {
        0 => shapes: Storage,
    }
}

bindings! {
    struct HalveBindings in FRAGMENT {
        0 => larger_colours: Texture,
        1 => larger_normals: Texture,
    }
}

type BakePipeline = RenderPipeline<(FrameBindings, BakeBindings, SkinBindings)>;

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

pub struct ImpostorAtlas {
    /// Colours, and normals.
    textures: [TextureView; 2],
    group: BindGroup<AtlasBindings>,
    layers: LruSlots<ImpostorKey, Baked>,
    views: u32,
    /// Twice the size of a layer, for smooth edges.
    scratch: [TextureView; 2],
    scratch_depth: TextureView,
    /// The one shape that is being baked.
    shape: wgpu::Buffer,
    shape_group: BindGroup<BakeBindings>,
    /// Only for its samplers.
    frame: FrameBuffers,
    wood: BakePipeline,
    organs: BakePipeline,
    halve: RenderPipeline<(FrameBindings, HalveBindings)>,
}

impl ImpostorAtlas {
    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        let cells = [preset.impostor_azimuths, ELEVATIONS as u32];
        let layers = TextureShape {
            size: cells.map(|cells| cells * preset.impostor_px),
            layers: LAYERS,
            mips: (preset.impostor_px / SMALLEST_VIEW_PX).ilog2() + 1,
        };
        let textures = GBUFFER_FORMATS.map(|format| {
            gpu.texture(
                "impostors",
                layers,
                format,
                TextureUsages::RENDER_ATTACHMENT,
            )
        });
        let [impostor_colours, impostor_normals] = textures.clone();
        let atlas = AtlasBindings {
            impostor_colours,
            impostor_normals,
        };
        let scratch_size = layers.size.map(|side| side * 2);
        let scratch = |format| gpu.render_target("impostor bake", scratch_size, format);
        let shapes = gpu.buffer_for::<ShapeRecord>("baked shape", 1, BufferUsages::STORAGE);

        let shader = Shader::new(gpu, &BAKE).with_override("AZIMUTHS", preset.impostor_azimuths);
        let baker = |vertex, fragment| {
            let raster = Raster {
                vertex,
                fragment: Some(fragment),
                vertex_layout: Some(&VERTEX_LAYOUT),
                targets: &GBUFFER_FORMATS,
                depth: DepthTest::Nearer,
                ..Raster::default()
            };
            BakePipeline::new(&shader, raster)
        };
        let halve = Raster {
            vertex: "vertex",
            fragment: Some("fragment"),
            targets: &GBUFFER_FORMATS,
            ..Raster::default()
        };
        Self {
            textures,
            group: BindGroup::new(gpu, atlas),
            layers: LruSlots::new(LAYERS),
            views: cells.iter().product(),
            scratch: GBUFFER_FORMATS.map(scratch),
            scratch_depth: scratch(DEPTH_FORMAT),
            shape: shapes.clone(),
            shape_group: BindGroup::new(gpu, BakeBindings { shapes }),
            frame: FrameBuffers::new(gpu, shared),
            wood: baker("bake_wood_vertex", "bake_wood_fragment"),
            organs: baker("bake_organ_vertex", "bake_organ_fragment"),
            halve: RenderPipeline::new(&Shader::new(gpu, &HALVE), halve),
        }
    }

    pub fn group(&self) -> &BindGroup<AtlasBindings> {
        &self.group
    }

    /// The layer of a baked impostor.
    pub fn layer(&mut self, key: &ImpostorKey, now: u64) -> Option<(u32, Baked)> {
        let (layer, baked) = self.layers.get(key, now)?;
        Some((layer, *baked))
    }

    /// Bakes `model` as `record` shows it, over any earlier bake. Returns whether there was room.
    pub fn bake(
        &mut self,
        gpu: &Gpu,
        pool: &MeshPool,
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
        let Some(layer) = self.layers.insert(key, baked, pool.now()) else {
            report_full("impostors");
            return false;
        };
        let record = record.as_baked();
        gpu.write(&self.shape, 0, &[record]);
        let mut encoder = gpu.encoder();
        self.draw_views(
            &mut encoder,
            pool,
            model.levels[BAKED_LEVEL],
            record.is_bare(),
        );
        self.halve_into(gpu, &mut encoder, layer);
        gpu.queue.submit([encoder.finish()]);
        true
    }

    fn draw_views(
        &self,
        encoder: &mut CommandEncoder,
        pool: &MeshPool,
        mesh: MeshRecord,
        is_bare: bool,
    ) {
        let attachments = Attachments {
            colours: &self.scratch,
            load: Load::Clear,
            depth: Some((&self.scratch_depth, Load::Clear)),
        };
        let pass = &mut begin_raster_pass(encoder, "impostor bake", attachments);
        let groups = (
            self.frame.main_group(),
            &self.shape_group,
            pool.skin_group(),
        );
        let base_vertex = mesh.base_vertex as i32;
        pool.set_buffers(pass);
        self.wood.set(pass, groups);
        let wood_end = if is_bare {
            mesh.organs_start
        } else {
            mesh.twigs_start
        };
        pass.draw_indexed(mesh.wood_start..wood_end, base_vertex, 0..self.views);
        self.organs.set(pass, groups);
        pass.draw_indexed(mesh.organs_start..mesh.end, base_vertex, 0..self.views);
    }

    /// Makes each mip of a layer from the one before, and the first from the scratch textures.
    fn halve_into(&self, gpu: &Gpu, encoder: &mut CommandEncoder, layer: u32) {
        let mut larger = self.scratch.clone();
        for mip in 0..self.textures[0].texture().mip_level_count() {
            let smaller = self
                .textures
                .each_ref()
                .map(|all| layer_view(all, layer, mip));
            let [larger_colours, larger_normals] = std::mem::replace(&mut larger, smaller.clone());
            let source = HalveBindings {
                larger_colours,
                larger_normals,
            };
            let attachments = Attachments {
                colours: &smaller,
                load: Load::Clear,
                depth: None,
            };
            let pass = &mut begin_raster_pass(encoder, "impostor mip", attachments);
            let source = BindGroup::new(gpu, source);
            self.halve.set(pass, (self.frame.main_group(), &source));
            pass.draw(SCREEN_TRIANGLE, 0..1);
        }
    }
}
