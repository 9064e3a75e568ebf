//! Opens the graphics adapter, and notices when it fails.

use crate::quality::GpuClass;
use crate::render::textures;
use anyhow::{Context, Result, anyhow, ensure};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub const NO_ADAPTER: &str = "no graphics adapter was found. Wildseed needs Vulkan, Metal or DirectX \
    12: install or update your GPU's driver. On Debian or Ubuntu, run scripts/run, or install \
    libvulkan1 and mesa-vulkan-drivers, which also work without a GPU.";
const BYTES_PER_MB: f64 = 1024.0 * 1024.0;

static HAS_LOST_A_DEVICE: AtomicBool = AtomicBool::new(false);

/// Once that has happened, a panic inside wgpu is no fault of ours.
pub fn has_lost_a_device() -> bool {
    HAS_LOST_A_DEVICE.load(Ordering::Relaxed)
}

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
    std::thread::spawn(textures::painted);
    descriptor
        .flags
        .set(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL, cfg!(windows));
    wgpu::Instance::new(descriptor)
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::new(&instance(descriptor), None)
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
        Self::on(adapter).or_else(|error| {
            // One GPU is often there under two interfaces, of which only one has a sound driver.
            let others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            let other = others
                .into_iter()
                .filter(|other| surface.is_none_or(|surface| other.is_surface_supported(surface)))
                .find_map(|other| Self::on(other).ok());
            let Some(gpu) = other else {
                return Err(error);
            };
            tracing::warn!("{error:#}. {} is used instead", gpu.adapter.get_info().name);
            Ok(gpu)
        })
    }

    fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let needed = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        let name = adapter.get_info().name;
        ensure!(
            adapter.features().contains(needed),
            "{name} cannot draw indirectly. Update its driver, or use a newer GPU."
        );
        let useful = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TEXTURE_COMPRESSION_BC;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: needed | (adapter.features() & useful),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| {
                format!("cannot open the graphics adapter {name}; try updating its driver")
            })?;
        Ok(Self {
            failure: watch_for_failure(&device),
            adapter,
            device,
            queue,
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
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.failure.get(), Some(Failure::Lost(_)))
    }

    /// wgpu panics if it finds the device lost here. That becomes an error like any other.
    pub(super) fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.check()?;
        let outcome = catch_unwind(AssertUnwindSafe(|| self.device.poll(how)));
        self.check()?;
        let status = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        status.map(drop).context("the GPU stopped answering")
    }

    pub fn class(&self) -> GpuClass {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => GpuClass::Software,
            wgpu::DeviceType::IntegratedGpu => GpuClass::Integrated,
            wgpu::DeviceType::DiscreteGpu => GpuClass::Discrete,
            _ => GpuClass::Other,
        }
    }

    pub fn is_software(&self) -> bool {
        self.class() == GpuClass::Software
    }

    /// Software reads compressed textures slowly, and has the main memory to spare.
    pub fn favours_compression(&self) -> bool {
        self.device
            .features()
            .contains(wgpu::Features::TEXTURE_COMPRESSION_BC)
            && !self.is_software()
    }

    /// The sum of live buffers and textures.
    pub fn memory_mb(&self) -> f64 {
        let counters = self.device.get_internal_counters().hal;
        (counters.buffer_memory.read() + counters.texture_memory.read()) as f64 / BYTES_PER_MB
    }

    pub(in crate::render) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }
}

/// Returns where the device's first error will be kept.
fn watch_for_failure(device: &wgpu::Device) -> Arc<OnceLock<Failure>> {
    let failure = Arc::new(OnceLock::new());
    let on_error = failure.clone();
    device.on_uncaptured_error(Arc::new(move |error| {
        on_error.get_or_init(|| match error {
            wgpu::Error::OutOfMemory { .. } => Failure::OutOfMemory,
            _ => Failure::Refused(error.to_string()),
        });
    }));
    let on_loss = failure.clone();
    device.set_device_lost_callback(move |reason, message| {
        HAS_LOST_A_DEVICE.store(true, Ordering::Relaxed);
        on_loss.get_or_init(|| Failure::Lost(format!("{reason:?} {message}").trim().to_owned()));
    });
    failure
}
