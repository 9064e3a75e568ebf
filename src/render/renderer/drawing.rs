//! One frame: what it uploads, and when, around the passes that it runs.

use super::{FRAME_BUDGET, Renderer, scaled};
use crate::render::frame::{Frame, FrameBuffers, FrameUniform, Moment, Targets, View, Views};
use crate::render::gpu::{Recorder, UploadBudget};
use crate::render::plants::ShapeRecord;
use crate::render::viewport::Viewport;
use crate::scene::Scene;
use wgpu::TextureView;

impl Renderer {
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
        // In play, the GPU starts at once on the ground and the plants that the last frame left it,
        // and the next frame's are uploaded while it draws.
        let is_in_play = scene.outdoors().is_some()
            && viewport.history.is_moving_on_to(scene)
            && viewport.supplied_at == self.assets.now();
        if !is_in_play {
            self.upload(&mut recorder, viewport, scene, FRAME_BUDGET);
        }
        if viewport.has_changed || !viewport.history.has_settled_on(scene) {
            self.render(&mut recorder, viewport, scene, is_in_play);
            self.has_worked = true;
        }
        let frame = viewport.buffers.main_group();
        self.passes
            .present(&mut recorder, scene, frame, &viewport.screen, target);
        if is_in_play {
            recorder.flush();
            self.upload_pools(
                &mut recorder,
                viewport,
                scene,
                &mut UploadBudget::new(FRAME_BUDGET),
            );
            // The next frame's shadows are drawn with these.
            let data = &mut viewport.data;
            data.draw_lists
                .set_shapes(&self.gpu, data.supplied_shapes.clone());
        }
        recorder.submit_frame(&mut viewport.profiler, viewport.data.draw_lists.counters());
    }

    pub(super) fn fit(&self, viewport: &mut Viewport, target: &TextureView, scale: f32) {
        let whole = [target.texture().width(), target.texture().height()];
        let size = scaled(whole, scale);
        viewport.resize(&self.gpu, size, if self.upscales { whole } else { size });
    }

    /// Returns the share of what the scene needs that is there.
    pub(super) fn upload(
        &mut self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        bytes: usize,
    ) -> f32 {
        let budget = &mut UploadBudget::new(bytes);
        self.upload_pools(recorder, viewport, scene, budget);
        self.follow_near(viewport, scene, budget);
        budget.progress()
    }

    /// The ground, the stands, and what their plants are drawn with.
    fn upload_pools(
        &mut self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        budget: &mut UploadBudget,
    ) {
        let gpu = &self.gpu;
        let data = &mut viewport.data;
        let frame = viewport.buffers.main_group();
        self.passes
            .upload_ground(recorder, scene, frame, data, budget);
        data.population.follow(gpu, scene, budget);
        self.assets.next_frame();
        viewport.supplied_at = self.assets.now();
        self.assets.receive(gpu, budget);
        let picture = (scene, viewport.targets.size);
        data.supplied_shapes = self.assets.shape_table(gpu, picture, &self.preset, budget);
        viewport.has_changed |= budget.has_spent();
        self.has_worked |= budget.progress() < 1.0;
    }

    /// What cannot be a frame late: the nearest level of the plants, objects and animals.
    fn follow_near(&mut self, viewport: &mut Viewport, scene: &Scene, budget: &mut UploadBudget) {
        let gpu = &self.gpu;
        let data = &mut viewport.data;
        let picture = (scene, viewport.targets.size);
        let mut shapes = data.supplied_shapes.clone();
        shapes.resize(scene.shapes.len().max(shapes.len()), ShapeRecord::absent());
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
        viewport.has_changed |= data.figures.follow(gpu, &scene.animals) || scene.has_motion();
        self.has_worked |= budget.progress() < 1.0;
    }

    /// Writes the frame's uniforms, for all that is submitted next.
    fn write_uniforms(
        &self,
        viewport: &Viewport,
        scene: &Scene,
        moment: &Moment,
        views: &mut Views,
    ) {
        let shadows = viewport.cascades.seen_from(scene.camera.at);
        let mut uniform =
            FrameUniform::new(scene, &self.preset, &viewport.targets, moment, shadows);
        if let Some(window) = viewport.data.vicinity.window_for(scene) {
            uniform.vicinity = window.seen_from(scene.camera.at);
            uniform.vicinity_reach_m = window.reach_m();
        }
        viewport.buffers.write_frame(&self.gpu, uniform);
        viewport.write_views(&self.gpu, scene, views);
    }

    /// Moves the viewport on by a frame, and makes its picture.
    fn render(
        &mut self,
        recorder: &mut Recorder,
        viewport: &mut Viewport,
        scene: &Scene,
        is_in_play: bool,
    ) {
        let has_changed = std::mem::take(&mut viewport.has_changed);
        let moment = viewport
            .history
            .advance(scene, &viewport.targets, has_changed);
        let mut views = Views {
            main: View::main(moment.clip_from_world),
            shadows: viewport
                .cascades
                .renew(scene, &self.preset, moment.shadow_work, moment.index),
        };
        self.write_uniforms(viewport, scene, &moment, &mut views);
        let frame = self.frame(scene, &moment, &views, &viewport.buffers, &viewport.targets);
        self.passes.record_plant_shadows(
            recorder,
            &frame,
            &self.assets,
            &viewport.data,
            &viewport.screen,
        );
        if is_in_play {
            self.follow_near(viewport, scene, &mut UploadBudget::new(0));
            viewport.has_changed = false;
            viewport.write_views(&self.gpu, scene, &mut views);
        }
        let frame = self.frame(scene, &moment, &views, &viewport.buffers, &viewport.targets);
        self.passes.record(
            recorder,
            &frame,
            &self.assets,
            &mut viewport.data,
            &mut viewport.screen,
        );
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
