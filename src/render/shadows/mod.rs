//! Cascaded shadow maps for the sun or the moon. Lighting reads them with `shadows/sampling.wgsl`.
//!
//! Source: stable cascades, as in Valient 2008, "Stable Rendering of Cascaded Shadow Maps".
//! Cost: what stands is drawn for one cascade a frame, and kept. Animals move too fast for that, so
//! the near cascades keep a copy without them, and draw them over it more often.
//! Gaps: a far cascade lags by up to seven frames. The ground is in none of them, and has the
//! coarser shadow of `sky/land_shadow.rs`.

mod cascades;

use super::frame::{ShadowView, View};
use super::gpu::{
    Attachments, Gpu, Load, Recorder, SHADOW_FORMAT, ShaderFile, TextureShape, layer_view,
    shader_file,
};
use super::preset::{CASCADES, Preset};
use cascades::ANIMAL_INTERVALS;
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
    /// The cascades, and then the copies of the first.
    layers: Vec<TextureView>,
    /// For each of those, whether it has animals that its copy lacks.
    has_animals: [bool; ANIMAL_INTERVALS.len()],
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, preset: &Preset, is_outdoors: bool) -> Self {
        let shape = TextureShape {
            size: [preset.shadow_px; 2],
            layers: if is_outdoors {
                (CASCADES + ANIMAL_INTERVALS.len()) as u32
            } else {
                STUDIO_LAYERS
            },
            mips: 1,
        };
        let usage =
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let maps = gpu.texture("shadow maps", shape, SHADOW_FORMAT, usage);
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
            has_animals: Default::default(),
            maps,
            sampler,
        }
    }

    pub fn pass<'a>(
        &self,
        recorder: &'a mut Recorder,
        view: &View,
        load: Load,
    ) -> wgpu::RenderPass<'a> {
        let name = match cascade_of(view) {
            0 => "near shadows",
            _ => "far shadows",
        };
        let attachments = Attachments {
            colours: &[],
            load,
            depth: Some((&self.layers[cascade_of(view)], load)),
        };
        recorder.raster_pass(name, attachments)
    }

    /// Takes the last animals out of a cascade that has all else in it, and sees that the next can
    /// be taken out.
    pub fn make_room_for_animals(
        &mut self,
        recorder: &mut Recorder,
        shadow: &ShadowView,
        are_any: bool,
    ) {
        let cascade = cascade_of(&shadow.view);
        let copy = CASCADES + cascade;
        if copy >= self.layers.len() {
            return;
        }
        let had_animals = std::mem::replace(&mut self.has_animals[cascade], are_any);
        if had_animals && !shadow.is_renewed {
            recorder.copy_layer(self.maps.texture(), copy as u32, cascade as u32);
        } else if are_any {
            recorder.copy_layer(self.maps.texture(), cascade as u32, copy as u32);
        }
    }
}

fn cascade_of(view: &View) -> usize {
    view.cascade().expect("a shadow's view is of a cascade")
}
