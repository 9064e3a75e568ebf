//! The game in a window: winit's events in, and the cursor and the title out.

use super::App;
use super::clock::Clock;
use super::input::{Input, key_of};
use super::pointer::Pointer;
use super::resolution::DynamicResolution;
use super::system;
use super::window::{Display, WindowClient, follow_placement};
use crate::store::placement::Placement;
use crate::store::settings::Settings;
use anyhow::Result;
use glam::{DVec2, UVec2, dvec2};
use std::time::Instant;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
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
    pointer: Pointer,
    placement: Placement,
    /// In pixels.
    window_size: DVec2,
    clock: Clock,
    resolution: DynamicResolution,
    /// The time between the display's own frames.
    refresh_s: f64,
    has_focus: bool,
    holds_cursor: bool,
    /// Whether the cursor is kept from leaving the window.
    is_grabbing: bool,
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

fn size_of(window: &Window) -> DVec2 {
    UVec2::from_array(window.inner_size().into()).as_dvec2()
}

/// What a frame should take, under the frame cap and any vsync.
fn target_frame_s(settings: &Settings, refresh_s: f64) -> f64 {
    let vsync_s = if settings.vsync { refresh_s } else { 0.0 };
    (1.0 / settings.frame_cap).max(vsync_s)
}

impl Desktop {
    pub fn new(app: App, window: &Window, placement: Placement) -> Self {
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
        let mut desktop = Self {
            app,
            egui,
            input: Input::default(),
            pointer: Pointer::default(),
            placement,
            window_size: size_of(window),
            clock: Clock::default(),
            resolution: DynamicResolution::default(),
            refresh_s: refresh_s(window),
            has_focus: false,
            holds_cursor: false,
            is_grabbing: false,
            is_grab_refused: false,
            is_fullscreen: false,
            title: "",
        };
        for (code, letter) in system::typed_letters() {
            desktop.learn_letter(code, letter);
        }
        let keys = &desktop.app.services.settings.keys;
        tracing::info!(
            "walking keys: {}",
            keys.fill("{forward} {left} {back} {right}")
        );
        desktop
    }

    fn learn_letter(&mut self, code: KeyCode, letter: char) {
        if let Some(key) = key_of(&code) {
            self.app.services.settings.keys.layout.learn(key, letter);
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else {
            return;
        };
        self.input.key(code, event.state.is_pressed());
        // The player may have changed layouts, and not every system can be asked.
        if let Some(Ok(letter)) = event.key_without_modifiers().to_text().map(str::parse) {
            self.learn_letter(code, letter);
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
        if self.is_grabbing && self.is_grab_refused {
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
        if std::mem::replace(&mut self.holds_cursor, hold) != hold {
            window.set_cursor_visible(!hold);
        }
        // A pointer that gives places is followed by its cursor, which must be free to move.
        let grabs = hold && !self.pointer.gives_places();
        if std::mem::replace(&mut self.is_grabbing, grabs) == grabs {
            return;
        }
        // X11 cannot lock the cursor and macOS cannot confine it. With neither, looking around
        // still works.
        let modes: &[_] = if grabs {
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
            } => self.key(event),
            WindowEvent::CursorMoved { position, .. } => self
                .pointer
                .cursor_moved(dvec2(position.x, position.y), self.window_size),
            WindowEvent::CursorLeft { .. } => self.pointer.cursor_left(),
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
            WindowEvent::Resized(_) => {
                self.refresh_s = refresh_s(window);
                self.window_size = size_of(window);
                follow_placement(&mut self.placement, window);
            }
            WindowEvent::Moved(_) => follow_placement(&mut self.placement, window),
            WindowEvent::CloseRequested => self.input.close(),
            _ => {}
        }
    }

    fn mouse_moved(&mut self, by: (f64, f64)) {
        self.pointer.report(by.into());
    }

    fn update(&mut self, window: &Window) -> Result<bool> {
        let dt = self.clock.tick(Instant::now());
        self.app.services.frame_s = self.clock.frame_s;
        self.adapt_render_scale(dt);
        let turn = self.pointer.take(self.window_size, dt);
        if self.holds_cursor {
            self.input.mouse_moved(turn);
        }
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

    fn move_to_new_gpu(&mut self, display: &Display) {
        self.app.move_to(&display.gpu, display.format());
    }

    fn close(&mut self) {
        let data = self.app.services.data.clone();
        if let Err(error) = self.app.shut_down() {
            tracing::warn!("{error:#}");
            crate::crash::leave_notice(&data, &format!("{error:#}."));
        }
        if let Err(error) = self.placement.save(&data) {
            tracing::warn!("{error:#}");
        }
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
        if !crate::crash::is_at_fault() {
            self.close();
        }
    }
}
