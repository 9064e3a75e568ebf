//! An open window, with the GPU and the swapchain that draw to it.

use super::placing::placed;
use crate::render::gpu::{self, Gpu};
use crate::store::placement::Placement;
use anyhow::{Context, Result, anyhow};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Icon, Window, WindowAttributes};

/// A driver that restarts is away for a few seconds.
const REOPENING_TRIES: u32 = 20;
const REOPENING_PAUSE: Duration = Duration::from_millis(500);
/// The renderer and the interface write sRGB-encoded colours themselves, so the target must not
/// encode them again.
const NON_SRGB_FORMATS: [wgpu::TextureFormat; 2] = [
    wgpu::TextureFormat::Bgra8Unorm,
    wgpu::TextureFormat::Rgba8Unorm,
];

/// What a window is opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum WindowMode {
    /// Idle while it cannot be seen. The client decides when to close.
    Played(Placement),
    /// At this size in pixels, as fast as it goes.
    Measured([u32; 2]),
}

/// wgpu cannot take a frame back from a device that was lost while drawing it, and then panics as
/// the surface is dropped. The swapchain is destroyed all the same, so that panic ends here.
struct Surface(Option<wgpu::Surface<'static>>);

impl Surface {
    fn get(&self) -> &wgpu::Surface<'static> {
        self.0.as_ref().expect("it is there until it is dropped")
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        let surface = AssertUnwindSafe(self.0.take());
        let _ = catch_unwind(move || drop(surface));
    }
}

pub struct Display {
    pub gpu: Gpu,
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    surface: Surface,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
}

impl Display {
    pub(super) fn open(events: &ActiveEventLoop, mode: WindowMode) -> Result<Self> {
        let window = events
            .create_window(window_attributes(events, mode))
            .context("cannot open a window")?;
        Self::with_new_gpu(events, Arc::new(window))
    }

    /// For when the GPU has been lost. The one that is found may be another.
    pub(super) fn reopen_gpu(&mut self, events: &ActiveEventLoop) -> Result<()> {
        for _ in 0..REOPENING_TRIES {
            match Self::with_new_gpu(events, self.window.clone()) {
                Ok(display) => {
                    *self = display;
                    break;
                }
                Err(error) => tracing::info!("{error:#}"),
            }
            std::thread::sleep(REOPENING_PAUSE);
        }
        self.gpu.check()
    }

    fn with_new_gpu(events: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let instance = gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(events.owned_display_handle()),
        ));
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| anyhow!(gpu::NO_ADAPTER))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let config = surface_config(&surface, &gpu.adapter)?;
        Ok(Self {
            gpu,
            window,
            instance,
            surface: Surface(Some(surface)),
            config,
            needs_configuring: true,
        })
    }

    /// The format of the targets that the client is given.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
    }

    /// Whether a file can be dropped on the window. Under Wayland, winit does not hear of it.
    pub fn takes_drops(&self) -> bool {
        let handle = self.window.window_handle().map(Into::into);
        !matches!(handle, Ok(RawWindowHandle::Wayland(_)))
    }

    /// Some systems tell of this only by giving the window no area.
    pub(super) fn is_minimised(&self) -> bool {
        self.window.is_minimized() == Some(true) || self.size().contains(&0)
    }

    /// Draws and presents a frame, unless the swapchain has none to give just now.
    pub(super) fn present(
        &mut self,
        vsync: bool,
        draw: impl FnOnce(&wgpu::TextureView),
    ) -> Result<()> {
        let max_side = self.gpu.device.limits().max_texture_dimension_2d;
        let size = self.size().map(|side| side.min(max_side));
        if size.contains(&0) {
            return Ok(());
        }
        self.configure_if_needed(size, vsync);
        let acquired = self.surface.get().get_current_texture();
        self.needs_configuring = matches!(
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
                tracing::info!("the window's surface was lost, and is made again");
                let surface = self.instance.create_surface(self.window.clone());
                self.surface = Surface(Some(surface.context("the window's surface was lost")?));
            }
            Acquired::Outdated | Acquired::Timeout | Acquired::Occluded | Acquired::Validation => {}
        }
        self.gpu.check()
    }

    fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    fn configure_if_needed(&mut self, size: [u32; 2], vsync: bool) {
        let present_mode = if vsync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        let has_changed = present_mode != self.config.present_mode
            || size != [self.config.width, self.config.height];
        if self.needs_configuring || has_changed {
            self.needs_configuring = false;
            self.config.present_mode = present_mode;
            [self.config.width, self.config.height] = size;
            tracing::info!("window: {}x{}", size[0], size[1]);
            self.surface.get().configure(&self.gpu.device, &self.config);
        }
    }
}

fn window_attributes(events: &ActiveEventLoop, mode: WindowMode) -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("Wildseed")
        .with_window_icon(icon());
    // By this name a desktop finds the game's entry. It serves Wayland too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "wildseed", "wildseed");
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon());
    match mode {
        WindowMode::Played(placement) => placed(attributes, placement, events),
        WindowMode::Measured([width, height]) => attributes
            .with_inner_size(PhysicalSize::new(width, height))
            .with_resizable(false),
    }
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(include_bytes!("../../../assets/desktop/wildseed.png"))
        .ok()?
        .into_rgba8();
    Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}

/// All but the size and the present mode, which the first frame sets.
fn surface_config(
    surface: &wgpu::Surface<'_>,
    adapter: &wgpu::Adapter,
) -> Result<wgpu::SurfaceConfiguration> {
    let mut config = surface
        .get_default_config(adapter, 1, 1)
        .context("the graphics adapter cannot draw to this display")?;
    config.format = surface
        .get_capabilities(adapter)
        .formats
        .into_iter()
        .find(|format| NON_SRGB_FORMATS.contains(format))
        .unwrap_or(config.format);
    config.view_formats = if config.format.is_srgb() {
        vec![config.format.remove_srgb_suffix()]
    } else {
        Vec::new()
    };
    Ok(config)
}
