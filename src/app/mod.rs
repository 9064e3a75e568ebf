//! The state machine of screens, and the window that it runs in.
//!
//! An [`App`] needs no window, so tests and `wildseed shot` drive the same one that players do.
//! [`desktop`] connects it to a [`window`].

pub mod clock;
pub mod desktop;
pub mod input;
mod navigation;
mod pointer;
pub mod resolution;
mod screen;
pub mod system;
pub mod window;

use crate::intents::Intents;
use crate::quality::Quality;
use crate::render::gpu::{Failure, Gpu};
use crate::render::{Overlay, Renderer};
use crate::screens::Next;
use crate::services::Services;
use crate::store::DataDir;
use crate::store::settings::Settings;
use crate::ui::keyboard::FocusRing;
use crate::ui::theme;
use navigation::{Outcome, navigate};
pub use screen::Screen;

/// After this many frames in which nothing has happened, the game idles.
const QUIET_FRAMES_TO_IDLE: u32 = 4;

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
    last_shapes: Vec<egui::epaint::ClippedShape>,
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
            last_shapes: Vec::new(),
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
        self.count_quiet_frame(&input, intents);
        self.update_services(&input, intents);
        let fit = |renderer: &Renderer| (renderer.quality, renderer.reach());
        let fit_before = fit(&self.services.renderer);
        let (next, mut output) = self.run_screen(input, intents, dt);
        if fit(&self.services.renderer) != fit_before {
            self.refit_screens();
        }
        let now_s = self.context.input(|input| input.time);
        self.services.keep_saving(now_s);
        if self.is_picture_changing(&output) {
            self.last_shapes = output.shapes.clone();
            self.quiet_frames = 0;
        }
        let for_platform = std::mem::take(&mut output.platform_output);
        let gpu = &self.services.renderer.gpu;
        self.overlay = self.services.interface.accept(gpu, &self.context, output);

        let was_loading = matches!(self.screen, Screen::Loading(_));
        match navigate(&mut self.screen, &mut self.below, &mut self.services, next) {
            Outcome::Stayed => Some(for_platform),
            Outcome::Ended => None,
            Outcome::Moved => self.enter_screen(was_loading),
        }
    }

    fn count_quiet_frame(&mut self, input: &egui::RawInput, intents: &Intents) {
        let was_busy = std::mem::take(&mut self.services.renderer.has_worked)
            || self.context.requested_repaint_last_pass();
        let is_quiet = !was_busy
            && input.events.is_empty()
            && *intents == Intents::default()
            && !self.screen.is_running();
        self.quiet_frames = if is_quiet {
            self.quiet_frames.saturating_add(1)
        } else {
            0
        };
    }

    /// What happens on every screen, before the screen has its turn.
    fn update_services(&mut self, input: &egui::RawInput, intents: &Intents) {
        self.services.notices.begin_frame();
        for file in &input.dropped_files {
            let is_taken = match &mut self.screen {
                Screen::PlantEditor(editor) => editor.take_dropped(file.path()),
                _ => false,
            };
            if !is_taken {
                self.services.import(file.path().to_owned());
            }
        }
        self.services.finish_imports();
        self.services.finish_land_export();
        self.services.follow_settings(
            &self.context,
            intents,
            self.screen.min_size(),
            self.screen.is_playing(),
        );
    }

    /// Returns where the screen wants to go next, and what it has laid out.
    fn run_screen(
        &mut self,
        input: egui::RawInput,
        intents: &Intents,
        dt: f64,
    ) -> (Next, egui::FullOutput) {
        let mut next = None;
        let output = self.context.run_ui(input, |ui| {
            // egui may lay a frame out twice, but time passes and keys are pressed only once.
            let services = &mut self.services;
            match next {
                None => next = Some(self.screen.update(ui, services, intents, dt)),
                Some(Next::Stay) => {
                    next = Some(self.screen.update(ui, services, &Intents::default(), 0.0));
                }
                Some(_) => {}
            }
            if self.screen.wants_cursor() {
                // It is a jump there, and must not also close a notice.
                ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Space));
            }
            self.services.notices.show(ui);
            self.focus.show(ui);
        });
        (next.unwrap_or(Next::Stay), output)
    }

    fn is_picture_changing(&self, output: &egui::FullOutput) -> bool {
        let open = self.services.open.as_ref();
        let is_streaming =
            open.is_some_and(|open| open.game.stream.progress() < 1.0) && self.screen.is_playing();
        output.shapes != self.last_shapes
            || !output.textures_delta.is_empty()
            || self.services.renderer.has_worked
            || is_streaming
    }

    /// Clears up after the last screen, and lays the new one out at once, so that no frame shows
    /// parts of both.
    fn enter_screen(&mut self, was_loading: bool) -> Option<egui::PlatformOutput> {
        if !self.screen.is_a_trial() {
            self.services.end_trial();
        }
        // Loading ends by itself, maybe before a notice has been read.
        if !was_loading {
            self.services.notices.leave_behind();
        }
        let input = egui::RawInput {
            screen_rect: Some(self.context.viewport_rect()),
            viewports: self.context.input(|input| input.raw.viewports.clone()),
            ..Default::default()
        };
        self.update(input, &Intents::default(), 0.0)
    }

    fn refit_screens(&mut self) {
        for screen in self.below.iter_mut().chain([&mut self.screen]) {
            screen.refit(&mut self.services);
        }
    }

    /// Goes on from where it was, on a GPU that takes the place of a lost one.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        self.services.move_to(gpu, format);
        self.refit_screens();
        self.services.interface.move_to(gpu, format);
        self.overlay = Overlay::default();
        self.quiet_frames = 0;
        self.services
            .tell("The GPU was lost for a moment, and is back.".to_owned());
    }

    /// Saves the world and the editor's draft, for when the game ends without asking.
    pub fn shut_down(&mut self) -> anyhow::Result<()> {
        for screen in self.below.iter_mut().chain([&mut self.screen]) {
            if let Screen::PlantEditor(editor) = screen {
                editor.keep_draft(&self.services);
            }
        }
        self.services.close_world()
    }

    /// For when the GPU or the display has failed: saves the world, and returns what to tell the
    /// player, now and at the next start.
    pub fn abandon(&mut self, error: &anyhow::Error) -> anyhow::Error {
        let mut message = format!("{error:#}.");
        let was_saving = self.services.is_saving();
        let saving = self.shut_down();
        let services = &self.services;
        match saving {
            _ if !was_saving => {}
            Ok(()) => message += " Your world was saved.",
            Err(error) => message += &format!(" Also, {error:#}."),
        }
        // The same settings would most likely fail again.
        if matches!(error.downcast_ref(), Some(Failure::OutOfMemory))
            && let Some(quality) = save_lower_settings(services.settings, &services.data)
        {
            message += &format!(" The quality is now {}.", quality.name());
        }
        crate::crash::leave_notice(&services.data, &message);
        anyhow::anyhow!(message)
    }

    /// Whether the next frame would be like the last, unless the player or a worker does something.
    pub fn is_idle(&self) -> bool {
        self.quiet_frames >= QUIET_FRAMES_TO_IDLE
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

/// Saves settings that need less memory, and returns their quality. Returns nothing if they can go
/// no lower, or cannot be saved.
fn save_lower_settings(settings: Settings, data: &DataDir) -> Option<Quality> {
    let lower = Settings {
        quality: Quality::ALL[(settings.quality as usize).saturating_sub(1)],
        view_distance: settings.view_distance.min(1.0),
        ..settings
    };
    (lower != settings && lower.save(data).is_ok()).then_some(lower.quality)
}
