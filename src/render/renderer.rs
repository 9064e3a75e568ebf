//! The way in: uploads what a scene needs, and runs the passes over a viewport.

use super::frame::{
    Frame, FrameBuffers, FrameUniform, Moment, STILL_FRAMES, SharedTextures, Targets, View, Views,
};
use super::gpu::{Attachments, Gpu, Load, Recorder, UploadBudget, begin_raster_pass, joined};
use super::passes::Passes;
use super::plants::{Levels, Painter, PlantAssets, PooledModel, Wireframe};
use super::preset::Preset;
use super::viewport::Viewport;
use crate::quality::Quality;
use crate::scene::plants::Shape;
use crate::scene::{Reach, Scene};
use anyhow::Result;
use std::time::Duration;
use wgpu::{TextureFormat, TextureView};

/// The bytes that a frame of play may upload.
const FRAME_BUDGET: usize = 3 << 20;
/// The bytes that one lap of a loading screen may upload.
pub const LOADING_BUDGET: usize = 64 << 20;
/// Without a GPU, a still picture makes do with fewer frames.
const SOFTWARE_STILL_FRAMES: u32 = 9;
const WAIT_FOR_WORKERS: Duration = Duration::from_millis(1);

pub struct Renderer {
    pub gpu: Gpu,
    pub quality: Quality,
    /// Of the targets that it draws into.
    pub format: TextureFormat,
    /// Whether anything has been drawn anew or waited for, since this was last cleared.
    pub has_worked: bool,
    /// Whether a picture that is rendered smaller than its target gains that target's detail over
    /// time, or is only stretched. Without a GPU that would cost more than it saves.
    pub upscales: bool,
    preset: Preset,
    shared: SharedTextures,
    assets: PlantAssets,
    passes: Passes,
}

impl Renderer {
    pub fn new(gpu: &Gpu, quality: Quality, format: TextureFormat) -> Self {
        Self::with_preset(gpu, quality, Preset::of(quality).suited_to(gpu), format)
    }

    /// For a preset that is not quite the quality's own.
    pub fn with_preset(gpu: &Gpu, quality: Quality, preset: Preset, format: TextureFormat) -> Self {
        let (shared, assets, passes) = std::thread::scope(|scope| {
            let passes = scope.spawn(|| Passes::new(gpu, &preset, format));
            let shared = SharedTextures::new(gpu);
            let assets = PlantAssets::new(gpu, &preset, &shared);
            (shared, assets, joined(passes))
        });
        Self {
            gpu: gpu.clone(),
            quality,
            format,
            has_worked: false,
            upscales: !gpu.is_software(),
            preset,
            shared,
            assets,
            passes,
        }
    }

    /// Draws single trees to this many times the preset's distance. A viewport that is there
    /// already lacks the room.
    pub fn set_view_distance(&mut self, times: f32) {
        self.preset = Preset::of(self.quality).suited_to(&self.gpu).seeing(times);
    }

    pub fn reach(&self) -> Reach {
        self.preset.reach
    }

    /// A texture that this renderer can draw into and the interface can show.
    pub fn canvas(&self, size: [u32; 2]) -> TextureView {
        self.gpu.render_target("canvas", size, self.format)
    }

    /// For scenes that are outdoors.
    pub fn world_viewport(&self) -> Viewport {
        Viewport::new(&self.gpu, &self.preset, &self.shared, true)
    }

    /// For scenes in a studio.
    pub fn specimen_viewport(&self) -> Viewport {
        Viewport::new(&self.gpu, &self.preset, &self.shared, false)
    }

    pub fn wireframe(&self) -> Wireframe {
        Wireframe::new(&self.gpu, &self.shared, self.format)
    }

    /// Orders a shape's model and textures, and describes the model once both are there.
    pub fn grown(&mut self, shape: &Shape) -> Option<PooledModel> {
        self.assets.hurry_skin(shape);
        self.assets
            .receive(&self.gpu, &mut UploadBudget::new(FRAME_BUDGET));
        let grown = self
            .assets
            .first_model(shape, Levels::All)
            .map(|(model, _)| model);
        self.has_worked |= grown.is_none();
        grown
    }

    /// Uploads what has been painted ahead of need.
    pub fn take_painted(&mut self, painter: &Painter) {
        self.assets.next_frame();
        self.assets.take_painted(painter);
        self.assets
            .receive(&self.gpu, &mut UploadBudget::new(LOADING_BUDGET));
    }

    /// Like [`Self::grown`], but waits.
    pub fn grow(&mut self, shape: &Shape) -> PooledModel {
        loop {
            if let Some(model) = self.grown(shape) {
                return model;
            }
            self.assets.next_frame();
            std::thread::sleep(WAIT_FOR_WORKERS);
        }
    }

