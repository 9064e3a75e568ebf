//! Opens the window, passes winit's events on to what runs in it, and ends it in good order,
//! whoever asks: the player, a signal or the system.

use super::client::WindowClient;
use super::display::{Display, WindowMode};
use super::running::Running;
use crate::app::system;
use anyhow::{Context, Result, anyhow};
use std::cell::RefCell;
use std::rc::Rc;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

/// A request to stop that comes from outside the window.
pub struct Stop;

/// Finds the display.
pub fn connect() -> Result<EventLoop<Stop>> {
    EventLoop::with_user_event().build().map_err(|error| {
        tracing::info!("{error}");
        anyhow!(
            "there is no display to open a window on. Start Wildseed from a desktop, or set \
             DISPLAY or WAYLAND_DISPLAY; on Debian or Ubuntu, scripts/run installs the X \
             libraries. `wildseed shot` and `wildseed --benchmark` need no display."
        )
    })
}

/// From now on, Ctrl+C and the signals like it end the loop, and no longer the process.
pub fn stop_on_signals(events: &EventLoop<Stop>) -> Result<()> {
    let proxy = events.create_proxy();
    system::on_request_to_stop(move || proxy.send_event(Stop).unwrap_or_default())
        .context("cannot listen for signals")
}

struct Handler<T, F> {
    mode: WindowMode,
    /// Until the window has opened.
    make_client: Option<F>,
    /// Shared with the system's last call.
    running: Rc<RefCell<Option<Running<T>>>>,
    outcome: Result<()>,
}

/// Runs a client in a new window until it stops, and hands it back. It must be dropped before
/// `events`, since under Wayland its clipboard uses their connection.
pub fn run<T: WindowClient + 'static>(
    events: &mut EventLoop<Stop>,
    mode: WindowMode,
    make_client: impl FnOnce(&Display) -> Result<T>,
) -> Result<T> {
    let mut handler = Handler {
        mode,
        make_client: Some(make_client),
        running: Rc::default(),
        outcome: Ok(()),
    };
    events
        .run_app_on_demand(&mut handler)
        .context("the connection to the display was lost")?;
    handler.outcome?;
    let running = handler.running.take().context("the window never opened")?;
    Ok(running.client)
}

impl<T: WindowClient + 'static, F: FnOnce(&Display) -> Result<T>> Handler<T, F> {
    fn open(&mut self, events: &ActiveEventLoop, make_client: F) -> Result<()> {
        let display = Display::open(events, self.mode)?;
        let client = make_client(&display)?;
        system::call_before_the_end(&display.window);
        self.running
            .replace(Some(Running::new(client, display, self.mode)));
        let running = Rc::downgrade(&self.running);
        system::set_last_call(move || {
            if let Some(running) = running.upgrade()
                && let Ok(Some(running)) = running.try_borrow_mut().as_deref_mut()
            {
                running.client.close();
            }
        });
        Ok(())
    }

    /// Takes a step that says whether to go on, and ends the loop unless it does.
    fn step(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut Running<T>) -> Result<bool>,
    ) {
        let mut running = self.running.borrow_mut();
        let Some(running) = running.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        match running.outliving_the_gpu(events, step) {
            Ok(true) => return,
            Ok(false) => {}
            Err(error) => self.outcome = Err(running.client.abandon(error)),
        }
        events.exit();
    }
}

impl<T, F> ApplicationHandler<Stop> for Handler<T, F>
where
    T: WindowClient + 'static,
    F: FnOnce(&Display) -> Result<T>,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(make_client) = self.make_client.take()
            && let Err(error) = self.open(events, make_client)
        {
            self.outcome = Err(error);
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.step(events, |running| running.window_event(&event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && let Some(running) = self.running.borrow_mut().as_mut()
        {
            running.client.mouse_moved(delta);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, _: Stop) {
        tracing::info!("asked to stop");
        events.exit();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.step(events, |running| running.between_frames(events));
    }

    /// After Cmd+Q on macOS, nothing else runs.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(running) = self.running.borrow_mut().as_mut() {
            running.client.close();
        }
    }
}
