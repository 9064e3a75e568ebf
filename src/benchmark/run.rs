//! One run of a benchmark, from loading to its report.

use super::report::{FORMAT, FrameTimes, LoadPhase, Report, one_percent_low, percentile};
use super::script::Script;
use super::tally::Tally;
use crate::game::flight::Controls;
use crate::loader::{Loader, OpenWorld, Origin, PHASES};
use crate::quality::Quality;
use crate::render::gpu::Gpu;
use crate::render::{FrameProfile, Renderer, scaled};
use crate::store::library::Library;
use anyhow::Result;
use std::time::{Duration, Instant};

/// Asking the system for the resident set size is slow, so it is asked only this often.
const RSS_SAMPLE_INTERVAL_FRAMES: u32 = 30;
const BYTES_PER_MB: f64 = 1_048_576.0;

fn ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// What to run.
pub struct Plan {
    pub script: Script,
    /// Where these are left out, the adapter decides.
    pub quality: Option<Quality>,
    pub render_scale: Option<f64>,
    pub tree_range_m: Option<f64>,
    /// The run stops after this many recorded frames, even if the script goes on.
    pub max_frames: u32,
    pub process_began: Instant,
}

impl Plan {
    /// Starts on the script's world. As in the game, the GPU is opened meanwhile.
    pub fn begin(&self) -> Loader {
        let species = Library::builtin().kinds();
        let origin = Origin::seed(self.script.seed.clone(), species.clone());
        let opening = self.script.opening.clone();
        Loader::new(origin, move |snapshot| opening.arrange(snapshot)).painting(species)
    }

    fn renderer(&self, gpu: &Gpu, format: wgpu::TextureFormat) -> Renderer {
        let quality = self.quality.unwrap_or(gpu.class().starting_quality());
        let mut renderer = Renderer::new(gpu, quality, format);
        let view_distance = self
            .tree_range_m
            .map_or(1.0, |range_m| range_m as f32 / renderer.reach().canopy_m);
        renderer.set_view_distance(view_distance);
        renderer
    }
}

/// Each frame is [`Run::update`], [`Run::render`] and [`Run::end_frame`]. The first frame ends
/// loading. The warm-up follows it, and then the recorded frames. A cut is not timed, and has a
/// warm-up of its own.
pub struct Run {
    plan: Plan,
    renderer: Renderer,
    open: OpenWorld,
    target_size: [u32; 2],
    load_phases: Vec<LoadPhase>,
    /// From the start of the process until even the distance has filled in.
    load_complete_ms: f64,
    frames_drawn: u32,
    /// The frames that are still to be drawn before any is recorded.
    warmup_left: u32,
    segment: usize,
    frames_into_segment: u32,
    frame_began: Instant,
    /// The time that this frame has spent in its update.
    update_time: Duration,
    /// The time that this frame has spent waiting for chunks.
    stream_wait: Duration,
    tally: Tally,
}

