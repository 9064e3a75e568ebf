//! Flies a script through the real game at a fixed step, and records wall time. Each frame waits
//! for the chunks that are due and for the GPU, so every run does the same work.

pub mod report;
pub mod script;

use crate::dice::Dice;
use crate::game::flight::Controls;
use crate::loader::{Loader, OpenWorld, Origin, PHASES};
use crate::quality::Quality;
use crate::render::gpu::Gpu;

use crate::render::{Renderer, scaled};
use crate::store::library::Library;
use anyhow::Result;
use report::{LoadPhase, Pass, Report, SegmentTimes, one_percent_low, percentile};
use script::Script;
use std::time::{Duration, Instant};

fn ms(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

pub struct Plan {
    pub script: Script,
    /// Where these are left out, the adapter decides.
    pub quality: Option<Quality>,
    pub render_scale: Option<f64>,
    pub tree_range_m: Option<f64>,
    pub most_frames: u32,
    pub process_began: Instant,
}

/// What the recorded frames add up to.
#[derive(Default)]
struct Tally {
    frames_ms: Vec<f64>,
    updates_ms: Vec<f64>,
    waited: Duration,
    /// With their total times.
    passes: Vec<Pass>,
    resident: usize,
    drawn: u32,
    triangles: u32,
    workload: Dice,
    rss_bytes: usize,
    gpu_mb: f64,
    complete_ms: f64,
}

pub struct Run {
    plan: Plan,
    renderer: Renderer,
    scale: f64,
    open: OpenWorld,
    size: [u32; 2],
    load_phases: Vec<LoadPhase>,
    /// The first frame ends loading. The warm-up follows it, and then the recorded frames.
    frames_drawn: u32,
    segment: usize,
    frames_into_segment: u32,
    frame_began: Instant,
    /// The time that this frame spent in its update, and waiting for chunks.
    spent: [Duration; 2],
    tally: Tally,
}

impl Plan {
    /// Starts on the script's world. As in the game, the GPU is opened meanwhile.
    pub fn begin(&self) -> Loader {
        let (calendar, start) = (self.script.calendar, self.script.start);
        Loader::new(
            Origin::seed(self.script.seed.clone(), Library::builtin().kinds()),
            move |snapshot| {
                snapshot.world.set_calendar(calendar);
                snapshot.camera = start.camera(snapshot.world.wilds());
                Ok(())
            },
        )
    }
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
            ms: ms(loader.phase_began - plan.process_began),
        }];

        let mut renderer = Renderer::new(
            gpu,
            plan.quality.unwrap_or(gpu.class().starting_quality()),
            format,
        );
        renderer.set_view_distance(
            plan.tree_range_m
                .map_or(1.0, |metres| metres as f32 / renderer.reach().canopy_m),
        );

        let mut open = loader.wait(&mut renderer)?;
        open.viewport.profiler.enabled = true;
        load_phases.extend(
            PHASES
                .iter()
                .zip(&loader.times)
                .map(|(&(name, _), &time)| LoadPhase { name, ms: ms(time) }),
        );
        Ok(Self {
            scale: plan
                .render_scale
                .unwrap_or(gpu.class().starting_render_scale()),
            plan,
            renderer,
            open,
            size: [0; 2],
            load_phases,
            frames_drawn: 0,
            segment: 0,
            frames_into_segment: 0,
            frame_began: Instant::now(),
            spent: Default::default(),
            tally: Tally::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.segment == self.plan.script.segments.len()
            || self.tally.frames_ms.len() >= self.plan.most_frames as usize
    }

    fn is_recording(&self) -> bool {
        self.frames_drawn > self.plan.script.warmup_frames
    }

    pub fn update(&mut self) {
        self.frame_began = Instant::now();
        let script = &self.plan.script;
        if self.is_recording() {
            script.segments[self.segment].step(&mut self.open.game, script.fixed_dt);
        } else {
            self.open.game.step(&Controls::default(), script.fixed_dt);
        }
        if self.frames_drawn == 0 {
            return;
        }
        let updating = self.frame_began.elapsed();
        let is_late = self.open.game.stream.progress() < 1.0;
        self.open.game.stream.wait();
        self.spent = [
            updating,
            if is_late {
                self.frame_began.elapsed() - updating
            } else {
                Duration::ZERO
            },
        ];
    }

    pub fn render(&mut self, target: &wgpu::TextureView) {
        self.size = [target.texture().width(), target.texture().height()];
        self.open.draw(&mut self.renderer, target, self.scale);
    }

    /// Waits for the GPU, and records the frame.
    pub fn end_frame(&mut self) -> Result<()> {
        let gpu = &self.renderer.gpu.clone();

        gpu.finish()?;

        let (took, reading) = (
            self.frame_began.elapsed(),
            self.open.viewport.profiler.take(gpu).unwrap_or_default(),
        );
        if self.frames_drawn == 0 {
            let counted: f64 = self.load_phases.iter().map(|phase| phase.ms).sum();
            self.load_phases.push(LoadPhase {
                name: "Drawing the first frame",
                ms: ms(self.plan.process_began.elapsed()) - counted,
            });
            // Play would go on while the distance fills in, but every run must start from the same picture.
            let OpenWorld { game, viewport } = &mut self.open;
            game.stream.wait();
            self.renderer.supply_all(viewport, &game.scene())?;
            self.tally.complete_ms = ms(self.plan.process_began.elapsed());
        }
        if self.is_recording() {
            let (tally, game) = (&mut self.tally, &self.open.game);
            tally.frames_ms.push(ms(took));
            tally.updates_ms.push(ms(self.spent[0]));
            tally.waited += self.spent[1];
            for (name, kind, mean_ms) in reading.passes {
                match tally.passes.iter_mut().find(|pass| pass.name == name) {
                    Some(pass) => pass.mean_ms += mean_ms,
                    None => tally.passes.push(Pass {
                        name,
                        kind,
                        mean_ms,
                    }),
                }
            }
            tally.resident = tally.resident.max(game.stream.plant_count());
            (tally.drawn, tally.triangles) = (
                tally.drawn.max(reading.plants),
                tally.triangles.max(reading.triangles),
            );
            tally.workload = tally.workload.key(game.hash());
            self.frames_into_segment += 1;
            if self.frames_into_segment == self.plan.script.segments[self.segment].frames {
                (self.segment, self.frames_into_segment) = (self.segment + 1, 0);
            }
        }
        // Asking the system is slow, so it is asked now and then.
        if self.frames_drawn.is_multiple_of(30) || self.is_over() {
            self.tally.rss_bytes = self
                .tally
                .rss_bytes
                .max(memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem));
        }
        self.tally.gpu_mb = self.tally.gpu_mb.max(gpu.memory_mb());
        self.frames_drawn += 1;
        Ok(())
    }

    /// The run must be over.
    pub fn report(self) -> Report {
        let (tally, script, info) = (
            self.tally,
            self.plan.script,
            self.renderer.gpu.adapter.get_info(),
        );
        let (frames, reach) = (&tally.frames_ms, self.open.game.stream.reach());
        let mean_frame_ms = frames.iter().sum::<f64>() / frames.len() as f64;
        let mut rest = &frames[..];
        let segments = script.segments.iter().map_while(|segment| {
            let frames = rest
                .split_off(..rest.len().min(segment.frames as usize))
                .filter(|frames| !frames.is_empty())?;
            Some(SegmentTimes {
                frames: frames.len(),
                p50_frame_ms: percentile(frames, 0.5),
                p99_frame_ms: percentile(frames, 0.99),
            })
        });
        Report {
            format: 1,
            name: script.name,
            adapter: info.name,
            backend: info.backend.to_string(),
            size: self.size,
            render_size: scaled(self.size, self.scale as f32),
            quality: self.renderer.quality,
            threads: rayon::current_num_threads(),
            seed: script.seed.json(),
            frames: frames.len(),
            fixed_dt: script.fixed_dt,
            load_ms: self.load_phases.iter().map(|phase| phase.ms).sum(),
            load_phases: self.load_phases,
            load_complete_ms: tally.complete_ms,
            avg_fps: 1e3 / mean_frame_ms,
            one_percent_low_fps: one_percent_low(frames),
            mean_frame_ms,
            p50_frame_ms: percentile(frames, 0.5),
            p95_frame_ms: percentile(frames, 0.95),
            p99_frame_ms: percentile(frames, 0.99),
            max_frame_ms: percentile(frames, 1.0),
            segments: segments.collect(),
            update_p99_ms: percentile(&tally.updates_ms, 0.99),
            stream_wait_ms: ms(tally.waited),
            passes: tally
                .passes
                .into_iter()
                .map(|pass| Pass {
                    mean_ms: pass.mean_ms / frames.len() as f64,
                    ..pass
                })
                .collect(),
            plants_resident_max: tally.resident,
            plants_drawn_max: tally.drawn,
            triangles_drawn_max: tally.triangles,
            plant_distance_m: reach.canopy_m,
            terrain_distance_m: reach.terrain_m,
            peak_rss_mb: tally.rss_bytes as f64 / f64::from(1 << 20),
            gpu_memory_mb: tally.gpu_mb,
            workload_hash: format!("{:016x}", tally.workload.0),
        }
    }
}
