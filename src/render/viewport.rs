//! All that belongs to one running picture. The world, the editor's plant and the thumbnails each
//! have a viewport of their own.

use super::animals::Figures;
use super::frame::{FrameBuffers, History, SharedTextures, Targets, Views};
use super::gpu::{BindGroup, Gpu, Profiler};
use super::ground::Terrain;
use super::lighting::LightingInputs;
use super::motes::MoteBindings;
use super::occlusion::Pyramid;
use super::plants::{DrawLists, NearPlants, Population, ShapeRecord};
use super::post::{AntiAliasingInputs, DevelopInputs, Glare, MotionVectors, PictureBindings};
use super::preset::Preset;
use super::props::Props;
use super::shadows::{Cascades, ShadowMaps};
use super::sky::{LandShadow, MeterBindings, SkyTables};
use super::vicinity::Vicinity;
use crate::scene::Scene;

/// A few plants in every view, between two levels.
const STUDIO_PLANTS: usize = 64;

pub struct Viewport {
    pub profiler: Profiler,
    pub(super) history: History,
    pub(super) cascades: Cascades,
    /// Whether anything on the GPU has changed since the last frame.
    pub(super) has_changed: bool,
    /// The frame of the plants' assets in which it was last supplied.
    pub(super) supplied_at: u64,
    pub(super) buffers: FrameBuffers,
    pub(super) data: SceneData,
    pub(super) targets: Targets,
    pub(super) screen: ScreenData,
}

/// What the features keep for as long as the viewport lasts.
pub(super) struct SceneData {
    pub population: Population,
    /// The scene's shapes, before any is given its nearest level.
    pub supplied_shapes: Vec<ShapeRecord>,
    pub draw_lists: DrawLists,
    pub near_plants: NearPlants,
    pub props: Props,
    pub figures: Figures,
    /// A studio has none.
    pub terrain: Option<Terrain>,
    pub vicinity: Vicinity,
    pub shadow_maps: ShadowMaps,
    pub sky: SkyTables,
    pub land_shadow: LandShadow,
}

/// What they bind to the [`Targets`], and make again when the size changes.
pub(super) struct ScreenData {
    pub pyramid: Pyramid,
    pub motion: MotionVectors,
    pub meter: BindGroup<MeterBindings>,
    pub lighting: LightingInputs,
    pub anti_aliasing: AntiAliasingInputs,
    pub glare: Glare,
    pub develop: DevelopInputs,
    pub picture: BindGroup<PictureBindings>,
    pub motes: BindGroup<MoteBindings>,
}

impl SceneData {
    fn new(gpu: &Gpu, preset: &Preset, is_outdoors: bool) -> Self {
        let plants = if is_outdoors {
            preset.plants
        } else {
            STUDIO_PLANTS
        };
        let population = Population::new(gpu, plants);
        let vicinity = Vicinity::new(gpu, preset, is_outdoors);
        let draw_lists = DrawLists::new(gpu, &population);
        Self {
            near_plants: NearPlants::new(gpu, draw_lists.shapes_buffer()),
            draw_lists,
            supplied_shapes: Vec::new(),
            population,
            props: Props::new(gpu),
            figures: Figures::new(gpu),
            terrain: is_outdoors.then(|| Terrain::new(gpu, preset, &vicinity)),
            vicinity,
            shadow_maps: ShadowMaps::new(gpu, preset, is_outdoors),
            sky: SkyTables::new(gpu),
            land_shadow: LandShadow::new(gpu, is_outdoors),
        }
    }
}

impl ScreenData {
    fn new(gpu: &Gpu, targets: &Targets, data: &SceneData) -> Self {
        let glare = Glare::new(gpu, targets);
        Self {
            pyramid: Pyramid::new(gpu, targets),
            motion: MotionVectors::new(gpu, targets),
            meter: MeterBindings::group(gpu, &data.sky, targets),
            lighting: LightingInputs::new(
                gpu,
                targets,
                &data.shadow_maps,
                &data.sky,
                &data.land_shadow,
                &data.vicinity,
            ),
            anti_aliasing: AntiAliasingInputs::new(gpu, targets),
            develop: DevelopInputs::new(gpu, targets, &glare),
            glare,
            picture: PictureBindings::group(gpu, targets),
            motes: MoteBindings::group(gpu, &data.sky, targets),
        }
    }
}

impl Viewport {
    pub(super) fn new(
        gpu: &Gpu,
        preset: &Preset,
        shared: &SharedTextures,
        is_outdoors: bool,
    ) -> Self {
        let data = SceneData::new(gpu, preset, is_outdoors);
        let targets = Targets::new(gpu, [1, 1], [1, 1], None);
        Self {
            profiler: Profiler::new(gpu),
            history: History::default(),
            cascades: Cascades::default(),
            has_changed: true,
            supplied_at: 0,
            buffers: FrameBuffers::new(gpu, shared),
            screen: ScreenData::new(gpu, &targets, &data),
            data,
            targets,
        }
    }

    /// A change of the rendered size alone keeps the history.
    pub(super) fn resize(&mut self, gpu: &Gpu, size: [u32; 2], shown_size: [u32; 2]) {
        if self.targets.shown_size != shown_size {
            self.cut();
        } else if self.targets.size == size {
            return;
        }
        self.targets = Targets::new(gpu, size, shown_size, Some(&self.targets));
        self.screen = ScreenData::new(gpu, &self.targets, &self.data);
        self.has_changed = true;
    }

    /// For all that is submitted next. They first hear of the nearest level's zone.
    pub(super) fn write_views(&self, gpu: &Gpu, scene: &Scene, views: &mut Views) {
        for view in views.iter_mut() {
            self.data.near_plants.describe_to(view, scene);
            self.buffers.write_view(gpu, view);
        }
    }

    /// Forgets the frames so far, for a jump to another view.
    pub fn cut(&mut self) {
        self.history = History::default();
    }

    /// How many frames in a row have shown the same moment.
    pub fn still_frames(&self) -> u32 {
        self.history.still_frames()
    }

    /// The depths of the last frame. Where nothing was drawn, they are zero.
    pub fn depths(&self) -> &wgpu::TextureView {
        &self.targets.depths
    }
}