impl Run {
    /// `format` is that of the targets.
    pub fn new(
        plan: Plan,
        mut loader: Loader,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let mut load_phases = vec![LoadPhase {
            name: "Starting",
            ms: ms(loader.phase_began() - plan.process_began),
        }];
        let mut renderer = plan.renderer(gpu, format);
        let mut open = loader.wait(&mut renderer)?;
        open.viewport.profiler.enabled = true;
        for (&(name, _), &time) in PHASES.iter().zip(loader.phase_times()) {
            load_phases.push(LoadPhase { name, ms: ms(time) });
        }
        Ok(Self {
            warmup_left: plan.script.warmup_frames,
            plan,
            renderer,
            open,
            target_size: [0; 2],
            load_phases,
            load_complete_ms: 0.0,
            frames_drawn: 0,
            segment: 0,
            frames_into_segment: 0,
            frame_began: Instant::now(),
            update_time: Duration::ZERO,
            stream_wait: Duration::ZERO,
            tally: Tally::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.segment == self.plan.script.segments.len()
            || self.tally.frames.len() >= self.plan.max_frames as usize
    }

    fn is_recording(&self) -> bool {
        self.frames_drawn > 0 && self.warmup_left == 0
    }

    pub fn update(&mut self) {
        self.frame_began = Instant::now();
        let script = &self.plan.script;
        if self.is_recording() {
            let segment = &script.segments[self.segment];
            segment.step(
                &mut self.open.game,
                self.frames_into_segment,
                script.fixed_dt,
            );
        } else {
            self.open.game.step(&Controls::default(), script.fixed_dt);
        }
        if self.frames_drawn == 0 {
            return;
        }
        self.update_time = self.frame_began.elapsed();
        let is_late = self.open.game.stream.progress() < 1.0;
        self.open.game.stream.wait();
        self.stream_wait = if is_late {
            self.frame_began.elapsed() - self.update_time
        } else {
            Duration::ZERO
        };
    }

    pub fn render(&mut self, target: &wgpu::TextureView) {
        self.target_size = [target.texture().width(), target.texture().height()];
        let scale = self.render_scale();
        self.open.draw(&mut self.renderer, target, scale);
    }

    /// Unless the plan gives one, as in a game with the settings that it starts with.
    fn render_scale(&self) -> f64 {
        let class = self.renderer.gpu.class();
        let usual = class
            .starting_render_scale()
            .min(class.fitting_scale(self.target_size));
        self.plan.render_scale.unwrap_or(usual)
    }

    /// Waits for the GPU, and records the frame.
    pub fn end_frame(&mut self) -> Result<()> {
        self.renderer.gpu.finish()?;
        let frame_time = self.frame_began.elapsed();
        let profile = self.open.viewport.profiler.take(&self.renderer.gpu);
        if self.frames_drawn == 0 {
            self.finish_loading()?;
        } else if self.is_recording() {
            self.record_frame(frame_time, profile.unwrap_or_default());
            self.advance_script()?;
        } else {
            self.warmup_left -= 1;
        }
        if self.frames_drawn.is_multiple_of(RSS_SAMPLE_INTERVAL_FRAMES) || self.is_over() {
            self.tally.sample_rss();
        }
        self.tally.peak_gpu_mb = self.tally.peak_gpu_mb.max(self.renderer.gpu.memory_mb());
        self.frames_drawn += 1;
        Ok(())
    }

    fn load_ms(&self) -> f64 {
        self.load_phases.iter().map(|phase| phase.ms).sum()
    }

    fn finish_loading(&mut self) -> Result<()> {
        let counted_ms = self.load_ms();
        self.load_phases.push(LoadPhase {
            name: "Drawing the first frame",
            ms: ms(self.plan.process_began.elapsed()) - counted_ms,
        });
        // Play would go on while the distance fills in, but every run must start from the same
        // picture.
        let OpenWorld { game, viewport } = &mut self.open;
        game.wait_for_view();
        self.plan.script.opening.herd.gather(game)?;
        self.renderer.supply_all(viewport, &game.scene())?;
        self.load_complete_ms = ms(self.plan.process_began.elapsed());
        self.begin_segment()
    }

    fn record_frame(&mut self, frame_time: Duration, profile: FrameProfile) {
        self.tally.add_frame(ms(frame_time), profile);
        self.tally.updates_ms.push(ms(self.update_time));
        self.tally.stream_wait += self.stream_wait;
        self.tally.add_game(&self.open.game);
    }

    fn advance_script(&mut self) -> Result<()> {
        self.frames_into_segment += 1;
        if self.frames_into_segment < self.plan.script.segments[self.segment].frames {
            return Ok(());
        }
        self.segment += 1;
        self.frames_into_segment = 0;
        if self.is_over() {
            return Ok(());
        }
        self.begin_segment()
    }

    fn begin_segment(&mut self) -> Result<()> {
        let script = &self.plan.script;
        let Some(cut) = &script.segments[self.segment].cut else {
            return Ok(());
        };
        let OpenWorld { game, viewport } = &mut self.open;
        cut.cut_to(game)?;
        self.warmup_left = script.warmup_frames;
        self.renderer.supply_all(viewport, &game.scene())
    }

    /// The run must be over.
    pub fn report(self) -> Report {
        let load_ms = self.load_ms();
        let render_size = scaled(self.target_size, self.render_scale() as f32);
        let tally = self.tally;
        let script = self.plan.script;
        let adapter = self.renderer.gpu.adapter.get_info();
        let reach = self.open.game.stream.reach();
        let frames_ms = &FrameTimes::whole_ms(&tally.frames);
        let mean_frame_ms = frames_ms.iter().sum::<f64>() / frames_ms.len() as f64;
        Report {
            format: FORMAT,
            name: script.name,
            adapter: adapter.name,
            backend: adapter.backend.to_string(),
            size: self.target_size,
            render_size,
            quality: self.renderer.quality,
            threads: rayon::current_num_threads(),
            seed: script.seed.json(),
            land: script.seed.land().name(),
            frames: frames_ms.len(),
            fixed_dt: script.fixed_dt,
            load_ms,
            load_phases: self.load_phases,
            load_complete_ms: self.load_complete_ms,
            avg_fps: 1e3 / mean_frame_ms,
            one_percent_low_fps: one_percent_low(frames_ms),
            mean_frame_ms,
            p50_frame_ms: percentile(frames_ms, 0.5),
            p95_frame_ms: percentile(frames_ms, 0.95),
            p99_frame_ms: percentile(frames_ms, 0.99),
            max_frame_ms: percentile(frames_ms, 1.0),
            segments: tally.segment_times(&script.segments),
            update_p99_ms: percentile(&tally.updates_ms, 0.99),
            stream_wait_ms: ms(tally.stream_wait),
            passes: tally.mean_passes(&tally.frames),
            plants_resident_max: tally.plants_resident_max,
            plants_drawn_max: tally.plants_drawn_max,
            triangles_drawn_max: tally.triangles_drawn_max,
            plant_distance_m: reach.canopy_m,
            terrain_distance_m: reach.terrain_m,
            peak_rss_mb: tally.peak_rss_bytes as f64 / BYTES_PER_MB,
            gpu_memory_mb: tally.peak_gpu_mb,
            workload_hash: format!("{:016x}", tally.workload_hash.0),
            plants_in_view_max: tally.plants_in_view_max,
            frame_times: tally.frames,
        }
    }
}
