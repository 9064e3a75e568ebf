//! The window, its swapchain and the loop. The loop owns cadence and knows no game rule.

use crate::render::gpu::{self, Gpu};
use anyhow::{Context, Result, anyhow};
use std::sync::Arc;
use std::time::{Duration, Instant};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

/// An idle tenant is still updated this often, to look in on its workers.
const IDLE_FRAME: Duration = Duration::from_millis(200);
/// A hidden window draws nothing, and is updated only this often, so that its world is still saved.
const HIDDEN_FRAME: Duration = Duration::from_secs(5);

/// What runs in the window.
pub trait WindowClient {
    fn event(&mut self, _window: &Window, _event: &WindowEvent) {}
    fn mouse_moved(&mut self, _by: (f64, f64)) {}
    /// Returns whether to go on.
    fn update(&mut self, window: &Window) -> Result<bool>;
    fn render(&mut self, target: &wgpu::TextureView);
    fn wants_vsync(&self) -> bool {
        false
    }
    /// Whether the next frame can wait for an event.
    fn is_idle(&self) -> bool {
        false
    }
    /// The loop is about to end with this error.
    fn abandon(&mut self, error: anyhow::Error) -> anyhow::Error {
        error
    }
    /// After the frame has been presented or skipped.
    fn end_frame(&mut self) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Idle while it cannot be seen. The tenant decides when to close.
    Played,
    /// At this size in pixels, as fast as it goes.
    Measured([u32; 2]),
}

/// Finds the display.
pub fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        tracing::info!("{error}");
        anyhow!(
            "there is no display to open a window on. Start Wildseed from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
             on Debian or Ubuntu, scripts/run installs the X libraries. `wildseed shot` and `wildseed --benchmark` need no display."
        )
    })
}

fn icon() -> Option<winit::window::Icon> {
    let picture = image::load_from_memory(include_bytes!("../../assets/desktop/wildseed.png"))
        .ok()?
        .into_rgba8();
    winit::window::Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}

pub struct Display {
    pub gpu: Gpu,
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
}

impl Display {
    fn open(events: &ActiveEventLoop, manner: Manner) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Wildseed")
            .with_window_icon(icon());
        // By this name a desktop finds the game's entry. It serves Wayland too.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
            attributes, "wildseed", "wildseed",
        );
        let attributes = match manner {
            Manner::Played => attributes.with_inner_size(LogicalSize::new(1280, 720)),
            Manner::Measured([width, height]) => attributes
                .with_inner_size(PhysicalSize::new(width, height))
                .with_resizable(false),
        };
        let window = Arc::new(
            events
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        let instance = gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(events.owned_display_handle()),
        ));
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| anyhow!(gpu::NO_ADAPTER))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the graphics adapter cannot draw to this display")?;
        // The renderer and the interface write encoded colours themselves.
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        config.format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(|format| plain.contains(format))
            .unwrap_or(config.format);
        config.view_formats = config
            .format
            .is_srgb()
            .then(|| config.format.remove_srgb_suffix())
            .into_iter()
            .collect();

        Ok(Self {
            gpu,
            window,
            instance,
            surface,
            config,
            is_stale: true,
        })
    }

    /// Of the targets that the tenant is given.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
    }

    /// Draws and presents a frame, unless the swapchain has none to give just now.
    fn present(&mut self, vsync: bool, draw: impl FnOnce(&wgpu::TextureView)) -> Result<()> {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(most));
        if size.contains(&0) {
            return Ok(());
        }
        let mode = if vsync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        self.is_stale |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
        if std::mem::take(&mut self.is_stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            tracing::info!("window: {}x{}", size[0], size[1]);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
        self.is_stale = matches!(
            acquired,
            Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost
        );
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => {
                draw(&frame.texture.create_view(&wgpu::TextureViewDescriptor {
                    format: Some(self.format()),
                    ..Default::default()
                }));
                self.gpu.queue.present(frame);
            }
            Acquired::Lost => {
                self.surface = self
                    .instance
                    .create_surface(self.window.clone())
                    .context("the window's surface was lost")?
            }
            Acquired::Outdated | Acquired::Timeout | Acquired::Occluded | Acquired::Validation => {}
        }
        self.gpu.check()
    }
}

