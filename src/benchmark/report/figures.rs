//! The figures of a report. Their names and their order are those of the JSON file, which is a
//! released format.

use crate::quality::Quality;
use crate::render::PassKind;
use serde::Serialize;
use serde_json::Value;

/// The version of the file's format.
pub const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    pub format: u32,
    pub name: String,
    pub adapter: String,
    pub backend: String,
    pub size: [u32; 2],
    pub render_size: [u32; 2],
    pub quality: Quality,
    pub threads: usize,
    /// A number if it is one, and otherwise text.
    pub seed: Value,
    pub land: &'static str,
    pub frames: usize,
    pub fixed_dt: f64,
    /// From the start of the process to the first playable frame: the sum of `load_phases`.
    pub load_ms: f64,
    pub load_phases: Vec<LoadPhase>,
    /// From the start of the process until even the distance has filled in.
    pub load_complete_ms: f64,
    pub avg_fps: f64,
    pub one_percent_low_fps: f64,
    pub mean_frame_ms: f64,
    pub p50_frame_ms: f64,
    pub p95_frame_ms: f64,
    pub p99_frame_ms: f64,
    pub max_frame_ms: f64,
    pub segments: Vec<SegmentTimes>,
    pub update_p99_ms: f64,
    /// Over all the recorded frames.
    pub stream_wait_ms: f64,
    /// Empty where the adapter has no timestamps.
    pub passes: Vec<Pass>,
    pub plants_resident_max: usize,
    pub plants_drawn_max: u32,
    pub triangles_drawn_max: u32,
    pub plant_distance_m: f32,
    pub terrain_distance_m: f32,
    pub peak_rss_mb: f64,
    pub gpu_memory_mb: f64,
    /// Runs that agree in this have done the same work.
    pub workload_hash: String,
    /// In the frustum, whether or not something hides them.
    pub plants_in_view_max: u32,
    #[serde(skip)]
    pub frame_times: Vec<FrameTimes>,
}

pub struct FrameTimes {
    pub ms: f64,
    /// In the order of [`Report::passes`]. Those that are left off the end took no time.
    pub passes_ms: Vec<f32>,
}

impl FrameTimes {
    pub fn whole_ms(frames: &[Self]) -> Vec<f64> {
        frames.iter().map(|frame| frame.ms).collect()
    }

    pub fn mean_of_pass(frames: &[Self], pass: usize) -> f64 {
        let ms_in = |frame: &Self| f64::from(frame.passes_ms.get(pass).copied().unwrap_or(0.0));
        frames.iter().map(ms_in).sum::<f64>() / frames.len() as f64
    }
}

#[derive(Serialize)]
pub struct LoadPhase {
    pub name: &'static str,
    pub ms: f64,
}

#[derive(Serialize)]
pub struct SegmentTimes {
    pub frames: usize,
    pub p50_frame_ms: f64,
    pub p99_frame_ms: f64,
    pub name: String,
    pub passes: Vec<Pass>,
}

#[derive(Serialize)]
pub struct Pass {
    pub name: &'static str,
    pub kind: PassKind,
    pub mean_ms: f64,
}
