//! Draws near plants as instanced meshes. `plants/meshes.wgsl` gives the source, cost and gaps.

use super::assets::PlantAssets;
use super::draw_lists::{DrawLists, DrawnBindings, MeshPart};
use super::mesh_pool::SkinBindings;
use super::shaders::{MESHES, VERTEX_LAYOUT};
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS, View};
use crate::render::gpu::{DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader};
use wgpu::{Face, RenderPass};

type Pipeline = RenderPipeline<(FrameBindings, DrawnBindings, SkinBindings)>;

pub struct MeshPass {
    wood: Pipeline,
    organs: Pipeline,
    wood_shadows: Pipeline,
    organ_shadows: Pipeline,
    /// For both parts, where the nearest level casts the shadows of its own zone.
    zoned_shadows: Pipeline,
}

impl MeshPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &MESHES);
        let pipeline = |vertex, fragment, targets, cull_mode| {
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
            wood: pipeline(
                "wood_vertex",
                Some("wood_fragment"),
                &GBUFFER_FORMATS,
                solid,
            ),
            organs: pipeline(
                "organ_vertex",
                Some("organ_fragment"),
                &GBUFFER_FORMATS,
                None,
            ),
            wood_shadows: pipeline("shadow_vertex", None, &[], solid),
            zoned_shadows: pipeline("shadow_vertex", Some("zoned_shadow_fragment"), &[], None),
            organ_shadows: pipeline("shadow_vertex", Some("shadow_fragment"), &[], None),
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
        let (wood, organs) = match view.cascade() {
            None => (&self.wood, &self.organs),
            Some(_) if view.near_scale > 0.0 => (&self.zoned_shadows, &self.zoned_shadows),
            Some(_) => (&self.wood_shadows, &self.organ_shadows),
        };
        let pool = assets.meshes();
        let groups = (frame.group_in(view), lists.drawn_group(), pool.skin_group());
        pool.set_buffers(pass);
        wood.set(pass, groups);
        lists.draw_meshes(pass, view, MeshPart::Wood);
        organs.set(pass, groups);
        lists.draw_meshes(pass, view, MeshPart::Organs);
    }
}