struct Loop<T, F> {
    manner: Manner,
    move_in: Option<F>,
    running: Option<(T, Display)>,
    is_occluded: bool,
    idle_until: Option<Instant>,
    outcome: Result<()>,
}

/// Runs a tenant in a new window until it stops, and hands it back.
pub fn run<T: WindowClient>(
    events: EventLoop<()>,
    manner: Manner,
    move_in: impl FnOnce(&Display) -> Result<T>,
) -> Result<T> {
    let mut handler = Loop {
        manner,
        move_in: Some(move_in),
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
        .map(|(tenant, _)| tenant)
        .context("the window never opened")
}

impl<T: WindowClient, F> Loop<T, F> {
    fn frame(&mut self) -> Result<bool> {
        let Some((tenant, display)) = &mut self.running else {
            return Ok(true);
        };
        if !tenant.update(&display.window)? {
            return Ok(false);
        }
        display.present(tenant.wants_vsync(), |target| tenant.render(target))?;
        self.idle_until = tenant.is_idle().then(|| Instant::now() + IDLE_FRAME);
        tenant.end_frame().map(|()| true)
    }

    fn go_on_if(&mut self, events: &ActiveEventLoop, verdict: Result<bool>) {
        if !matches!(verdict, Ok(true)) {
            self.outcome = verdict.map(drop).map_err(|error| match &mut self.running {
                Some((tenant, _)) => tenant.abandon(error),
                None => error,
            });
            events.exit();
        }
    }
}

impl<T: WindowClient, F: FnOnce(&Display) -> Result<T>> ApplicationHandler for Loop<T, F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(move_in) = self.move_in.take() {
            let opened = Display::open(events, self.manner)
                .and_then(|display| Ok((move_in(&display)?, display)));
            let verdict = opened.map(|running| self.running.replace(running).is_none());
            self.go_on_if(events, verdict);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((tenant, display)) = self.running.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        tenant.event(&display.window, &event);
        self.idle_until = None;
        match event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::CloseRequested if self.manner != Manner::Played => events.exit(),
            // A hidden window gets no redraws, and must still be able to close.
            WindowEvent::RedrawRequested | WindowEvent::CloseRequested => {
                let verdict = self.frame();
                self.go_on_if(events, verdict);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some((tenant, _)), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event)
        {
            tenant.mouse_moved(delta);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some((_, Display { window, .. })) = &self.running else {
            return;
        };
        let is_unseen = self.is_occluded
            || window.is_minimized() == Some(true)
            || <[u32; 2]>::from(window.inner_size()).contains(&0);
        let is_hidden = is_unseen && self.manner == Manner::Played;
        if let Some((tenant, display)) = &mut self.running
            && self.idle_until.is_some_and(|until| Instant::now() >= until)
            && !events.exiting()
        {
            let verdict = tenant.update(&display.window);
            self.idle_until = (tenant.is_idle() && !is_hidden).then(|| Instant::now() + IDLE_FRAME);
            self.go_on_if(events, verdict);
        }
        let Some((_, Display { window, .. })) = &self.running else {
            return;
        };
        if is_hidden {
            let until = self
                .idle_until
                .get_or_insert_with(|| Instant::now() + HIDDEN_FRAME);
            events.set_control_flow(ControlFlow::WaitUntil(*until));
        } else if let Some(until) = self.idle_until {
            events.set_control_flow(ControlFlow::WaitUntil(until));
        } else {
            events.set_control_flow(ControlFlow::Poll);
            window.request_redraw();
        }
    }
}
