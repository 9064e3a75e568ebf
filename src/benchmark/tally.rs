//! What the recorded frames of a run add up to.

use super::report::{FrameTimes, Pass, SegmentTimes, percentile};
use super::script::Segment;
use crate::dice::Dice;
use crate::game::Game;
use crate::render::{FrameProfile, PassKind};
use std::time::Duration;

#[derive(Default)]
pub(super) struct Tally {
    pub frames: Vec<FrameTimes>,
    pub updates_ms: Vec<f64>,
    pub stream_wait: Duration,
    pub plants_resident_max: usize,
    pub plants_in_view_max: u32,
    pub plants_drawn_max: u32,
    pub triangles_drawn_max: u32,
    /// Of the game's state in every frame. Runs that agree in it have done the same work.
    pub workload_hash: Dice,
    pub peak_rss_bytes: usize,
    pub peak_gpu_mb: f64,
    /// In the order in which they were first met.
    passes: Vec<(&'static str, PassKind)>,
}

impl Tally {
    /// Adds a frame that took `ms`, with what the GPU did in it.
    pub fn add_frame(&mut self, ms: f64, profile: FrameProfile) {
        let mut passes_ms = vec![0.0; self.passes.len()];
        for (name, kind, ms) in profile.passes {
            match self.passes.iter().position(|&(known, _)| known == name) {
                Some(pass) => passes_ms[pass] += ms as f32,
                None => {
                    self.passes.push((name, kind));
                    passes_ms.push(ms as f32);
                }
            }
        }
        self.frames.push(FrameTimes { ms, passes_ms });
        self.plants_in_view_max = self.plants_in_view_max.max(profile.plants_in_view);
        self.plants_drawn_max = self.plants_drawn_max.max(profile.plants);
        self.triangles_drawn_max = self.triangles_drawn_max.max(profile.triangles);
    }

    /// Adds the state of the game in a frame.
    pub fn add_game(&mut self, game: &Game) {
        self.plants_resident_max = self.plants_resident_max.max(game.stream.plant_count());
        self.workload_hash = self.workload_hash.key(game.hash());
    }

    pub fn sample_rss(&mut self) {
        let rss_bytes = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        self.peak_rss_bytes = self.peak_rss_bytes.max(rss_bytes);
    }

    pub fn mean_passes(&self, frames: &[FrameTimes]) -> Vec<Pass> {
        let mean = |(pass, &(name, kind))| Pass {
            name,
            kind,
            mean_ms: FrameTimes::mean_of_pass(frames, pass),
        };
        self.passes.iter().enumerate().map(mean).collect()
    }

    /// For as many of `segments` as the run has reached.
    pub fn segment_times(&self, segments: &[Segment]) -> Vec<SegmentTimes> {
        let mut times = Vec::new();
        let mut remaining = &self.frames[..];
        for segment in segments {
            let count = remaining.len().min(segment.frames as usize);
            if count == 0 {
                break;
            }
            let (frames, later) = remaining.split_at(count);
            remaining = later;
            let frames_ms = FrameTimes::whole_ms(frames);
            times.push(SegmentTimes {
                frames: count,
                p50_frame_ms: percentile(&frames_ms, 0.5),
                p99_frame_ms: percentile(&frames_ms, 0.99),
                name: segment.name.clone(),
                passes: self.mean_passes(frames),
            });
        }
        times
    }
}
