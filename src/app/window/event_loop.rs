//! Runs a client's frames: as fast as it asks while it is busy, and seldom while it is idle or
//! hidden.

use super::client::{WindowClient, WindowMode};
use super::display::Display;
use anyhow::{Context, Result, anyhow};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

/// An idle client is still updated this often, to poll its workers.
const IDLE_INTERVAL: Duration = Duration::from_millis(200);
/// A hidden window draws nothing, but is updated this often, so that its world is still saved.
const HIDDEN_INTERVAL: Duration = Duration::from_secs(5);

/// Finds the display.
pub fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        tracing::info!("{error}");
        anyhow!(
            "there is no display to open a window on. Start Wildseed from a desktop, or set \
             DISPLAY or WAYLAND_DISPLAY; on Debian or Ubuntu, scripts/run installs the X \
             libraries. `wildseed shot` and `wildseed --benchmark` need no display."
        )
    })
}

struct Handler<T, F> {
    mode: WindowMode,
    /// Until the window has opened.
    make_client: Option<F>,
    running: Option<(T, Display)>,
    is_occluded: bool,
    /// When the next update is due, while no frames are being drawn.
    idle_until: Option<Instant>,
    outcome: Result<()>,
}

/// Runs a client in a new window until it stops, and hands it back.
pub fn run<T: WindowClient>(
    events: EventLoop<()>,
    mode: WindowMode,
    make_client: impl FnOnce(&Display) -> Result<T>,
) -> Result<T> {
    let mut handler = Handler {
        mode,
        make_client: Some(make_client),
        running: None,
        is_occluded: false,
        idle_until: None,
        outcome: Ok(()),
    };
    events
        .run_app(&mut handler)
        .context("the connection to the display was lost")?;
    handler.outcome?;
    handler
        .running
        .map(|(client, _)| client)
        .context("the window never opened")
}

impl<T: WindowClient, F> Handler<T, F> {
    /// Returns whether to go on.
    fn frame(&mut self) -> Result<bool> {
        let Some((client, display)) = &mut self.running else {
            return Ok(true);
        };
        if !client.update(&display.window)? {
            return Ok(false);
        }
        display.present(client.wants_vsync(), |target| client.render(target))?;
        self.idle_until = client.is_idle().then(|| Instant::now() + IDLE_INTERVAL);
        client.end_frame()?;
        Ok(true)
    }

    /// Ends the loop unless `goes_on` is `Ok(true)`.
    fn exit_unless(&mut self, events: &ActiveEventLoop, goes_on: Result<bool>) {
        self.outcome = match (goes_on, &mut self.running) {
            (Ok(true), _) => return,
            (Ok(false), _) => Ok(()),
            (Err(error), Some((client, _))) => Err(client.abandon(error)),
            (Err(error), None) => Err(error),
        };
        events.exit();
    }

    /// Updates a client that is not being drawn, if that is due.
    fn update_while_idle(&mut self, events: &ActiveEventLoop, is_hidden: bool) {
        if let Some((client, display)) = &mut self.running
            && self.idle_until.is_some_and(|until| Instant::now() >= until)
            && !events.exiting()
        {
            let goes_on = client.update(&display.window);
            let stays_idle = client.is_idle() && !is_hidden;
            self.idle_until = stays_idle.then(|| Instant::now() + IDLE_INTERVAL);
            self.exit_unless(events, goes_on);
        }
    }

    fn schedule_next_frame(&mut self, events: &ActiveEventLoop, is_hidden: bool) {
        if is_hidden && self.idle_until.is_none() {
            self.idle_until = Some(Instant::now() + HIDDEN_INTERVAL);
        }
        if let Some(until) = self.idle_until {
            events.set_control_flow(ControlFlow::WaitUntil(until));
        } else if let Some((_, display)) = &self.running {
            events.set_control_flow(ControlFlow::Poll);
            display.window.request_redraw();
        }
    }
}

impl<T: WindowClient, F: FnOnce(&Display) -> Result<T>> ApplicationHandler for Handler<T, F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(make_client) = self.make_client.take() {
            let opened = Display::open(events, self.mode)
                .and_then(|display| Ok((make_client(&display)?, display)));
            match opened {
                Ok(running) => self.running = Some(running),
                Err(error) => self.exit_unless(events, Err(error)),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((client, display)) = self.running.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        client.event(&display.window, &event);
        self.idle_until = None;
        match event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::CloseRequested if self.mode != WindowMode::Played => events.exit(),
            // A hidden window gets no redraws, and must still be able to close.
            WindowEvent::RedrawRequested | WindowEvent::CloseRequested => {
                let goes_on = self.frame();
                self.exit_unless(events, goes_on);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some((client, _)), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event)
        {
            client.mouse_moved(delta);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some((_, display)) = &self.running else {
            return;
        };
        let is_unseen = self.is_occluded || display.is_minimised();
        let is_hidden = is_unseen && self.mode == WindowMode::Played;
        self.update_while_idle(events, is_hidden);
        self.schedule_next_frame(events, is_hidden);
    }
}
