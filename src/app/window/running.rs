//! Runs a client's frames: as fast as it asks while it is busy, seldom while it is idle or hidden,
//! and on a new device once the GPU has been lost.

use super::client::WindowClient;
use super::display::{Display, WindowMode};
use anyhow::Result;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

/// An idle client is still updated this often, to poll its workers.
const IDLE_INTERVAL: Duration = Duration::from_millis(200);
/// A hidden window draws nothing, but is updated this often, so that its world is still saved.
const HIDDEN_INTERVAL: Duration = Duration::from_secs(5);
/// A GPU that is lost more often than this in a minute is given up.
const MOST_LOSSES: usize = 3;
const LOSS_MEMORY: Duration = Duration::from_secs(60);

pub(super) struct Running<T> {
    pub client: T,
    display: Display,
    is_played: bool,
    is_occluded: bool,
    /// When the next update is due, while no frames are being drawn.
    idle_until: Option<Instant>,
    recent_losses: Vec<Instant>,
}

/// Each step returns whether to go on.
impl<T: WindowClient> Running<T> {
    pub fn new(client: T, display: Display, mode: WindowMode) -> Self {
        Self {
            client,
            display,
            is_played: matches!(mode, WindowMode::Played(_)),
            is_occluded: false,
            idle_until: None,
            recent_losses: Vec::new(),
        }
    }

    /// Takes a step, and recovers if the GPU has been lost, which may also have made wgpu panic.
    pub fn outliving_the_gpu(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let outcome = catch_unwind(AssertUnwindSafe(|| step(self)));
        let is_lost = self.display.gpu.is_lost();
        match outcome {
            Ok(Ok(false)) => Ok(false),
            Ok(_) if is_lost => self.recover(events),
            Ok(outcome) => outcome,
            Err(_) if is_lost && !crate::crash::is_at_fault() => self.recover(events),
            Err(panic) => resume_unwind(panic),
        }
    }

    fn recover(&mut self, events: &ActiveEventLoop) -> Result<bool> {
        self.recent_losses.retain(|at| at.elapsed() < LOSS_MEMORY);
        self.recent_losses.push(Instant::now());
        // What is measured after a loss would mean nothing.
        if !self.is_played || self.recent_losses.len() > MOST_LOSSES {
            self.display.gpu.check()?;
        }
        self.display.reopen_gpu(events)?;
        self.client.move_to_new_gpu(&self.display);
        self.idle_until = None;
        Ok(true)
    }

    pub fn window_event(&mut self, event: &WindowEvent) -> Result<bool> {
        self.client.event(&self.display.window, event);
        self.idle_until = None;
        match event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::Destroyed => return Ok(false),
            WindowEvent::CloseRequested if !self.is_played => return Ok(false),
            // A hidden window gets no redraws, and must still be able to close.
            WindowEvent::RedrawRequested | WindowEvent::CloseRequested => return self.frame(),
            _ => {}
        }
        Ok(true)
    }

    fn frame(&mut self) -> Result<bool> {
        let Self {
            client, display, ..
        } = self;
        if !client.update(&display.window)? {
            return Ok(false);
        }
        display.present(client.wants_vsync(), |target| client.render(target))?;
        self.idle_until = client.is_idle().then(|| Instant::now() + IDLE_INTERVAL);
        client.end_frame()?;
        Ok(true)
    }

    /// Updates a client that is not being drawn, if that is due, and asks for the next frame.
    pub fn between_frames(&mut self, events: &ActiveEventLoop) -> Result<bool> {
        let is_hidden = self.is_played && (self.is_occluded || self.display.is_minimised());
        if self.idle_until.is_some_and(|until| Instant::now() >= until) {
            if !self.client.update(&self.display.window)? {
                return Ok(false);
            }
            let stays_idle = self.client.is_idle() && !is_hidden;
            self.idle_until = stays_idle.then(|| Instant::now() + IDLE_INTERVAL);
        }
        if is_hidden && self.idle_until.is_none() {
            self.idle_until = Some(Instant::now() + HIDDEN_INTERVAL);
        }
        if let Some(until) = self.idle_until {
            events.set_control_flow(ControlFlow::WaitUntil(until));
            return Ok(true);
        }
        events.set_control_flow(ControlFlow::Poll);
        // Wine hardly looks for input while a window keeps asking to be painted.
        if cfg!(windows) {
            return self.frame();
        }
        self.display.window.request_redraw();
        Ok(true)
    }
}
