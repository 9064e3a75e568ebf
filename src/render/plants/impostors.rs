//! Draws far plants as one quad each. `plants/impostors.wgsl` gives the source, cost and gaps.

use super::assets::PlantAssets;
use super::draw_lists::{DrawLists, DrawnBindings};
use super::impostor_atlas::AtlasBindings;
use super::records::IMPOSTORS_PER_INSTANCE;
use super::shaders::IMPOSTORS;
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS, View};
use crate::render::gpu::{DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader};
use crate::render::preset::Preset;
use wgpu::{BufferUsages, RenderPass};

const QUAD_CORNERS: u16 = 4;
const QUAD_INDICES: [u16; 6] = [0, 1, 2, 1, 3, 2];

type Pipeline = RenderPipeline<(FrameBindings, DrawnBindings, AtlasBindings)>;

pub struct ImpostorPass {
    surfaces: Pipeline,
    shadows: Pipeline,
    /// The indices of one instance.
    quads: wgpu::Buffer,
}

impl ImpostorPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let shader = Shader::new(gpu, &IMPOSTORS)
            .with_override("AZIMUTHS", preset.impostor_azimuths)
            .with_override("IS_PREMULTIPLIED", (!preset.compresses_impostors).into());
        let pipeline = |fragment, targets| {
            let raster = Raster {
                vertex: "vertex",
                fragment: Some(fragment),
                targets,
                depth: DepthTest::Nearer,
                ..Raster::default()
            };
            Pipeline::new(&shader, raster)
        };
        let quads: Vec<u16> = (0..IMPOSTORS_PER_INSTANCE)
            .flat_map(|quad| QUAD_INDICES.map(|corner| quad * QUAD_CORNERS + corner))
            .collect();
        Self {
            surfaces: pipeline("fragment", &GBUFFER_FORMATS),
            shadows: pipeline("shadow_fragment", &[]),
            quads: gpu.buffer_of("impostor quads", &quads, BufferUsages::INDEX),
        }
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        lists: &DrawLists,
        assets: &PlantAssets,
    ) {
        let pass = &mut recorder.raster_pass("impostors", frame.targets.surfaces(Load::Keep));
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
        let pipeline = match view.cascade() {
            None => &self.surfaces,
            Some(_) => &self.shadows,
        };
        let groups = (
            frame.group_in(view),
            &lists.drawn_group,
            assets.impostors().group(),
        );
        pipeline.set(pass, groups);
        pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint16);
        lists.draw_impostors(pass);
    }
}
