//! The game in a window: winit's events in, and the cursor and the title out.

use super::App;
use super::clock::Clock;
use super::input::Input;
use super::resolution::DynamicResolution;
use super::window::WindowClient;
use crate::store::settings::Settings;
use anyhow::Result;
use std::time::Instant;
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::keyboard::PhysicalKey;
use winit::window::{CursorGrabMode, Fullscreen, Window};

/// Menus need no more frames a second than this.
const MENU_FRAME_CAP_FPS: f64 = 60.0;
/// The refresh rate of a monitor that gives none, and the lowest that is believed.
const USUAL_REFRESH_MILLIHERTZ: u32 = 60_000;
const MIN_REFRESH_MILLIHERTZ: u32 = 20_000;

pub struct Desktop {
    app: App,
    egui: egui_winit::State,
    input: Input,
    clock: Clock,
    resolution: DynamicResolution,
    /// The time between the display's own frames.
    refresh_s: f64,
    has_focus: bool,
    holds_cursor: bool,
    is_grab_refused: bool,
    is_fullscreen: bool,
    /// The name of the screen that the title bar shows.
    title: &'static str,
}

fn refresh_s(window: &Window) -> f64 {
    let millihertz = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz())
        .unwrap_or(USUAL_REFRESH_MILLIHERTZ)
        .max(MIN_REFRESH_MILLIHERTZ);
    1e3 / f64::from(millihertz)
}

/// What a frame should take, under the frame cap and any vsync.
fn target_frame_s(settings: &Settings, refresh_s: f64) -> f64 {
    let vsync_s = if settings.vsync { refresh_s } else { 0.0 };
    (1.0 / settings.frame_cap).max(vsync_s)
}

impl Desktop {
    pub fn new(app: App, window: &Window) -> Self {
        let limits = app.services.renderer.gpu.device.limits();
        let max_texture_side = limits.max_texture_dimension_2d as usize;
        let egui = egui_winit::State::new(
            app.context.clone(),
            egui::ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(max_texture_side),
        );
        Self {
            app,
            egui,
            input: Input::default(),
            clock: Clock::default(),
            resolution: DynamicResolution::default(),
            refresh_s: refresh_s(window),
            has_focus: false,
            holds_cursor: false,
            is_grab_refused: false,
            is_fullscreen: false,
            title: "",
        }
    }

    fn adapt_render_scale(&mut self, dt: f64) {
        let settings = &self.app.services.settings;
        if settings.auto_scale && self.app.screen().wants_cursor() {
            let wanted_s = target_frame_s(settings, self.refresh_s);
            self.resolution.note_frame(dt, wanted_s);
            self.app.services.scale_share = self.resolution.share;
        }
    }

    /// Carries out what egui asks of the system, and holds the cursor while it turns the view.
    fn apply_output(&mut self, window: &Window, mut output: egui::PlatformOutput) {
        let hold = self.has_focus && self.app.screen().wants_cursor();
        if hold {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui.handle_platform_output(window, output);
        self.hold_cursor(window, hold);
        if hold && self.is_grab_refused {
            // Or a click would land on another window.
            let size = window.inner_size();
            let middle = PhysicalPosition::new(size.width / 2, size.height / 2);
            let _ = window.set_cursor_position(middle);
        }
    }

    fn update_fullscreen(&mut self, window: &Window) {
        let fullscreen = self.app.services.settings.fullscreen;
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    fn update_title(&mut self, window: &Window) {
        let name = self.app.screen().name();
        if self.title != name {
            self.title = name;
            window.set_title(&format!("Wildseed: {name}"));
            tracing::info!("screen: {name}");
        }
    }

    fn hold_cursor(&mut self, window: &Window, hold: bool) {
        if std::mem::replace(&mut self.holds_cursor, hold) == hold {
            return;
        }
        // X11 cannot lock the cursor and macOS cannot confine it. With neither, looking around
        // still works.
        let modes: &[_] = if hold {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        self.is_grab_refused = !modes
            .iter()
            .any(|&mode| window.set_cursor_grab(mode).is_ok());
        if self.is_grab_refused {
            tracing::warn!("the system would not let Wildseed hold the cursor");
        }
        window.set_cursor_visible(!hold);
    }
}

impl WindowClient for Desktop {
    fn event(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.egui.on_window_event(window, event);
        match event {
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.input.key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. }
                if state.is_pressed() && self.holds_cursor =>
            {
                self.input.click(*button)
            }
            WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, *has_focus);
                if had_focus && !has_focus {
                    self.input.lose_focus();
                    self.hold_cursor(window, false);
                }
            }
            WindowEvent::Resized(_) => self.refresh_s = refresh_s(window),
            WindowEvent::CloseRequested => self.input.close(),
            _ => {}
        }
    }

    fn mouse_moved(&mut self, by: (f64, f64)) {
        if self.holds_cursor {
            self.input.mouse_moved(by.into());
        }
    }

    fn update(&mut self, window: &Window) -> Result<bool> {
        let dt = self.clock.tick(Instant::now());
        self.app.services.frame_s = self.clock.frame_s;
        self.adapt_render_scale(dt);
        let intents = self.input.take(&self.app.services.settings.keys);
        let egui_input = self.egui.take_egui_input(window);
        let Some(output) = self.app.update(egui_input, &intents, dt) else {
            return Ok(false);
        };
        self.apply_output(window, output);
        self.update_fullscreen(window);
        self.update_title(window);
        Ok(true)
    }

    fn render(&mut self, target: &wgpu::TextureView) {
        self.app.render(target);
    }

    fn wants_vsync(&self) -> bool {
        self.app.services.settings.vsync
    }

    fn abandon(&mut self, error: anyhow::Error) -> anyhow::Error {
        self.app.abandon(&error)
    }

    fn is_idle(&self) -> bool {
        self.app.is_idle()
    }

    fn end_frame(&mut self) -> Result<()> {
        let mut cap_fps = self.app.services.settings.frame_cap;
        if !self.app.screen().wants_cursor() {
            cap_fps = cap_fps.min(MENU_FRAME_CAP_FPS);
        }
        self.clock.sleep_to_cap(cap_fps);
        Ok(())
    }
}

impl Drop for Desktop {
    /// However the window has ended, the world is saved, unless a fault of the game's own may have
    /// left it half changed.
    fn drop(&mut self) {
        if std::thread::panicking() {
            if let Err(error) = self.app.services.renderer.gpu.check() {
                let message = self.app.abandon(&error);
                tracing::warn!("{message}");
            }
        } else if let Err(error) = self.app.services.close_world() {
            tracing::warn!("{error:#}");
        }
    }
}
