//! Draws near plants as instanced meshes. `plants/meshes.wgsl` gives the source, cost and gaps.

use super::assets::PlantAssets;
use super::draw_lists::{DrawLists, DrawnBindings, MeshPart};
use super::mesh_pool::SkinBindings;
use super::shaders::{MESHES, VERTEX_LAYOUT};
use crate::botany::mesh::LEVELS;
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS, View};
use crate::render::gpu::{
    DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader, in_parallel,
};
use crate::render::preset::Preset;
use wgpu::{Face, RenderPass};

type Pipeline = RenderPipeline<(FrameBindings, DrawnBindings, SkinBindings)>;

pub struct MeshPass {
    wood: [Pipeline; LEVELS],
    /// For the first level, and for the others.
    organs: [Pipeline; 2],
    wood_shadows: Pipeline,
    organ_shadows: Pipeline,
    /// For both parts, where the nearest level casts the shadows of its own zone.
    zoned_shadows: Pipeline,
}

impl MeshPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let shader = Shader::new(gpu, &MESHES)
            .with_override("SKIPPED_SHEET_MIPS", preset.skipped_sheet_mips);
        let pipeline = |level: usize, vertex, fragment, targets, cull_mode| {
            let shader = shader
                .clone()
                .with_override("HAS_ZONE", (level == 0).into())
                .with_override("HAS_RELIEF", (level < LEVELS - 1).into());
            let raster = Raster {
                vertex,
                fragment,
                vertex_layout: Some(&VERTEX_LAYOUT),
                targets,
                depth: DepthTest::Nearer,
                cull_mode,
                ..Raster::default()
            };
            Pipeline::new(&shader, raster)
        };
        let solid = Some(Face::Back);
        Self {
            wood: in_parallel(std::array::from_fn(|level| level), |level| {
                pipeline(
                    level,
                    "wood_vertex",
                    Some("wood_fragment"),
                    &GBUFFER_FORMATS,
                    solid,
                )
            }),
            organs: in_parallel([0, 1], |level| {
                pipeline(
                    level,
                    "organ_vertex",
                    Some("organ_fragment"),
                    &GBUFFER_FORMATS,
                    None,
                )
            }),
            wood_shadows: pipeline(0, "shadow_vertex", None, &[], solid),
            zoned_shadows: pipeline(0, "shadow_vertex", Some("zoned_shadow_fragment"), &[], None),
            organ_shadows: pipeline(0, "shadow_vertex", Some("shadow_fragment"), &[], None),
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        lists: &DrawLists,
        assets: &PlantAssets,
    ) {
        let pass = &mut recorder.raster_pass("plant meshes", frame.targets.surfaces(Load::Keep));
        self.draw(pass, frame, &frame.views.main, lists, assets);
    }

    /// Into the G-buffer or a shadow map.
    pub fn draw(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        view: &View,
        lists: &DrawLists,
        assets: &PlantAssets,
    ) {
        let pool = assets.meshes();
        let groups = (frame.group_in(view), &lists.drawn_group, pool.skin_group());
        pool.set_buffers(pass);
        // Outdoors, a shadow map has no level finer than `level_in_view` in `plants/cull.wgsl`
        // gives it.
        let finest = match frame.scene.outdoors() {
            Some(_) => (view.index as usize).min(LEVELS - 1),
            None => 0,
        };
        for level in finest..LEVELS {
            let (wood, organs) = match view.cascade() {
                None => (&self.wood[level], &self.organs[level.min(1)]),
                Some(_) if view.near_scale > 0.0 => (&self.zoned_shadows, &self.zoned_shadows),
                Some(_) => (&self.wood_shadows, &self.organ_shadows),
            };
            // Bark is dearer than leaves, so they hide what they can of it first.
            organs.set(pass, groups);
            lists.draw_meshes(pass, level, MeshPart::Organs);
            wood.set(pass, groups);
            lists.draw_meshes(pass, level, MeshPart::Wood);
        }
    }
}
