//! Draws the placements that have been picked.

use super::selection::{Material, NearPlants, PlacedBindings};
use crate::render::frame::{Frame, FrameBindings, GBUFFER_FORMATS, View};
use crate::render::gpu::{DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader};
use crate::render::plants::assets::PlantAssets;
use crate::render::plants::mesh_pool::SkinBindings;
use crate::render::plants::shaders::{NEAR, VERTEX_LAYOUT};
use crate::render::preset::Preset;
use wgpu::{Face, RenderPass};

type Pipeline = RenderPipeline<(FrameBindings, PlacedBindings, SkinBindings)>;

pub struct NearPass {
    wood: Pipeline,
    organs: Pipeline,
    shadows: Pipeline,
}

impl NearPass {
    pub fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let shader =
            Shader::new(gpu, &NEAR).with_override("SKIPPED_SHEET_MIPS", preset.skipped_sheet_mips);
        let pipeline = |vertex, fragment, targets, cull_mode| {
            let raster = Raster {
                vertex,
                fragment: Some(fragment),
                vertex_layout: Some(&VERTEX_LAYOUT),
                targets,
                depth: DepthTest::Nearer,
                cull_mode,
                ..Raster::default()
            };
            Pipeline::new(&shader, raster)
        };
        Self {
            wood: pipeline(
                "near_wood_vertex",
                "near_wood_fragment",
                &GBUFFER_FORMATS,
                Some(Face::Back),
            ),
            organs: pipeline(
                "near_organ_vertex",
                "near_organ_fragment",
                &GBUFFER_FORMATS,
                None,
            ),
            shadows: pipeline("near_shadow_vertex", "near_shadow_fragment", &[], None),
        }
    }

    /// As the first of the surfaces, it clears the depths.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        plants: &NearPlants,
        assets: &PlantAssets,
    ) {
        let draws = plants.draws().iter();
        recorder.count_triangles(
            draws
                .map(|draw| (draw.indices.len() / 3 * draw.instances.len()) as u32)
                .sum(),
        );
        let pass = &mut recorder.raster_pass("near plants", frame.targets.surfaces(Load::Clear));
        self.draw(pass, frame, &frame.views.main, plants, assets);
    }

    /// Into the G-buffer, or a shadow map that has a zone.
    pub fn draw(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        view: &View,
        plants: &NearPlants,
        assets: &PlantAssets,
    ) {
        if view.near_scale == 0.0 {
            return;
        }
        assets.near().set_buffers(pass);
        for draws in plants
            .draws()
            .chunk_by(|one, other| one.material == other.material)
        {
            let material = draws[0].material;
            let pipeline = match material {
                _ if view.cascade().is_some() => &self.shadows,
                Material::Organs => &self.organs,
                Material::FineBark | Material::Bark => &self.wood,
            };
            let skins = match material {
                Material::FineBark => assets.near().fine_group(),
                Material::Bark | Material::Organs => assets.meshes().skin_group(),
            };
            pipeline.set(pass, (frame.group_in(view), plants.group(), skins));
            for draw in draws {
                pass.draw_indexed(
                    draw.indices.clone(),
                    draw.base_vertex,
                    draw.instances.clone(),
                );
            }
        }
    }
}
