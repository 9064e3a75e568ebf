//! What the recorded frames of a run add up to.

use super::report::{Pass, SegmentTimes, percentile};
use super::script::Segment;
use crate::dice::Dice;
use crate::game::Game;
use crate::render::FrameProfile;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Tally {
    pub frames_ms: Vec<f64>,
    pub updates_ms: Vec<f64>,
    pub stream_wait: Duration,
    pub plants_resident_max: usize,
    pub plants_drawn_max: u32,
    pub triangles_drawn_max: u32,
    /// Of the game's state in every frame. Runs that agree in it have done the same work.
    pub workload_hash: Dice,
    pub peak_rss_bytes: usize,
    pub peak_gpu_mb: f64,
    /// Each `mean_ms` here is still a sum over the frames.
    pass_totals: Vec<Pass>,
}

impl Tally {
    /// Adds what the GPU did in a frame.
    pub fn add_profile(&mut self, profile: FrameProfile) {
        for (name, kind, ms) in profile.passes {
            match self.pass_totals.iter_mut().find(|pass| pass.name == name) {
                Some(pass) => pass.mean_ms += ms,
                None => self.pass_totals.push(Pass {
                    name,
                    kind,
                    mean_ms: ms,
                }),
            }
        }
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

    pub fn mean_passes(&self) -> Vec<Pass> {
        let mean = |total: &Pass| Pass {
            name: total.name,
            kind: total.kind,
            mean_ms: total.mean_ms / self.frames_ms.len() as f64,
        };
        self.pass_totals.iter().map(mean).collect()
    }

    /// For as many of `segments` as the run has reached.
    pub fn segment_times(&self, segments: &[Segment]) -> Vec<SegmentTimes> {
        let mut times = Vec::new();
        let mut remaining = &self.frames_ms[..];
        for segment in segments {
            let count = remaining.len().min(segment.frames as usize);
            if count == 0 {
                break;
            }
            let (frames_ms, later) = remaining.split_at(count);
            remaining = later;
            times.push(SegmentTimes {
                frames: count,
                p50_frame_ms: percentile(frames_ms, 0.5),
                p99_frame_ms: percentile(frames_ms, 0.99),
            });
        }
        times
    }
}
