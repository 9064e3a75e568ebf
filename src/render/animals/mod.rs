//! Draws the scene's animals. `animals/animals.wgsl` and `animals/coat.wgsl` give their sources,
//! costs and gaps.

mod figures;
mod models;

use super::frame::{COMMON, Frame, FrameBindings, GBUFFER_FORMATS, MOTION_FORMAT, View};
use super::gpu::{
    DepthTest, Gpu, Load, Raster, Recorder, RenderPipeline, Shader, ShaderFile, shader_file,
};
use crate::fauna::animal::Pattern;
use crate::fauna::body::{LEVELS, Layer, MOST_MARKS};
#[cfg(test)]
pub use figures::FigureRecord;
pub use figures::Figures;
use figures::{Batch, FigureBindings};
#[cfg(test)]
pub use models::CoatUniform;
use models::{CoatBindings, LAYOUT};
use wgpu::RenderPass;

static COAT: ShaderFile = shader_file!(
    "animals/coat.wgsl",
    imports: [COMMON],
    constants: {
        MOST_MARKS: MOST_MARKS,
        NOISE_SIDE: super::textures::CELLS_SIDE as f32,
        NOISE_CELLS: super::textures::CELLS_ACROSS as f32,
        PLAIN: Pattern::None as u32,
        STRIPES: Pattern::Stripes as u32,
        PATCHES: Pattern::Patches as u32,
        STREAKS: Pattern::Streaks as u32,
    },
);

pub static ANIMALS: ShaderFile = shader_file!(
    "animals/animals.wgsl",
    imports: [COAT],
    constants: { BARE: Layer::Bare as u32, WING: Layer::Wing as u32 },
);

type Pipeline = RenderPipeline<(FrameBindings, FigureBindings, CoatBindings)>;

pub struct AnimalPass {
    surfaces: Pipeline,
    clear_winged: Pipeline,
    shadows: Pipeline,
    motion: Pipeline,
}

impl AnimalPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = Shader::new(gpu, &ANIMALS);
        let surfaces = Raster {
            vertex: "animal_vertex",
            fragment: Some("animal_fragment"),
            vertex_layout: Some(&LAYOUT),
            targets: &GBUFFER_FORMATS,
            depth: DepthTest::Nearer,
            cull_mode: Some(wgpu::Face::Back),
            ..Raster::default()
        };
        let shadows = Raster {
            fragment: None,
            targets: &[],
            ..surfaces
        };
        let motion = Raster {
            vertex: "motion_vertex",
            fragment: Some("motion_fragment"),
            targets: &[MOTION_FORMAT],
            depth: DepthTest::AlreadyDrawn,
            ..surfaces
        };
        Self {
            surfaces: Pipeline::new(&shader, surfaces),
            clear_winged: Pipeline::new(
                &shader,
                Raster {
                    fragment: Some("clear_winged_fragment"),
                    ..surfaces
                },
            ),
            shadows: Pipeline::new(&shader, shadows),
            motion: Pipeline::new(&shader, motion),
        }
    }

    pub fn prepare(&self, frame: &Frame, figures: &mut Figures) {
        figures.pose(frame);
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Frame, figures: &Figures) {
        if !figures.batches().iter().any(|batch| batch.is_in_view) {
            return;
        }
        let mut pass = recorder.raster_pass("animals", frame.targets.surfaces(Load::Keep));
        let mut triangles = 0;
        for (pipeline, is_clear) in [(&self.surfaces, false), (&self.clear_winged, true)] {
            let level = |batch: &Batch| {
                in_view(batch).filter(|_| (batch.model.kind.wings.clear > 0.0) == is_clear)
            };
            triangles += draw(pipeline, &mut pass, frame.group(), figures, level);
        }
        drop(pass);
        recorder.count_triangles(triangles);
    }

    pub fn draw_shadows(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        view: &View,
        figures: &Figures,
    ) {
        let level = |batch: &Batch| shadow_level(frame, view, batch);
        draw(&self.shadows, pass, frame.group_in(view), figures, level);
    }

    pub fn have_shadows(&self, frame: &Frame, view: &View, figures: &Figures) -> bool {
        figures
            .batches()
            .iter()
            .any(|batch| shadow_level(frame, view, batch).is_some())
    }

    pub fn draw_motion(&self, pass: &mut RenderPass, frame: &Frame, figures: &Figures) {
        draw(&self.motion, pass, frame.group(), figures, |batch| {
            in_view(batch).filter(|_| batch.is_moving)
        });
    }
}

/// A shadow makes do with a coarser mesh, if it is cast at all.
fn shadow_level(frame: &Frame, view: &View, batch: &Batch) -> Option<usize> {
    /// A cascade reaches this many of its radii from the camera.
    const REACH_RADII: f32 = 1.8;
    /// Nothing that is narrower than this many texels casts a shadow.
    const LEAST_TEXELS: f32 = 3.0;

    let radius_m = 1.0 / view.clip_from_world.row(0).truncate().length();
    let texel_m = 2.0 * radius_m / frame.preset.shadow_px as f32;
    let is_studio = frame.scene.outdoors().is_none();
    let is_cast = batch.nearest_m < radius_m * REACH_RADII && batch.size_m > texel_m * LEAST_TEXELS;
    (is_cast || is_studio).then(|| {
        if is_studio {
            0
        } else {
            (batch.level + 1 + usize::from(view.cascade() > Some(0))).min(LEVELS - 1)
        }
    })
}

fn in_view(batch: &Batch) -> Option<usize> {
    batch.is_in_view.then_some(batch.level)
}

/// Draws the batches for which `level` gives one, and returns the number of triangles.
fn draw(
    pipeline: &Pipeline,
    pass: &mut RenderPass,
    view: &super::gpu::BindGroup<FrameBindings>,
    figures: &Figures,
    level: impl Fn(&Batch) -> Option<usize>,
) -> u32 {
    let mut triangles = 0;
    for batch in figures.batches() {
        if let Some(level) = level(batch) {
            pipeline.set(pass, (view, figures.group(), &batch.model.coat));
            triangles += batch.model.draw(pass, level, batch.figures.clone());
        }
    }
    triangles
}
