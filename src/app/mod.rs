//! The state machine of screens, and the window that it runs in.

pub mod clock;
pub mod desktop;
pub mod governor;
pub mod input;
pub mod window;

use crate::render::gpu::Failure;
use crate::render::interface::Overlay;
use crate::render::quality::Quality;
use crate::screens::sheet::FocusRing;
use crate::screens::start_menu::StartMenu;
use crate::screens::{Intents, Kit, Next, Screen, theme};
use crate::store::settings::Settings;

/// Screens of paper need no more frames a second than this.
const MENU_FRAME_CAP: f64 = 60.0;
/// After this many frames in which nothing has happened, the game idles.
const QUIET_FRAMES: u32 = 4;

/// The whole game, with or without a window.
pub struct App {
    pub kit: Kit,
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
    pub fn new(kit: Kit, screen: Screen) -> Self {
        Self {
            kit,
            screen,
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
        let is_stirred = std::mem::take(&mut self.kit.renderer.has_worked)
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
        self.kit.notices.begin_frame();
        for file in &input.dropped_files {
            self.kit.import(file.path().to_owned());
        }
        self.kit.finish_imports();
        self.kit
            .follow_settings(&self.context, intents, &self.screen);
        let mut next = None;
        // egui may lay a frame out twice, but time passes and keys are pressed only once.
        let mut output = self.context.run_ui(input, |ui| {
            let (intents, dt) = if next.is_none() {
                (*intents, dt)
            } else {
                (Intents::default(), 0.0)
            };
            if matches!(next, None | Some(Next::Stay)) {
                next = Some(self.screen.update(ui, &mut self.kit, &intents, dt));
            }
            self.kit.notices.show(ui);
            self.focus.show(ui);
        });
        self.kit.keep_saving(self.context.input(|input| input.time));
        let is_streaming = self
            .kit
            .open
            .as_ref()
            .is_some_and(|open| open.world.stream.progress() < 1.0)
            && self.screen.is_heard();
        if output.shapes != self.shapes
            || !output.textures_delta.is_empty()
            || self.kit.renderer.has_worked
            || is_streaming
        {
            (self.shapes, self.quiet_frames) = (output.shapes.clone(), 0);
        }
        let for_platform = std::mem::take(&mut output.platform_output);
        self.overlay = self
            .kit
            .interface
            .accept(&self.kit.renderer.gpu, &self.context, output);
        let unsaved = self.below.iter().position(
            |screen| matches!(screen, Screen::PlantEditor(editor) if editor.is_changed()),
        );
        let was_loading = matches!(self.screen, Screen::Loading(_));
        match next.unwrap_or(Next::Stay) {
            Next::Stay => return Some(for_platform),
            next @ (Next::Go(_) | Next::StartMenu(_) | Next::Quit) if unsaved.is_some() => {
                self.screen = self.below.drain(unsaved?..).next()?;
                if let Screen::PlantEditor(editor) = &mut self.screen {
                    editor.ask_before(next);
                }
            }
            Next::StartMenu(_) | Next::Quit if !self.kit.may_leave() => return Some(for_platform),
            Next::StartMenu(seed) => {
                (self.screen, self.below) = (StartMenu::screen(&self.kit, &seed), Vec::new())
            }
            Next::Go(screen) => (self.screen, self.below) = (screen, Vec::new()),
            Next::Visit(screen) => self.below.push(std::mem::replace(&mut self.screen, screen)),
            Next::Swap(screen) => self.screen = screen,
            Next::Back => {
                self.screen = self.below.pop()?;
                self.screen.resume(&self.kit);
            }
            Next::Quit => {
                tracing::info!("quitting");
                return None;
            }
        }
        if !self.screen.is_a_trial() {
            self.kit.end_trial();
        }
        // Loading ends by itself, maybe before a notice has been read.
        if !was_loading {
            self.kit.notices.leave_behind();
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
        let kit = &mut self.kit;
        let saved = match (kit.is_saving(), kit.close_world()) {
            (false, _) => String::new(),
            (true, Ok(())) => " Your world was saved.".to_owned(),
            (true, Err(error)) => format!(" Also, {error:#}."),
        };
        // The same settings would most likely fail again.
        let is_short = matches!(error.downcast_ref(), Some(Failure::OutOfMemory));
        let quality = Quality::ALL[(kit.settings.quality as usize).saturating_sub(1)];
        let lower = Settings {
            quality,
            view_distance: kit.settings.view_distance.min(1.0),
            ..kit.settings
        };
        let lowered = is_short && lower != kit.settings && lower.save(&kit.data).is_ok();
        let lowered = if lowered {
            format!(" The quality is now {}.", quality.name())
        } else {
            String::new()
        };
        let words = format!("{error:#}.{saved}{lowered}");
        crate::crash::leave_word(&kit.data, &words);
        anyhow::anyhow!(words)
    }

    /// Whether the next frame would be like the last, unless the player or a worker does something.
    pub fn is_idle(&self) -> bool {
        self.quiet_frames >= QUIET_FRAMES
    }

    pub fn render(&mut self, target: &wgpu::TextureView) {
        let has_scene = self.screen.draw(&mut self.kit, target);
        self.kit
            .interface
            .draw(&self.kit.renderer.gpu, &self.overlay, target, has_scene);
    }
}
