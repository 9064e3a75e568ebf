//! `wildseed --benchmark`.

use super::print::say;
use super::progress::with_spinner;
use super::run_chart;
use super::values;
use crate::app::window::{self, WindowClient};
use crate::benchmark::report::{Baseline, Report};
use crate::benchmark::script::{MAX_FRAMES, Script};
use crate::benchmark::{Plan, Run};
use crate::land::{LandKind, Seed};
use crate::loader::Loader;
use crate::output;
use crate::quality::Quality;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Instant;

const DEFAULT_SIZE: [u32; 2] = [1920, 1080];

#[derive(clap::Args)]
#[group(requires = "benchmark")]
#[command(next_help_heading = "Benchmark")]
pub struct Options {
    /// Open no window
    #[arg(long)]
    headless: bool,
    /// The picture's size [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// How much is drawn [default: what suits the adapter]
    #[arg(long, ignore_case = true)]
    quality: Option<Quality>,
    /// The rendered size against the picture's [default: what suits the size and the adapter]
    #[arg(long, value_name = "PERCENT", value_parser = values::within::<25, 100>)]
    render_scale: Option<f64>,
    /// How far single trees are drawn [default: the quality's]
    #[arg(long, value_name = "M", value_parser = values::within::<250, 8000>)]
    tree_range: Option<f64>,
    /// Stop after this many recorded frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_FRAMES.into()))]
    frames: Option<u32>,
    /// Write every figure to a file
    #[arg(long, value_name = "OUT.json", value_parser = values::path())]
    report: Option<PathBuf>,
    /// Draw the frame times over the run, by pass
    #[arg(long, value_name = "OUT.png", value_parser = values::picture())]
    chart: Option<PathBuf>,
    /// Print the change from an older report, and fail if the median is over 5% slower
    #[arg(long, value_name = "OLD.json", value_parser = values::path())]
    compare: Option<PathBuf>,
}

impl WindowClient for Run {
    fn update(&mut self, _: &winit::window::Window) -> Result<bool> {
        if !self.is_over() {
            self.update();
        }
        Ok(!self.is_over())
    }

    fn render(&mut self, target: &wgpu::TextureView) {
        self.render(target);
    }

    fn end_frame(&mut self) -> Result<()> {
        self.end_frame()
    }
}

impl Options {
    pub fn run(
        self,
        name: &Path,
        seed: Option<Seed>,
        land: Option<LandKind>,
        process_began: Instant,
    ) -> Result<()> {
        let baseline = self.compare.as_deref().map(Baseline::read).transpose()?;
        let mut script = Script::find(name)?;
        self.report
            .iter()
            .chain(&self.chart)
            .try_for_each(|path| output::check(path))?;
        let land = land.unwrap_or(script.seed.land());
        script.seed = seed.unwrap_or(script.seed).with_land(land);
        let report = self.measure(Plan {
            script,
            quality: self.quality,
            render_scale: self.render_scale.map(|percent| percent / 100.0),
            tree_range_m: self.tree_range,
            max_frames: self.frames.unwrap_or(MAX_FRAMES),
            process_began,
        })?;
        // The table comes out even if the file cannot be written, and the other way round.
        let said = say(report.table());
        if let Some(path) = &self.report {
            output::write(path, serde_json::to_string_pretty(&report)? + "\n")?;
        }
        if let Some(path) = &self.chart {
            run_chart::save(&report, path)?;
        }
        said?;
        let Some(baseline) = baseline else {
            return Ok(());
        };
        say(format_args!("\n{}", baseline.changes(&report)?))?;
        baseline.judge(&report)
    }

    /// In a window, if one is wanted and there is a display.
    fn measure(&self, plan: Plan) -> Result<Report> {
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let loader = plan.begin();
        let run = if self.headless {
            run_headless(plan, loader, size)?
        } else if let Ok(mut events) = window::connect() {
            window::run(&mut events, window::WindowMode::Measured(size), |display| {
                Run::new(plan, loader, &display.gpu, display.format())
            })?
        } else {
            tracing::warn!("there is no display, so the benchmark runs headless");
            run_headless(plan, loader, size)?
        };
        ensure!(
            run.is_over(),
            "the window was closed before the benchmark ended"
        );
        Ok(run.report())
    }
}

fn run_headless(plan: Plan, loader: Loader, size: [u32; 2]) -> Result<Run> {
    let gpu = Gpu::headless()?;
    // The spinner and its thread are gone before the first frame, so they slow none.
    let mut run = with_spinner("Loading the world", || {
        Run::new(plan, loader, &gpu, CANVAS_FORMAT)
    })?;
    let canvas = gpu.canvas(size);
    while !run.is_over() {
        run.update();
        run.render(&canvas);
        run.end_frame()?;
    }
    Ok(run)
}
