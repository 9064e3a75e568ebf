//! The compute pass that chooses the plants for a view, picks their levels of detail and writes
//! the indirect draws. `plants/cull.wgsl` gives its source, cost and gaps.

use super::assets::PlantAssets;
use super::draw_lists::{ChoiceBindings, DrawLists, SortBindings};
use super::model_store::MeshTableBindings;
use super::population::Population;
use super::records::{BINS, CullingUniform, NONE, RINGS};
use super::shaders::{CULL, SORT};
use crate::render::frame::{Frame, FrameBindings, View};
use crate::render::gpu::{ComputePipeline, Counts, Gpu, Recorder, Shader};
use crate::render::occlusion::{Pyramid, PyramidBindings};
use crate::render::preset::detail_factor;
use crate::scene::Setting;
use bytemuck::Zeroable;

/// Which of the plants in a view are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    All,
    /// Those that nothing hid in the last frame.
    SeenBefore,
    /// After those are drawn: the others that the pyramid does not hide now.
    NewlySeen,
}

/// The plants that are ready to be chosen for a view.
#[derive(Clone, Copy)]
pub struct Prepared<'a> {
    view: &'a View,
    lists: &'a DrawLists,
    runs: u32,
}

type SortPipeline = ComputePipeline<(FrameBindings, SortBindings, MeshTableBindings)>;

pub struct CullingPass {
    /// For each [`Choice`].
    choose: [ComputePipeline<(FrameBindings, ChoiceBindings, PyramidBindings)>; 3],
    allot: SortPipeline,
    scatter: SortPipeline,
}

impl CullingPass {
    pub fn new(gpu: &Gpu) -> Self {
        let [cull, sort] = [&CULL, &SORT].map(|file| Shader::new(gpu, file));
        Self {
            choose: ["choose_all", "choose_seen_before", "choose_newly_seen"]
                .map(|entry_point| ComputePipeline::new(&cull, entry_point)),
            allot: SortPipeline::new(&sort, "allot"),
            scatter: SortPipeline::new(&sort, "scatter"),
        }
    }

    /// What was recorded for the last view must have been flushed.
    pub fn prepare<'a>(
        &self,
        frame: &Frame,
        view: &'a View,
        population: &Population,
        lists: &'a DrawLists,
    ) -> Prepared<'a> {
        let (camera, preset) = (&frame.scene.camera, frame.preset);
        let detail = detail_factor(frame.targets.size[1], camera.field_of_view);
        let size = match view.cascade() {
            None => frame.targets.shown_size,
            Some(_) => [preset.shadow_px; 2],
        };
        let culling = CullingUniform {
            sides: view.frustum().sides.map(Into::into),
            level_ends_m: preset.level_ends_m.map(|end| end * detail),
            forced: match &frame.scene.setting {
                Setting::Studio(studio) => studio.level,
                Setting::Outdoors(_) => NONE,
            },
            size: size.map(|side| side as f32),
            impostor_px: preset.impostor_px as f32,
            impostor_azimuths: preset.impostor_azimuths as f32,
            ..CullingUniform::zeroed()
        };
        let runs = population.runs_in(view, camera.at, lists.largest_m());
        Prepared {
            view,
            lists,
            runs: lists.set_view(frame.gpu, culling, &runs),
        }
    }

    /// The profiler's counts are of the last view that is chosen for.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        Prepared { view, lists, runs }: Prepared,
        choice: Choice,
        pyramid: &Pyramid,
        assets: &PlantAssets,
    ) {
        /// Most plants are culled, and `scatter` loops over the rest.
        const RUNS_PER_SCATTER: u32 = 3;

        let kept_bytes = match choice {
            Choice::All | Choice::SeenBefore => 0,
            Choice::NewlySeen => size_of::<Counts>(),
        };
        recorder.clear(lists.counters(), kept_bytes);
        let pass = &mut recorder.compute_pass("cull");
        let groups = (frame.group_in(view), &lists.choice_group, &pyramid.group);
        self.choose[choice as usize].dispatch(pass, groups, [runs, 1, 1]);
        let groups = (
            frame.group_in(view),
            &lists.sort_group,
            assets.meshes().table_group(),
        );
        self.allot.dispatch(pass, groups, [BINS / RINGS, 1, 1]);
        self.scatter
            .dispatch(pass, groups, [runs.div_ceil(RUNS_PER_SCATTER), 1, 1]);
    }
}
