//! The game in a window: winit's events in, and the cursor and the title out.

use super::App;
use super::clock::Clock;
use super::input::Input;
use super::window::Tenant;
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
    has_focus: bool,
    holds_cursor: bool,
    is_fullscreen: bool,
    title: &'static str,
}

impl Desktop {
    pub fn new(app: App, window: &Window) -> Self {
        let largest = app.kit.renderer.gpu.device.limits().max_texture_dimension_2d as usize;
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
            has_focus: false,
            holds_cursor: false,
            is_fullscreen: false,
            title: "",
        }
    }

    fn hold_cursor(&mut self, window: &Window, hold: bool) {
        if std::mem::replace(&mut self.holds_cursor, hold) == hold {
            return;
        }
        // X11 cannot lock the cursor and macOS cannot confine it. With neither, looking around still works.
        let modes: &[_] =
            if hold { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        if !modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) {
            tracing::warn!("the system would not let Wildseed hold the cursor");
        }
        window.set_cursor_visible(!hold);
    }
}

impl Tenant for Desktop {
    fn event(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.egui.on_window_event(window, event);
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.input.key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() && self.holds_cursor => {
                self.input.click(*button)
            }
            WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, *has_focus);
                if had_focus && !has_focus {
                    self.input.lose_focus();
                    self.hold_cursor(window, false);
                }
            }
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
        self.app.kit.frame_s = self.clock.frame_s;
        let intents = self.input.take(&self.app.kit.settings.keys);
        let Some(mut output) = self.app.update(self.egui.take_egui_input(window), &intents, dt) else {
            return Ok(false);
        };
        let hold = self.has_focus && self.app.screen().wants_cursor();
        if hold {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui.handle_platform_output(window, output);
        self.hold_cursor(window, hold);
        let fullscreen = self.app.kit.settings.fullscreen;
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
        self.app.kit.settings.vsync
    }

    fn end_frame(&mut self) -> Result<()> {
        let cap = self.app.kit.settings.frame_cap;
        self.clock.rest(if self.app.screen().wants_cursor() { cap } else { cap.min(super::MENU_FRAME_CAP) });
        Ok(())
    }
}

impl Drop for Desktop {
    /// However the window has ended, the world is saved.
    fn drop(&mut self) {
        if let Err(error) = self.app.kit.close_world() {
            tracing::warn!("{error:#}");
        }
    }
}
