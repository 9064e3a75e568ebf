//! The game in a window: winit's events in, and the cursor and the title out.

use super::App;
use super::clock::Clock;
use super::governor::Governor;
use super::input::Input;
use super::window::WindowClient;
use anyhow::Result;
use std::time::Instant;
use winit::event::WindowEvent;
use winit::keyboard::PhysicalKey;
use winit::window::{CursorGrabMode, Fullscreen, Window};

pub struct Desktop {
    app: App,
    egui: egui_winit::State,
    input: Input,
    clock: Clock,
    governor: Governor,
    /// The time between the display's own frames.
    refresh_s: f64,
    has_focus: bool,
    holds_cursor: bool,
    is_grab_refused: bool,
    is_fullscreen: bool,
    title: &'static str,
}

fn refresh_s(window: &Window) -> f64 {
    1e3 / f64::from(
        window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .unwrap_or(60_000)
            .max(20_000),
    )
}

impl Desktop {
    pub fn new(app: App, window: &Window) -> Self {
        let largest = app
            .services
            .renderer
            .gpu
            .device
            .limits()
            .max_texture_dimension_2d as usize;
        let egui = egui_winit::State::new(
            app.context.clone(),
            egui::ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(largest),
        );
        Self {
            app,
            egui,
            input: Input::default(),
            clock: Clock::default(),
            governor: Governor::default(),
            refresh_s: refresh_s(window),
            has_focus: false,
            holds_cursor: false,
            is_grab_refused: false,
            is_fullscreen: false,
            title: "",
        }
    }

    fn hold_cursor(&mut self, window: &Window, hold: bool) {
        if std::mem::replace(&mut self.holds_cursor, hold) == hold {
            return;
        }
        // X11 cannot lock the cursor and macOS cannot confine it. With neither, looking around still works.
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
        let settings = &self.app.services.settings;
        if settings.auto_scale && self.app.screen().wants_cursor() {
            self.governor.note_frame(
                dt,
                (1.0 / settings.frame_cap).max(self.refresh_s * f64::from(settings.vsync)),
            );
            self.app.services.scale_share = self.governor.share;
        }
        let intents = self.input.take(&self.app.services.settings.keys);
        let Some(mut output) = self
            .app
            .update(self.egui.take_egui_input(window), &intents, dt)
        else {
            return Ok(false);
        };
        let hold = self.has_focus && self.app.screen().wants_cursor();
        if hold {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui.handle_platform_output(window, output);
        self.hold_cursor(window, hold);
        if hold && self.is_grab_refused {
            // Or a click would land on another window.
            let size = window.inner_size();
            let _ = window.set_cursor_position(winit::dpi::PhysicalPosition::new(
                size.width / 2,
                size.height / 2,
            ));
        }
        let fullscreen = self.app.services.settings.fullscreen;
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.title != self.app.screen().name() {
            self.title = self.app.screen().name();
            window.set_title(&format!("Wildseed: {}", self.title));
            tracing::info!("screen: {}", self.title);
        }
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
        let cap = self.app.services.settings.frame_cap;
        self.clock.rest(if self.app.screen().wants_cursor() {
            cap
        } else {
            cap.min(super::MENU_FRAME_CAP)
        });
        Ok(())
    }
}

impl Drop for Desktop {
    /// However the window has ended, the world is saved, unless a fault of the game's own may have left it half changed.
    fn drop(&mut self) {
        if std::thread::panicking() {
            if let Err(error) = self.app.services.renderer.gpu.check() {
                let words = self.app.abandon(&error);
                tracing::warn!("{words}");
            }
        } else if let Err(error) = self.app.services.close_world() {
            tracing::warn!("{error:#}");
        }
    }
}
