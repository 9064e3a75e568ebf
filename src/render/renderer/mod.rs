//! The way in: uploads what a scene needs, and runs the passes over a viewport.

mod drawing;

use super::frame::{STILL_FRAMES, SharedTextures};
use super::gpu::{Attachments, Gpu, Load, Recorder, UploadBudget, begin_raster_pass, joined};
use super::passes::Passes;
use super::plants::{Painter, PlantAssets, PooledModel, Wireframe};
use super::preset::Preset;
use super::viewport::Viewport;
use crate::botany::mesh::FINEST_LEVEL;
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
            .first_model(shape, FINEST_LEVEL)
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
}

/// The size at which a picture of `size` is rendered.
pub fn scaled(size: [u32; 2], scale: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}
