//! The whole land's coarse relief, and how high its shadow stands over each place.

use crate::render::frame::LIGHT_FORMAT;
use crate::render::gpu::{BindGroup, Gpu, TextureShape, bindings};
use crate::scene::ground::{RELIEF_SIDE, Relief};
use std::sync::{Arc, Weak};
use wgpu::{TextureFormat, TextureUsages, TextureView};

const SIDE: u32 = RELIEF_SIDE as u32;
/// The shadow is renewed over this many frames.
const BANDS: u32 = 32;

bindings! {
    pub struct LandShadowBindings in COMPUTE {
        0 => relief: Texture,
        1 => new_mountain_shadow: WritableRgba16Float,
    }
}

pub struct LandShadow {
    /// The land's height, and the floor of the nearest valley.
    pub relief: TextureView,
    pub shadow: TextureView,
    pub(super) group: BindGroup<LandShadowBindings>,
    uploaded: Weak<Relief>,
}

impl LandShadow {
    /// A studio has no land, but lighting needs something to bind.
    pub fn new(gpu: &Gpu, is_outdoors: bool) -> Self {
        let size = [if is_outdoors { SIDE } else { 1 }; 2];
        let shape = TextureShape::flat(size);
        let relief = gpu.texture(
            "relief",
            shape,
            TextureFormat::Rg16Float,
            TextureUsages::COPY_DST,
        );
        let shadow = gpu.storage_texture("mountain shadow", size, LIGHT_FORMAT);
        let bindings = LandShadowBindings {
            relief: relief.clone(),
            new_mountain_shadow: shadow.clone(),
        };
        Self {
            relief,
            shadow,
            group: BindGroup::new(gpu, bindings),
            uploaded: Weak::new(),
        }
    }

    /// Uploads the relief if it is another land's.
    pub fn follow(&mut self, gpu: &Gpu, relief: &Arc<Relief>) {
        let wanted = Arc::downgrade(relief);
        if self.uploaded.ptr_eq(&wanted) {
            return;
        }
        self.uploaded = wanted;
        let texel = |(&height, &floor)| [height, floor].map(|m| half::f16::from_f32(m).to_bits());
        let pairs = relief
            .heights
            .values
            .iter()
            .zip(&relief.valley_floors.values);
        gpu.write_mips(&self.relief, 0, &[pairs.map(texel).collect()]);
    }

    /// The size of the band that is worked out in frame number `index`.
    pub(super) fn renewed_in(index: u32) -> [u32; 2] {
        [SIDE, if index == 0 { SIDE } else { SIDE / BANDS }]
    }
}
