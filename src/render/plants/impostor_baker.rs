//! Bakes a model from a few sides and heights. The views hold colour, normals, occlusion and a leaf
//! mask, so that they are lit and turn like the meshes.
//!
//! Source: our own form of multi-view billboards.
//! Cost: a bake draws the middle level once for each view, and then makes mips. At most two are
//! made in a frame of play.
//! Gaps: the views hold no depth, so a plant's own shade is only the baked occlusion.

use super::mesh_pool::{MeshPool, SkinBindings};
use super::records::{ELEVATIONS, MeshRecord, ShapeRecord};
use super::shaders::{BAKE, HALVE, VERTEX_LAYOUT};
use crate::render::compression::{Compressor, Texels, copy_into};
use crate::render::frame::{
    FrameBindings, FrameBuffers, GBUFFER_FORMATS, SCREEN_TRIANGLE, SharedTextures,
};
use crate::render::gpu::{
    Attachments, BindGroup, DEPTH_FORMAT, DepthTest, Gpu, Load, Raster, RenderPipeline, Shader,
    TextureShape, begin_raster_pass, bindings, layer_view,
};
use crate::render::preset::Preset;
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView};

/// The side of a view in the smallest mip.
const SMALLEST_VIEW_PX: u32 = 4;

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

pub struct ImpostorBaker {
    /// Colours and normals, with all their mips.
    baked: [TextureView; 2],
    compressors: Option<[Compressor; 2]>,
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

impl ImpostorBaker {
    /// Of one impostor whose views have this side. Azimuths run down it, since GPUs pad a
    /// texture's height to a power of two far more readily than its width.
    pub fn shape_of(preset: &Preset, view_px: u32) -> TextureShape {
        TextureShape {
            size: [ELEVATIONS as u32, preset.impostor_azimuths].map(|cells| cells * view_px),
            layers: 1,
            mips: (view_px / SMALLEST_VIEW_PX).ilog2() + 1,
        }
    }

    pub fn new(gpu: &Gpu, preset: &Preset, shared: &SharedTextures) -> Self {
        let shape = Self::shape_of(preset, preset.impostor_px);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let baked =
            GBUFFER_FORMATS.map(|format| gpu.texture("impostor bake", shape, format, usage));
        let compressor =
            |source| Compressor::new(gpu, shared, source, Texels::Premultiplied(&baked[0]));
        let scratch_size = shape.size.map(|side| side * 2);
        let scratch = |format| gpu.render_target("impostor bake", scratch_size, format);
        let shapes = gpu.buffer_for::<ShapeRecord>("baked shape", 1, BufferUsages::STORAGE);

        let shader = Shader::new(gpu, &BAKE)
            .with_override("AZIMUTHS", preset.impostor_azimuths)
            .with_override("SKIPPED_SHEET_MIPS", preset.skipped_sheet_mips);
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
            compressors: preset
                .compresses_impostors
                .then(|| baked.clone().map(compressor)),
            baked,
            views: preset.impostor_azimuths * ELEVATIONS as u32,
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

    /// Bakes a mesh as `record` shows it, into a layer of the textures for colours and normals.
    pub fn bake(
        &self,
        gpu: &Gpu,
        pool: &MeshPool,
        mesh: MeshRecord,
        record: ShapeRecord,
        targets: &[TextureView; 2],
        layer: u32,
    ) {
        gpu.write(&self.shape, 0, &[record]);
        let mut encoder = gpu.encoder();
        self.draw_views(&mut encoder, pool, mesh, record.is_bare());
        self.make_mips(gpu, &mut encoder);
        for (which, target) in targets.iter().enumerate() {
            match &self.compressors {
                Some(compressors) => compressors[which].record(&mut encoder, target, layer),
                None => copy_into(&mut encoder, &self.baked[which], target, layer),
            }
        }
        gpu.queue.submit([encoder.finish()]);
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

    /// Makes each mip from the one before, and the first from the scratch textures.
    fn make_mips(&self, gpu: &Gpu, encoder: &mut CommandEncoder) {
        let mut larger = self.scratch.clone();
        for mip in 0..self.baked[0].texture().mip_level_count() {
            let smaller = self.baked.each_ref().map(|all| layer_view(all, 0, mip));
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