    /// Uploads about `bytes` of what the scene needs, and returns the share of it that is there.
    pub fn supply(&mut self, viewport: &mut Viewport, scene: &Scene, bytes: usize) -> f32 {
        let mut recorder = Recorder::new(&self.gpu, None);
        let progress = self.upload(&mut recorder, viewport, scene, bytes);
        recorder.submit();
        progress
    }

    /// The same for a world's first frame. Only the nearest plants must have their meshes: for a
    /// moment, impostors do for the others, and plain impostors for wild sports.
    pub fn supply_first_view(&mut self, viewport: &mut Viewport, scene: &Scene) -> f32 {
        const MESH_REACH_SHARE: f32 = 0.3;

        let first = Preset {
            level_ends_m: self.preset.level_ends_m.map(|end| end * MESH_REACH_SHARE),
            wild_sport_m: 0.0,
            ..self.preset
        };
        let usual = std::mem::replace(&mut self.preset, first);
        let progress = self.supply(viewport, scene, LOADING_BUDGET);
        self.preset = usual;
        progress
    }

    /// Uploads a frame's worth of what a picture in `target` needs, and returns whether it is all
    /// there. Unlike [`Self::supply`], it knows the picture's size, and so its finest detail.
    pub fn supply_for(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        target: &TextureView,
    ) -> bool {
        self.fit(viewport, target, 1.0);
        self.supply(viewport, scene, FRAME_BUDGET) == 1.0
    }

    /// Waits until all that the scene needs is on the GPU.
    pub fn wait_for_supplies(&mut self, viewport: &mut Viewport, scene: &Scene) -> Result<()> {
        while self.supply(viewport, scene, LOADING_BUDGET) < 1.0 {
            self.gpu.finish()?;
            std::thread::sleep(WAIT_FOR_WORKERS);
        }
        Ok(())
    }

    /// The same, and the next frame starts afresh.
    pub fn supply_all(&mut self, viewport: &mut Viewport, scene: &Scene) -> Result<()> {
        self.wait_for_supplies(viewport, scene)?;
        viewport.cut();
        Ok(())
    }

    /// Draws one frame. The scene is rendered at `scale` times the target's size.
    pub fn draw(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        target: &TextureView,
        scale: f32,
    ) {
        self.fit(viewport, target, scale);
        let mut recorder = Recorder::new(&self.gpu, viewport.profiler.begin_frame());
        // In play, plants cast their shadows as the last frame uploaded them.
        let is_in_play = scene.outdoors().is_some()
            && viewport.history.is_moving_on_to(scene)
            && viewport.supplied_at == self.assets.now();
        if !is_in_play {
            self.upload(&mut recorder, viewport, scene, FRAME_BUDGET);
        }
        if viewport.has_changed || !viewport.history.has_settled_on(scene) {
            let (moment, mut views) = self.advance(viewport, scene);
            self.begin_picture(&mut recorder, viewport, scene, &moment, &mut views);
            if is_in_play {
                self.upload(&mut recorder, viewport, scene, FRAME_BUDGET);
                viewport.has_changed = false;
            }
            self.finish_picture(&mut recorder, viewport, scene, &moment, &mut views);
            self.has_worked = true;
        }
        let frame = viewport.buffers.main_group();
        self.passes
            .present(&mut recorder, scene, frame, &viewport.screen, target);
        recorder.submit_frame(&mut viewport.profiler, viewport.data.draw_lists.counters());
    }

    /// How many frames make a still picture.
    pub fn settling_frames(&self) -> u32 {
        if self.gpu.is_software() {
            SOFTWARE_STILL_FRAMES
        } else {
            STILL_FRAMES
        }
    }

    /// Draws the whole scene until the picture is smooth.
    pub fn draw_settled(
        &mut self,
        viewport: &mut Viewport,
        scene: &Scene,
        target: &TextureView,
    ) -> Result<()> {
        // What is needed depends on the size of the picture.
        self.fit(viewport, target, 1.0);
        self.supply_all(viewport, scene)?;
        for _ in 0..self.settling_frames() {
            self.draw(viewport, scene, target, 1.0);
            self.gpu.finish()?;
        }
        Ok(())
    }

    /// The last frame again, at another size, unless there has been none.
    pub fn copy_of(&self, viewport: &Viewport, size: [u32; 2]) -> Option<TextureView> {
        if viewport.history.is_empty() {
            return None;
        }
        let canvas = self.canvas(size);
        self.show_again(viewport, &canvas);
        Some(canvas)
    }

