//! Exports a square of land with the soil that the ground's shaders give it. In the game that goes
//! on behind whatever the player does next.

use crate::exchange::landscape::{self, Options, STEPS, Square};
use crate::render::SoilSurvey;
use crate::render::gpu::Gpu;
use crate::task::Task;
use crate::words::counted;
use crate::world::World;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// As [`landscape::export`]. Returns what to tell the user.
pub fn export_land(
    gpu: &Gpu,
    (world, square): (&World, Square),
    options: &Options,
    folder: &Path,
    step_done: impl FnMut(),
) -> Result<String> {
    let survey = SoilSurvey::new(gpu);
    let bedrock = world.land().atlas.kind.bedrock();
    let soil_of = |tile: &_| survey.soil_of(tile, bedrock);
    let plants = landscape::export((world, square), options, &soil_of, folder, step_done)?;
    let plants = counted(plants, "plant", "plants");
    Ok(format!("Wrote {} with {plants}", folder.display()))
}

pub struct LandExport {
    pub(super) gpu: Gpu,
    /// Where a folder with a bare name goes.
    pub exports: PathBuf,
    writing: Task<Result<String>>,
    steps_done: Arc<AtomicUsize>,
    /// What the player was told of the last one, if it was written.
    pub written: Option<String>,
}

impl LandExport {
    pub(super) fn new(gpu: &Gpu, exports: PathBuf) -> Self {
        Self {
            gpu: gpu.clone(),
            exports,
            writing: Task::default(),
            steps_done: Arc::default(),
            written: None,
        }
    }

    pub fn start(&mut self, world: World, square: Square, options: Options, folder: PathBuf) {
        self.steps_done = Arc::default();
        self.written = None;
        let steps_done = self.steps_done.clone();
        let gpu = self.gpu.clone();
        self.writing.start_on_thread(move || {
            let step_done = || {
                steps_done.fetch_add(1, Ordering::Relaxed);
            };
            export_land(&gpu, (&world, square), &options, &folder, step_done)
        });
    }

    /// From 0 to 1, while there is one.
    pub fn progress(&self) -> Option<f32> {
        let share = self.steps_done.load(Ordering::Relaxed) as f32 / STEPS as f32;
        self.writing.is_running().then_some(share)
    }

    /// Once, when it has ended: what to tell the player.
    pub(super) fn take_outcome(&mut self) -> Option<Result<String>> {
        let outcome = self.writing.take()?;
        self.written = outcome.as_ref().ok().cloned();
        Some(outcome)
    }
}
