//! An open window, with the GPU and the swapchain that draw to it.

use super::client::WindowMode;
use crate::render::gpu::{self, Gpu};
use anyhow::{Context, Result, anyhow};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowAttributes};

const STARTING_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// The renderer and the interface write sRGB-encoded colours themselves, so the target must not
/// encode them again.
const NON_SRGB_FORMATS: [wgpu::TextureFormat; 2] = [
    wgpu::TextureFormat::Bgra8Unorm,
    wgpu::TextureFormat::Rgba8Unorm,
];

pub struct Display {
    pub gpu: Gpu,
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
}

impl Display {
    pub(super) fn open(events: &ActiveEventLoop, mode: WindowMode) -> Result<Self> {
        let window = events
            .create_window(window_attributes(mode))
            .context("cannot open a window")?;
        let window = Arc::new(window);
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
            surface,
            config,
            needs_configuring: true,
        })
    }

    /// The format of the targets that the client is given.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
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
        let acquired = self.surface.get_current_texture();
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
                self.surface = self
                    .instance
                    .create_surface(self.window.clone())
                    .context("the window's surface was lost")?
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
            self.surface.configure(&self.gpu.device, &self.config);
        }
    }
}

fn window_attributes(mode: WindowMode) -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("Wildseed")
        .with_window_icon(icon());
    // By this name a desktop finds the game's entry. It serves Wayland too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "wildseed", "wildseed");
    match mode {
        WindowMode::Played => attributes.with_inner_size(STARTING_SIZE),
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
