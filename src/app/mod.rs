//! The state machine of screens, and the window that it runs in.

pub mod clock;
pub mod desktop;
pub mod governor;
pub mod input;
mod navigation;
mod screen;
pub mod window;

use crate::quality::Quality;
use crate::render::Overlay;
use crate::render::gpu::Failure;
use crate::ui::sheet::FocusRing;

use crate::intents::Intents;
use crate::screens::Next;
use crate::services::Services;
use crate::store::settings::Settings;
use crate::ui::theme;
use navigation::{Outcome, navigate};
pub use screen::Screen;

/// Screens of paper need no more frames a second than this.
const MENU_FRAME_CAP: f64 = 60.0;
/// After this many frames in which nothing has happened, the game idles.
const QUIET_FRAMES: u32 = 4;

/// The whole game, with or without a window.
pub struct App {
    pub services: Services,
    screen: Screen,
    /// The screens that are waiting to be come back to, the nearest last.
    below: Vec<Screen>,
    pub context: egui::Context,
    overlay: Overlay,
    focus: FocusRing,
    quiet_frames: u32,
    /// What the interface showed in the last frame.
    shapes: Vec<egui::epaint::ClippedShape>,
}

impl App {
    pub fn new(services: Services, screen: impl Into<Screen>) -> Self {
        Self {
            services,
            screen: screen.into(),
            below: Vec::new(),
            context: theme::context(),
            overlay: Overlay::default(),
            focus: FocusRing::default(),
            quiet_frames: 0,
            shapes: Vec::new(),
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Advances by `dt` seconds and lays the interface out. Returns nothing when the game is over.
    pub fn update(
        &mut self,
        input: egui::RawInput,
        intents: &Intents,
        dt: f64,
    ) -> Option<egui::PlatformOutput> {
        let is_stirred = std::mem::take(&mut self.services.renderer.has_worked)
            || self.context.requested_repaint_last_pass();
        let is_quiet = !is_stirred
            && input.events.is_empty()
            && *intents == Intents::default()
            && !self.screen.is_running();
        self.quiet_frames = if is_quiet {
            self.quiet_frames.saturating_add(1)
        } else {
            0
        };
        self.services.notices.begin_frame();
        for file in &input.dropped_files {
            self.services.import(file.path().to_owned());
        }
        self.services.finish_imports();
        self.services.follow_settings(
            &self.context,
            intents,
            self.screen.smallest(),
            self.screen.is_heard(),
        );
        let mut next = None;
        // egui may lay a frame out twice, but time passes and keys are pressed only once.
        let mut output = self.context.run_ui(input, |ui| {
            let (intents, dt) = if next.is_none() {
                (*intents, dt)
            } else {
                (Intents::default(), 0.0)
            };
            if matches!(next, None | Some(Next::Stay)) {
                next = Some(self.screen.update(ui, &mut self.services, &intents, dt));
            }
            self.services.notices.show(ui);
            self.focus.show(ui);
        });
        self.services
            .keep_saving(self.context.input(|input| input.time));
        let is_streaming = self
            .services
            .open
            .as_ref()
            .is_some_and(|open| open.game.stream.progress() < 1.0)
            && self.screen.is_heard();
        if output.shapes != self.shapes
            || !output.textures_delta.is_empty()
            || self.services.renderer.has_worked
            || is_streaming
        {
            (self.shapes, self.quiet_frames) = (output.shapes.clone(), 0);
        }
        let for_platform = std::mem::take(&mut output.platform_output);
        self.overlay =
            self.services
                .interface
                .accept(&self.services.renderer.gpu, &self.context, output);
        let was_loading = matches!(self.screen, Screen::Loading(_));
        match navigate(
            &mut self.screen,
            &mut self.below,
            &mut self.services,
            next.unwrap_or(Next::Stay),
        ) {
            Outcome::Stayed => return Some(for_platform),
            Outcome::Ended => return None,
            Outcome::Moved => {}
        }
        if !self.screen.is_a_trial() {
            self.services.end_trial();
        }
        // Loading ends by itself, maybe before a notice has been read.
        if !was_loading {
            self.services.notices.leave_behind();
        }
        // The new screen lays itself out at once, so that no frame shows parts of both.
        let screen_rect = Some(self.context.viewport_rect());
        let input = egui::RawInput {
            screen_rect,
            viewports: self.context.input(|input| input.raw.viewports.clone()),
            ..Default::default()
        };
        self.update(input, &Intents::default(), 0.0)
    }

    /// For when the GPU or the display has failed: saves the world, and returns what to tell the player, now and at the
    /// next start.
    pub fn abandon(&mut self, error: &anyhow::Error) -> anyhow::Error {
        let services = &mut self.services;
        let saved = match (services.is_saving(), services.close_world()) {
            (false, _) => String::new(),
            (true, Ok(())) => " Your world was saved.".to_owned(),
            (true, Err(error)) => format!(" Also, {error:#}."),
        };
        // The same settings would most likely fail again.
        let is_short = matches!(error.downcast_ref(), Some(Failure::OutOfMemory));
        let quality = Quality::ALL[(services.settings.quality as usize).saturating_sub(1)];
        let lower = Settings {
            quality,
            view_distance: services.settings.view_distance.min(1.0),
            ..services.settings
        };
        let lowered = is_short && lower != services.settings && lower.save(&services.data).is_ok();
        let lowered = if lowered {
            format!(" The quality is now {}.", quality.name())
        } else {
            String::new()
        };
        let words = format!("{error:#}.{saved}{lowered}");
        crate::crash::leave_word(&services.data, &words);
        anyhow::anyhow!(words)
    }

    /// Whether the next frame would be like the last, unless the player or a worker does something.
    pub fn is_idle(&self) -> bool {
        self.quiet_frames >= QUIET_FRAMES
    }

    pub fn render(&mut self, target: &wgpu::TextureView) {
        let has_scene = self.screen.draw(&mut self.services, target);
        self.services.interface.draw(
            &self.services.renderer.gpu,
            &self.overlay,
            target,
            has_scene,
        );
    }
}
