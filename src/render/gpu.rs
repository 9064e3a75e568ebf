//! The device, and short ways to make what lives on it.

use anyhow::{Context, Result, anyhow, ensure};
use std::sync::{Arc, OnceLock};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the device reported.
    failure: Arc<OnceLock<Failure>>,
}

/// After any of these, the device is of no more use.
#[derive(Clone, Debug)]
pub enum Failure {
    OutOfMemory,
    Lost(String),
    Refused(String),
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::OutOfMemory => {
                write!(
                    out,
                    "the GPU ran out of memory; a lower quality or a smaller picture needs less"
                )
            }
            Self::Lost(why) => write!(
                out,
                "the GPU was lost, as when its driver restarts or it is unplugged ({why})"
            ),
            Self::Refused(why) => write!(out, "the GPU failed: {why}"),
        }
    }
}

impl std::error::Error for Failure {}

/// Sets the flags for an instance. Our indirect draws are written by our own shaders, and checking
/// them costs CPU time per record, so only DX12, which cannot do without, has them checked.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // The textures that every scene shares are painted while the driver loads.
    std::thread::spawn(|| std::sync::LazyLock::force(&super::swatches::ALL));
    descriptor
        .flags
        .set(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL, cfg!(windows));
    wgpu::Instance::new(descriptor)
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        Self::new(
            &instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| anyhow!(NO_ADAPTER))?;
        let needed = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        let name = adapter.get_info().name;
        ensure!(
            adapter.features().contains(needed),
            "{name} cannot draw indirectly. Update its driver, or use a newer GPU."
        );
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: needed | (adapter.features() & wgpu::Features::TIMESTAMP_QUERY),
            ..Default::default()
        }))
        .with_context(|| {
            format!("cannot open the graphics adapter {name}; try updating its driver")
        })?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            drop(on_error.set(match error {
                wgpu::Error::OutOfMemory { .. } => Failure::OutOfMemory,
                _ => Failure::Refused(error.to_string()),
            }))
        }));
        device.set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(Failure::Lost(
                format!("{reason:?} {message}").trim().to_owned(),
            )))
        });
        Ok(Self {
            adapter,
            device,
            queue,
            failure,
        })
    }

    /// Fails if the device has reported an error.
    pub fn check(&self) -> Result<()> {
        self.failure
            .get()
            .map_or(Ok(()), |failure| Err(failure.clone().into()))
    }

    /// Waits for all submitted work.
    pub fn finish(&self) -> Result<()> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .context("the GPU stopped answering")?;
        self.check()
    }

    pub fn class(&self) -> crate::quality::GpuClass {
        use crate::quality::GpuClass;
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => GpuClass::Software,
            wgpu::DeviceType::IntegratedGpu => GpuClass::Integrated,
            wgpu::DeviceType::DiscreteGpu => GpuClass::Discrete,
            _ => GpuClass::Other,
        }
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The sum of live buffers and textures.
    pub fn memory_mb(&self) -> f64 {
        let counters = self.device.get_internal_counters().hal;
        (counters.buffer_memory.read() + counters.texture_memory.read()) as f64 / f64::from(1 << 20)
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Lets the GPU start on what has been recorded, while the rest is.
    pub fn flush(&self, encoder: &mut wgpu::CommandEncoder) {
        self.queue
            .submit([std::mem::replace(encoder, self.encoder()).finish()]);
    }

    /// A zeroed buffer that can be written and copied to.
    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn buffer_of<T: bytemuck::Pod>(
        &self,
        label: &str,
        items: &[T],
        usage: BufferUsages,
    ) -> wgpu::Buffer {
        let buffer = self.buffer(label, size_of_val(items), usage);
        self.write(&buffer, 0, items);
        buffer
    }

    /// Writes `items` from item number `first` on.
    pub fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
        self.queue.write_buffer(
            buffer,
            (first * size_of::<T>()) as u64,
            bytemuck::cast_slice(items),
        );
    }

    /// A texture that shaders can read, as a view of all of it. `size` is width, height, layers and mips.
    pub fn texture(
        &self,
        label: &str,
        size: [u32; 4],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let [width, height, layers, mips] = size;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: layers,
            },
            mip_level_count: mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// Fills the mips of one layer, largest first.
    pub fn write_mips<T: bytemuck::Pod>(
        &self,
        view: &wgpu::TextureView,
        layer: u32,
        mips: &[Vec<T>],
    ) {
        let texture = view.texture();
        for (mip_level, texels) in (0..).zip(mips) {
            let (width, height) = (texture.width() >> mip_level, texture.height() >> mip_level);
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin: wgpu::Origin3d {
                        x: 0,
                        y: 0,
                        z: layer,
                    },
                    ..texture.as_image_copy()
                },
                bytemuck::cast_slice(texels),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(width * size_of::<T>() as u32),
                    rows_per_image: None,
                },
                wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
            );
        }
    }

    /// A texture to draw a picture into.
    pub fn canvas(&self, [width, height]: [u32; 2]) -> wgpu::TextureView {
        self.texture(
            "canvas",
            [width, height, 1, 1],
            CANVAS_FORMAT,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        )
    }

    /// Waits for a texture of four bytes a texel, and fetches it.
    pub fn picture(&self, view: &wgpu::TextureView) -> Result<image::RgbaImage> {
        let fetch = self.start_fetching(view);
        self.finish()?;
        fetch()
    }

    /// Starts to copy a texture of four bytes a texel. The function that is returned waits for the picture,
    /// on any thread, and holds up no frame meanwhile.
    pub fn start_fetching(
        &self,
        view: &wgpu::TextureView,
    ) -> impl FnOnce() -> Result<image::RgbaImage> + Send + use<> {
        let texture = view.texture().clone();
        let row = texture.width() * 4;
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.buffer(
            "picture",
            (pitch * texture.height()) as usize,
            BufferUsages::MAP_READ,
        );
        let mut encoder = self.encoder();
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(pitch),
            rows_per_image: None,
        };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        let (gpu, (sender, arrival)) = (self.clone(), std::sync::mpsc::channel());
        buffer.map_async(wgpu::MapMode::Read, .., move |_| {
            sender.send(()).unwrap_or_default()
        });
        move || {
            while arrival.recv_timeout(std::time::Duration::from_millis(2))
                == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
            {
                gpu.device.poll(wgpu::PollType::Poll)?;
                gpu.check()?;
            }
            let mut bytes: Vec<u8> = buffer
                .get_mapped_range(..)?
                .chunks(pitch as usize)
                .flat_map(|line| &line[..row as usize])
                .copied()
                .collect();
            if texture.format() == TextureFormat::Bgra8Unorm {
                bytes.chunks_mut(4).for_each(|texel| texel.swap(0, 2));
            }
            image::RgbaImage::from_raw(texture.width(), texture.height(), bytes)
                .context("the picture came back short")
        }
    }
}

pub const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub const NO_ADAPTER: &str = "no graphics adapter was found. Wildseed needs Vulkan, Metal or DirectX 12: install or update \
    your GPU's driver. On Debian or Ubuntu, run scripts/run, or install libvulkan1 and mesa-vulkan-drivers, which also work without a GPU.";

/// One mip of one layer.
pub fn slice(view: &wgpu::TextureView, layer: u32, mip: u32) -> wgpu::TextureView {
    view.texture().create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_mip_level: mip,
        mip_level_count: Some(1),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}
