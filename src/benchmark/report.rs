//! What a benchmark found: as JSON, as a table, and against an older report.

use crate::quality::Quality;
use crate::render::PassKind;
use crate::text_file::{self, json_number};
use crate::words::counted;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::Value;
use std::fmt::Write;
use std::path::Path;

/// A median that is slower than the older one by more than this share fails the comparison.
const TOLERANCE: f64 = 0.05;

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
    pub frames: usize,
    pub fixed_dt: f64,
    pub load_ms: f64,
    pub load_phases: Vec<LoadPhase>,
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
    pub stream_wait_ms: f64,
    pub passes: Vec<Pass>,
    pub plants_resident_max: usize,
    pub plants_drawn_max: u32,
    pub triangles_drawn_max: u32,
    pub plant_distance_m: f32,
    pub terrain_distance_m: f32,
    pub peak_rss_mb: f64,
    pub gpu_memory_mb: f64,
    pub workload_hash: String,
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
}

#[derive(Serialize)]
pub struct Pass {
    pub name: &'static str,
    pub kind: PassKind,
    pub mean_ms: f64,
}

/// The value that `share` of the samples do not exceed, by nearest rank.
pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((share * sorted.len() as f64).ceil() as usize).clamp(1, sorted.len()) - 1]
}

/// The frame rate over the slowest hundredth of the frames.
pub fn one_percent_low(frames_ms: &[f64]) -> f64 {
    let mut sorted = frames_ms.to_vec();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let slowest = &sorted[..sorted.len().div_ceil(100)];
    1e3 * slowest.len() as f64 / slowest.iter().sum::<f64>()
}

impl Report {
    pub fn table(&self) -> String {
        let Self {
            name,
            adapter,
            backend,
            size: [width, height],
            render_size: [inner_width, inner_height],
            frames,
            threads,
            seed,
            ..
        } = self;
        let mut table = format!(
            "{name} on {adapter} ({backend})\n{width}x{height} rendered at {inner_width}x{inner_height}, {}, seed {seed}, {}, {}\n",
            self.quality.name(),
            counted(threads, "thread", "threads"),
            counted(frames, "frame", "frames"),
        );
        let mut row = |label: &str, text: String| table += &format!("\n{label:<24}{text}");
        row(
            "load",
            format!(
                "{:.0} ms until playable, {:.0} until complete",
                self.load_ms, self.load_complete_ms
            ),
        );
        row(
            "frame rate",
            format!(
                "{:.1} average, {:.1} in the slowest 1%",
                self.avg_fps, self.one_percent_low_fps
            ),
        );
        row(
            "frame",
            format!(
                "{:.2} ms median, {:.2} p95, {:.2} p99, {:.2} longest",
                self.p50_frame_ms, self.p95_frame_ms, self.p99_frame_ms, self.max_frame_ms
            ),
        );
        for (number, segment) in (1..).zip(&self.segments).take(12) {
            row(
                &format!("  segment {number}"),
                format!(
                    "{:.2} ms median, {:.2} p99",
                    segment.p50_frame_ms, segment.p99_frame_ms
                ),
            );
        }
        row(
            "update",
            format!(
                "{:.2} ms p99, {:.0} ms waiting for chunks",
                self.update_p99_ms, self.stream_wait_ms
            ),
        );
        for pass in &self.passes {
            row(
                &format!("  {}", pass.name),
                format!(
                    "{:.3} ms, {}",
                    pass.mean_ms,
                    if pass.kind == PassKind::Raster {
                        "raster"
                    } else {
                        "compute"
                    }
                ),
            );
        }
        row(
            "plants at the peak",
            format!(
                "{} resident, {} drawn",
                self.plants_resident_max, self.plants_drawn_max
            ),
        );
        row(
            "triangles at the peak",
            self.triangles_drawn_max.to_string(),
        );
        row(
            "distance",
            format!(
                "trees to {} m, terrain to {} m",
                self.plant_distance_m, self.terrain_distance_m
            ),
        );
        row(
            "memory",
            format!(
                "{:.0} MB process, {:.0} MB GPU",
                self.peak_rss_mb, self.gpu_memory_mb
            ),
        );
        row("workload hash", self.workload_hash.clone());
        table
    }
}

/// An older report.
pub struct Baseline {
    fields: Value,
    pub median_ms: f64,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let not_one = || format!("{} is not a benchmark report", path.display());
        let fields = text_file::parse_json(&text_file::read(path)?).with_context(not_one)?;
        let median_ms = json_number(&fields["p50_frame_ms"])
            .filter(|&median| median > 0.0)
            .context("it needs p50_frame_ms, as a number above 0")
            .with_context(not_one)?;
        Ok(Self { fields, median_ms })
    }

    /// A line for each figure that both reports have.
    pub fn changes(&self, report: &Report) -> Result<String> {
        let mut table = format!("{:<24}{:>14}{:>14}{:>10}", "", "before", "now", "change");
        for (name, now) in serde_json::to_value(report)?
            .as_object()
            .into_iter()
            .flatten()
        {
            let before = &self.fields[name];
            let is_setting = [
                "format",
                "name",
                "adapter",
                "size",
                "render_size",
                "quality",
                "threads",
                "seed",
                "frames",
                "fixed_dt",
            ]
            .contains(&name.as_str());
            let is_same = before == now || now.is_number() && json_number(before) == now.as_f64();
            if is_setting && !is_same && !before.is_null() {
                tracing::warn!("the runs differ in {name}: {before} before, and {now} now");
            } else if let (Some(before), Some(now), false) =
                (json_number(before), now.as_f64(), is_setting)
            {
                let change = if before == 0.0 {
                    String::new()
                } else {
                    format!("{:+.1}%", (now / before - 1.0) * 100.0)
                };
                write!(table, "\n{name:<24}{before:>14.2}{now:>14.2}{change:>10}")?;
            }
        }
        Ok(table)
    }

    pub fn judge(&self, report: &Report) -> Result<()> {
        let slower = report.p50_frame_ms / self.median_ms - 1.0;
        ensure!(
            slower <= TOLERANCE,
            "the median frame is {:.1}% slower than before",
            slower * 100.0
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_of_a_known_series() {
        let frames: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(
            [0.5, 0.95, 0.99, 1.0].map(|share| percentile(&frames, share)),
            [100.0, 190.0, 198.0, 200.0]
        );
        assert_eq!(one_percent_low(&frames), 1e3 / 199.5);
        assert_eq!(percentile(&[7.0], 0.5), 7.0);
    }
}
