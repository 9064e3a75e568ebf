//! One viewport's look-up tables of the atmosphere, and its daylight.

use super::shaders::{AERIAL_CELLS, AERIAL_SLICES};
use crate::render::frame::LIGHT_FORMAT;
use crate::render::gpu::{BindGroup, Gpu, bindings};
use wgpu::{BufferUsages, TextureView};

pub const SKY_SIZE: [u32; 2] = [96, 48];
/// Light scattered more than once, by the sun's height and the altitude.
pub const RESCATTERED_SIZE: [u32; 2] = [32, 16];
/// `Daylight` in `sky/air.wgsl`.
pub const DAYLIGHT_BYTES: usize = 64;

bindings! {
    pub struct RescatterBindings in COMPUTE {
        0 => new_rescattered: WritableRgba16Float,
    }
}

bindings! {
    pub struct ScatterBindings in COMPUTE {
        1 => rescattered: Texture,
        2 => new_sky: WritableRgba16Float,
    }
}

bindings! {
    pub struct AerialBindings in COMPUTE {
        1 => rescattered: Texture,
        3 => new_aerial: WritableRgba16Float,
    }
}

pub struct SkyTables {
    pub sky: TextureView,
    pub aerial: TextureView,
    pub daylight: wgpu::Buffer,
    pub(super) rescatter_group: BindGroup<RescatterBindings>,
    pub(super) scatter_group: BindGroup<ScatterBindings>,
    pub(super) aerial_group: BindGroup<AerialBindings>,
}

impl SkyTables {
    pub fn new(gpu: &Gpu) -> Self {
        let table = |label, size| gpu.storage_texture(label, size, LIGHT_FORMAT);
        let rescattered = table("rescattered light", RESCATTERED_SIZE);
        let sky = table("sky", SKY_SIZE);
        let [across, down] = AERIAL_CELLS;
        let aerial = table("aerial perspective", [across * AERIAL_SLICES, down]);
        let for_rescatter = RescatterBindings {
            new_rescattered: rescattered.clone(),
        };
        let for_scatter = ScatterBindings {
            rescattered: rescattered.clone(),
            new_sky: sky.clone(),
        };
        let for_aerial = AerialBindings {
            rescattered,
            new_aerial: aerial.clone(),
        };
        Self {
            sky,
            aerial,
            daylight: gpu.buffer("daylight", DAYLIGHT_BYTES, BufferUsages::STORAGE),
            rescatter_group: BindGroup::new(gpu, for_rescatter),
            scatter_group: BindGroup::new(gpu, for_scatter),
            aerial_group: BindGroup::new(gpu, for_aerial),
        }
    }
}
