//! The screen-sized textures that passes hand on to each other.

use crate::render::gpu::{Attachments, DEPTH_FORMAT, Gpu, Load};
use wgpu::{TextureFormat, TextureView};

/// `Surface` in `frame/gbuffer.wgsl`: albedo, and normals.
pub const GBUFFER_FORMATS: [TextureFormat; 2] =
    [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm];
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// See `post/motion.rs`.
pub const MOTION_FORMAT: TextureFormat = GBUFFER_FORMATS[1];

pub struct Targets {
    /// As it is rendered, and as anti-aliasing and all after it have it.
    pub size: [u32; 2],
    pub shown_size: [u32; 2],
    gbuffer: [TextureView; 2],
    pub depths: TextureView,
    /// Exposed light, before anti-aliasing.
    pub lit: TextureView,
    /// Anti-aliased light, as c / (1 + c). Frames take turns to write one and read the other.
    histories: [TextureView; 2],
    /// After the tone curve, encoded as sRGB.
    pub picture: TextureView,
}

impl Targets {
    /// It takes over the history of any `last` that is shown at the same size.
    pub fn new(gpu: &Gpu, size: [u32; 2], shown_size: [u32; 2], last: Option<&Self>) -> Self {
        let history = |label| gpu.storage_texture(label, shown_size, LIGHT_FORMAT);
        let (histories, picture) = match last.filter(|last| last.shown_size == shown_size) {
            Some(last) => (last.histories.clone(), last.picture.clone()),
            None => (
                ["even history", "odd history"].map(history),
                gpu.storage_texture("picture", shown_size, TextureFormat::Rgba8Unorm),
            ),
        };
        Self {
            size,
            shown_size,
            gbuffer: GBUFFER_FORMATS.map(|format| gpu.render_target("G-buffer", size, format)),
            depths: gpu.render_target("depths", size, DEPTH_FORMAT),
            lit: gpu.storage_texture("lit", size, LIGHT_FORMAT),
            histories,
            picture,
        }
    }

    pub fn is_upscaled(&self) -> bool {
        self.size != self.shown_size
    }

    pub fn albedos(&self) -> &TextureView {
        &self.gbuffer[0]
    }

    pub fn normals(&self) -> &TextureView {
        &self.gbuffer[1]
    }

    /// After lighting, these take the place of the normals.
    pub fn motion(&self) -> &TextureView {
        self.normals()
    }

    /// The G-buffer and its depths, for a pass that draws surfaces. Only the depths are ever
    /// cleared: where they are zero, the rest is left over from earlier frames.
    pub fn surfaces(&self, load: Load) -> Attachments<'_> {
        Attachments {
            colours: &self.gbuffer,
            load: Load::Keep,
            depth: Some((&self.depths, load)),
        }
    }

    /// The history that a frame writes. What is bound to one is made for frames 0 and 1, and
    /// picked by `index % 2`.
    pub fn new_history(&self, index: u32) -> &TextureView {
        &self.histories[index as usize % 2]
    }

    /// The history that the frame before wrote.
    pub fn last_history(&self, index: u32) -> &TextureView {
        self.new_history(index + 1)
    }
}
