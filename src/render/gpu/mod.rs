//! What every feature is built from: the device, resources, bindings, shaders, pipelines and
//! timing. Nothing here knows what is drawn.

mod allocators;
mod bindings;
mod budget;
mod device;
mod pipeline;
mod profiler;
mod readback;
mod recorder;
mod resources;
mod shader;
mod shader_file;
mod shortages;

pub(super) use allocators::{LruSlots, RangeAllocator};
pub(super) use bindings::{BindGroup, Bindings, Slot, bindings, kind};
pub(super) use budget::UploadBudget;
pub use device::{Failure, Gpu, NO_ADAPTER, has_lost_a_device, instance};
pub(super) use pipeline::{
    ComputePipeline, DEPTH_FORMAT, DepthTest, Raster, RenderPipeline, SHADOW_FORMAT, in_parallel,
    joined,
};
pub use profiler::{Counts, FrameProfile, PassKind, Profiler};
pub(super) use recorder::{Attachments, Load, Recorder, begin_raster_pass};
pub(super) use resources::layer_view;
pub use resources::{CANVAS_FORMAT, TextureShape};
pub(super) use shader::Shader;
pub(super) use shader_file::{ShaderFile, WgslValue, shader_file};
pub(super) use shortages::report_full;
pub use shortages::shortages;
