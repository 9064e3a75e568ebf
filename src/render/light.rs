//! From surfaces to the finished picture: the sky, deferred lighting, temporal anti-aliasing and the
//! display curve. The sky follows Hillaire (2020), "A Scalable and Production Ready Sky and Atmosphere
//! Rendering Technique", except that transmittance comes from a formula and not a table. Mountains
//! and clouds cast no shadows into the far air, and a reflection holds only what is on screen.

use super::frame::Frame;
use super::gpu::Gpu;
use super::ground::RELIEF_SIDE;
use super::program::{self, Compute, Named, Raster, Render, Shader, side_by_side};
use super::quality::Preset;
use super::viewport::{AERIAL_SIZE, RESCATTERED_SIZE, SKY_SIZE, Targets};

/// The land's shadow is renewed over this many frames.
const MOUNTAIN_BANDS: u32 = 32;
/// `ROW` in `lighting.wgsl`.
const TILES_IN_A_ROW: u32 = 16;

pub struct Light {
    rescatter: Compute,
    scatter: Compute,
    aerial: Compute,
    meter: Compute,
    mountains: Compute,
    sort: Compute,
    /// For each kind of tile in `lighting.wgsl`.
    lighting: [Compute; 5],
    resolve: Compute,
    develop: Compute,
    show: Render,
}

fn groups(size: [u32; 2]) -> [u32; 3] {
    [size[0].div_ceil(8), size[1].div_ceil(8), 1]
}

impl Light {
    pub fn new(gpu: &Gpu, preset: &Preset, target: wgpu::TextureFormat) -> Self {
        let (sky, finish) = (
            Shader::new(gpu, program::SKY, &[]),
            Shader::new(gpu, program::FINISH, &[]),
        );
        let taps = [
            ("SHADOW_TAPS", preset.shadow_taps),
            ("STEPS", preset.marching_steps),
            ("FINE_TAPS", preset.fine_taps),
        ];
        let lighting = Shader::new(
            gpu,
            program::LIGHTING,
            &taps.map(|(name, count)| (name, count.into())),
        );
        Self {
            rescatter: sky.compute("rescatter_light"),
            scatter: sky.compute("scatter_light"),
            aerial: sky.compute("aerial_light"),
            meter: sky.compute("meter"),
            mountains: sky.compute("mountain_shadows"),
            sort: lighting.compute("sort_tiles"),
            lighting: side_by_side(
                [0, 1, 2, 3, 4].map(|kind| lighting.with("KIND", kind.into())),
                |shader| shader.compute("light_pixels"),
            ),
            resolve: finish.compute("resolve"),
            develop: finish.compute("develop"),
            show: finish.render(Raster {
                vertex: "vertex",
                fragment: Some("fragment"),
                targets: &[target],
                ..Raster::default()
            }),
        }
    }

    pub fn sky(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        resources: &Named,
        outdoors: bool,
        first_frame: bool,
    ) {
        if outdoors {
            let rows = RELIEF_SIDE / if first_frame { 1 } else { MOUNTAIN_BANDS };
            self.mountains
                .dispatch(gpu, pass, &[resources], groups([RELIEF_SIDE, rows]));
            if first_frame {
                self.rescatter
                    .dispatch(gpu, pass, &[resources], groups(RESCATTERED_SIZE));
            }
            self.scatter
                .dispatch(gpu, pass, &[resources], groups(SKY_SIZE));
            self.aerial
                .dispatch(gpu, pass, &[resources], groups(AERIAL_SIZE));
        }
        self.meter.dispatch(gpu, pass, &[resources], [1; 3]);
    }

    pub fn lighting(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        resources: &Named,
        targets: &Targets,
        frame: &Frame,
    ) {
        // The pass has not begun to run, so this comes before it.
        gpu.write(&targets.dispatches, 0, &[[TILES_IN_A_ROW, 0, 1, 0]; 5]);
        self.sort.dispatch(
            gpu,
            pass,
            &[resources],
            groups(targets.size.map(|side| side.div_ceil(8))),
        );
        let kinds = match (frame.specimen_m > 0.0, frame.submerged_m > 0.0) {
            (true, _) => 4..5,
            (_, true) => 3..4,
            _ => 0..3,
        };
        for (kind, lighting) in (0..)
            .zip(&self.lighting)
            .filter(|(kind, _)| kinds.contains(kind))
        {
            lighting.dispatch_from(gpu, pass, &[resources], &targets.dispatches, kind * 16);
        }
    }

    pub fn resolve(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass,
        resources: &Named,
        size: [u32; 2],
    ) {
        self.resolve.dispatch(gpu, pass, &[resources], groups(size));
        self.develop.dispatch(gpu, pass, &[resources], groups(size));
    }

    pub fn show(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, resources: &Named) {
        self.show.set(gpu, pass, &[resources]);
        pass.draw(0..3, 0..1);
    }
}
