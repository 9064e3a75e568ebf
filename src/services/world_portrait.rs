//! A settled picture of a world that is not the open one, made a little in each frame.

use crate::game::Game;
use crate::game::snapshot::Snapshot;
use crate::loader::OpenWorld;
use crate::render::Renderer;
use crate::task::Task;
use anyhow::Result;
use image::RgbaImage;

pub struct WorldPortrait {
    open: OpenWorld,
    canvas: wgpu::TextureView,
    frames_left: u32,
    fetching: Task<Result<RgbaImage>>,
}

impl WorldPortrait {
    /// From the snapshot's camera. Shrubs and saplings are drawn to at least `understorey_m`.
    pub fn new(
        snapshot: Snapshot,
        renderer: &Renderer,
        size_px: [u32; 2],
        understorey_m: f32,
    ) -> Self {
        let mut reach = renderer.reach();
        reach.understorey_m = reach.understorey_m.max(understorey_m);
        Self {
            open: OpenWorld {
                game: Game::new(snapshot, reach),
                viewport: renderer.world_viewport(),
            },
            canvas: renderer.canvas(size_px),
            frames_left: renderer.settling_frames(),
            fetching: Task::default(),
        }
    }

    /// Does one frame's share, and returns the picture once, when it is finished.
    pub fn work(&mut self, renderer: &mut Renderer) -> Option<Result<RgbaImage>> {
        if self.frames_left == 0 {
            return self.fetching.take();
        }
        let OpenWorld { game, viewport } = &mut self.open;
        game.follow();
        let is_supplied = renderer.supply_for(viewport, &game.scene(), &self.canvas);
        if is_supplied && game.stream.progress() >= 1.0 {
            self.open.draw(renderer, &self.canvas, 1.0);
            self.frames_left -= 1;
        }
        if self.frames_left == 0 {
            self.fetching
                .start_on_thread(renderer.gpu.start_fetching(&self.canvas));
        }
        None
    }
}
