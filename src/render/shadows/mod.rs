//! Cascaded shadow maps for the sun or the moon. Lighting reads them with `shadows/sampling.wgsl`.
//!
//! Source: stable cascades, as in Valient 2008, "Stable Rendering of Cascaded Shadow Maps".
//! Cost: all that casts a shadow is drawn again for two cascades a frame. That is dearest under a
//! low sun.
//! Gaps: nothing is cached while the camera moves. A far cascade lags by up to three frames. The
//! ground is in none of them, and has the coarser shadow of `sky/land_shadow.rs`.

mod cascades;

use super::frame::{Frame, View};
use super::gpu::{
    Attachments, DEPTH_FORMAT, Gpu, Load, Recorder, ShaderFile, TextureShape, layer_view,
    shader_file,
};
use super::preset::{CASCADES, Preset};
pub use cascades::Cascades;
use wgpu::{FilterMode, TextureUsages, TextureView};

pub static SAMPLING: ShaderFile = shader_file!("shadows/sampling.wgsl");

/// A studio uses only the first, but a texture of one layer would not be an array.
const STUDIO_LAYERS: u32 = 2;

/// The shadow pass has no pipeline of its own: each feature draws its casters.
pub struct ShadowMaps {
    pub maps: TextureView,
    /// Passes what is nearer to the light.
    pub sampler: wgpu::Sampler,
    layers: Vec<TextureView>,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, preset: &Preset, is_outdoors: bool) -> Self {
        let shape = TextureShape {
            size: [preset.shadow_px; 2],
            layers: if is_outdoors {
                CASCADES as u32
            } else {
                STUDIO_LAYERS
            },
            mips: 1,
        };
        let usage = TextureUsages::RENDER_ATTACHMENT;
        let maps = gpu.texture("shadow maps", shape, DEPTH_FORMAT, usage);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("nearer"),
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let layers = (0..shape.layers).map(|layer| layer_view(&maps, layer, 0));
        Self {
            layers: layers.collect(),
            maps,
            sampler,
        }
    }

    /// Records a pass for each cascade whose turn it is.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        frame: &Frame,
        draw_casters: impl Fn(&mut wgpu::RenderPass, &View),
    ) {
        for view in &frame.views.shadows {
            let cascade = view.cascade().expect("a shadow's view is of a cascade");
            let name = match cascade {
                0 => "near shadows",
                _ => "far shadows",
            };
            let attachments = Attachments {
                colours: &[],
                load: Load::Clear,
                depth: Some((&self.layers[cascade], Load::Clear)),
            };
            draw_casters(&mut recorder.raster_pass(name, attachments), view);
            recorder.flush();
        }
    }
}
