//! The compute pass that culls every plant against every view, picks its level of detail and
//! writes the indirect draws. `plants/cull.wgsl` gives its source, cost and gaps.

use super::assets::PlantAssets;
use super::draw_lists::{CullBindings, DrawLists};
use super::mesh_pool::MeshTableBindings;
use super::population::Population;
use super::records::{CullingUniform, MESH_BINS, NONE};
use super::shaders::{BIN_GROUP_SIZE, CULL, PLANT_GROUP_SIZE};
use crate::render::frame::{Frame, FrameBindings, VIEWS};
use crate::render::gpu::{ComputePipeline, Gpu, Recorder, Shader};
use crate::render::preset::detail_factor;
use crate::scene::Setting;
use bytemuck::Zeroable;

type Pipeline = ComputePipeline<(FrameBindings, CullBindings, MeshTableBindings)>;

pub struct CullingPass {
    select: Pipeline,
    allot: Pipeline,
    scatter: Pipeline,
}

impl CullingPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &CULL);
        Self {
            select: Pipeline::new(&shader, "select_plants"),
            allot: Pipeline::new(&shader, "allot"),
            scatter: Pipeline::new(&shader, "scatter"),
        }
    }

    pub fn prepare(&self, frame: &Frame, population: &Population, lists: &DrawLists) {
        let detail = detail_factor(frame.targets.size[1], frame.scene.camera.field_of_view);
        let mut culling = CullingUniform {
            level_ends_m: frame.preset.level_ends_m.map(|end| end * detail),
            plants: population.end(),
            forced: match &frame.scene.setting {
                Setting::Studio(studio) => studio.level,
                Setting::Outdoors(_) => NONE,
            },
            capacity: population.capacity() as u32,
            ..CullingUniform::zeroed()
        };
        for view in frame.views.iter() {
            culling.planes[view.index as usize] = view.sides().map(Into::into);
            culling.views |= 1 << view.index;
        }
        lists.set_culling(frame.gpu, culling);
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        population: &Population,
        lists: &DrawLists,
        assets: &PlantAssets,
    ) {
        /// Most plants are culled, and `scatter` loops over the rest.
        const PLANTS_PER_SCATTER: u32 = 2;

        let over_plants = population.end().div_ceil(PLANT_GROUP_SIZE);
        // One more invocation allots the impostors.
        let over_bins = (MESH_BINS + 1).div_ceil(BIN_GROUP_SIZE);
        let over_chosen = over_plants.div_ceil(PLANTS_PER_SCATTER);
        let groups = (
            frame.group(),
            lists.cull_group(),
            assets.meshes().table_group(),
        );
        lists.clear(recorder);
        let pass = &mut recorder.compute_pass("cull");
        self.select.dispatch(pass, groups, [over_plants, 1, 1]);
        self.allot
            .dispatch(pass, groups, [over_bins, VIEWS as u32, 1]);
        self.scatter.dispatch(pass, groups, [over_chosen, 1, 1]);
    }
}