    /// Puts the last frame on a target of any size.
    pub fn show_again(&self, viewport: &Viewport, target: &TextureView) {
        let mut encoder = self.gpu.encoder();
        let attachments = Attachments::colour(target, Load::Clear);
        self.passes.display().draw(
            &mut begin_raster_pass(&mut encoder, "copy", attachments),
            viewport.buffers.main_group(),
            &viewport.screen.picture,
        );
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn fit(&self, viewport: &mut Viewport, target: &TextureView, scale: f32) {
        let whole = [target.texture().width(), target.texture().height()];
        let size = scaled(whole, scale);
        viewport.resize(&self.gpu, size, if self.upscales { whole } else { size });
    }

    /// Returns the share of what the scene needs that is there.
    fn upload(
        &mut self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        bytes: usize,
    ) -> f32 {
        let gpu = &self.gpu;
        let data = &mut viewport.data;
        let budget = &mut UploadBudget::new(bytes);
        let frame = viewport.buffers.main_group();
        self.passes
            .upload_ground(recorder, scene, frame, data, budget);
        data.population.follow(gpu, scene, budget);
        self.assets.next_frame();
        viewport.supplied_at = self.assets.now();
        self.assets.receive(gpu, budget);
        let picture = (scene, viewport.targets.size);
        let mut shapes = self.assets.shape_table(gpu, picture, &self.preset, budget);
        data.near_plants.follow(
            gpu,
            picture,
            &self.preset,
            &mut self.assets,
            &mut shapes,
            budget,
        );
        viewport.has_changed |= data.draw_lists.set_shapes(gpu, shapes);
        data.near_plants.bind(gpu, data.draw_lists.shapes_buffer());
        viewport.has_changed |= data.props.follow(gpu, scene);
        viewport.has_changed |= data.figures.follow(gpu, &scene.animals);
        viewport.has_changed |= budget.has_spent() || scene.has_motion();
        self.has_worked |= budget.progress() < 1.0;
        budget.progress()
    }

    /// Moves the viewport on by a frame.
    fn advance(&self, viewport: &mut Viewport, scene: &Scene) -> (Moment, Views) {
        let has_changed = std::mem::take(&mut viewport.has_changed);
        let moment = viewport
            .history
            .advance(scene, &viewport.targets, has_changed);
        let views = Views {
            main: View::main(moment.clip_from_world),
            shadows: viewport
                .cascades
                .renew(scene, &self.preset, moment.shadow_work, moment.index),
        };
        (moment, views)
    }

    fn begin_picture(
        &self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        moment: &Moment,
        views: &mut Views,
    ) {
        viewport.write_uniforms(
            &self.gpu,
            scene,
            self.uniform(viewport, scene, moment),
            views,
        );
        let frame = self.frame(scene, moment, views, &viewport.buffers, &viewport.targets);
        self.passes.record_plant_shadows(
            recorder,
            &frame,
            &self.assets,
            &viewport.data,
            &viewport.screen,
        );
    }

    fn finish_picture(
        &self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        moment: &Moment,
        views: &mut Views,
    ) {
        let mut uniform = self.uniform(viewport, scene, moment);
        let data = &mut viewport.data;
        let records = data.draw_lists.shapes();
        if let Some(window) = data
            .vicinity
            .follow(&self.gpu, scene, records, moment.index)
        {
            uniform.vicinity = window.seen_from(scene.camera.at);
            uniform.vicinity_reach_m = window.reach_m();
        }
        viewport.write_uniforms(&self.gpu, scene, uniform, views);
        let frame = self.frame(scene, moment, views, &viewport.buffers, &viewport.targets);
        self.passes.record(
            recorder,
            &frame,
            &self.assets,
            &mut viewport.data,
            &mut viewport.screen,
        );
    }

    /// With no vicinity.
    fn uniform(&self, viewport: &Viewport, scene: &Scene, moment: &Moment) -> FrameUniform {
        let shadows = viewport.cascades.seen_from(scene.camera.at);
        FrameUniform::new(scene, &self.preset, &viewport.targets, moment, shadows)
    }

    fn frame<'a>(
        &'a self,
        scene: &'a Scene,
        moment: &Moment,
        views: &'a Views,
        buffers: &'a FrameBuffers,
        targets: &'a Targets,
    ) -> Frame<'a> {
        Frame {
            gpu: &self.gpu,
            scene,
            preset: &self.preset,
            index: moment.index,
            views,
            buffers,
            targets,
        }
    }
}

/// The size at which a picture of `size` is rendered.
pub fn scaled(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}
