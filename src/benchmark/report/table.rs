//! A report as text for the terminal.

use super::figures::{Report, SegmentTimes};
use crate::render::PassKind;
use crate::words::counted;

/// In characters.
pub(super) const LABEL_WIDTH: usize = 24;
/// Only the JSON has the segments beyond these.
const MAX_SEGMENT_ROWS: usize = 12;

fn add_row(table: &mut String, label: &str, text: &str) {
    *table += &format!("\n{label:<LABEL_WIDTH$}{text}");
}

impl SegmentTimes {
    /// As much of its name as fits before the figures, on one line.
    pub(super) fn label(&self) -> String {
        let indented = "  ".chars().chain(self.name.chars());
        let printable = indented.filter(|letter| !letter.is_control());
        printable.take(LABEL_WIDTH - 1).collect()
    }
}

impl Report {
    pub fn table(&self) -> String {
        let mut table = self.heading();
        self.add_wall_times(&mut table);
        self.add_passes(&mut table);
        self.add_workload(&mut table);
        table
    }

    pub fn heading(&self) -> String {
        let Self {
            name,
            adapter,
            backend,
            size: [width, height],
            render_size: [render_width, render_height],
            seed,
            land,
            ..
        } = self;
        let quality = self.quality.name();
        let threads = counted(self.threads, "thread", "threads");
        let frames = counted(self.frames, "frame", "frames");
        format!(
            "{name} on {adapter} ({backend})\n\
             {width}x{height} rendered at {render_width}x{render_height}, {quality}, \
             seed {seed}, {land}, {threads}, {frames}\n"
        )
    }

    fn add_wall_times(&self, table: &mut String) {
        let load = format!(
            "{:.0} ms until playable, {:.0} until complete",
            self.load_ms, self.load_complete_ms
        );
        add_row(table, "load", &load);
        let frame_rate = format!(
            "{:.1} average, {:.1} in the slowest 1%",
            self.avg_fps, self.one_percent_low_fps
        );
        add_row(table, "frame rate", &frame_rate);
        let frame = format!(
            "{:.2} ms median, {:.2} p95, {:.2} p99, {:.2} longest",
            self.p50_frame_ms, self.p95_frame_ms, self.p99_frame_ms, self.max_frame_ms
        );
        add_row(table, "frame", &frame);
        for segment in self.segments.iter().take(MAX_SEGMENT_ROWS) {
            let times = format!(
                "{:.2} ms median, {:.2} p99",
                segment.p50_frame_ms, segment.p99_frame_ms
            );
            add_row(table, &segment.label(), &times);
        }
        let update = format!(
            "{:.2} ms p99, {:.0} ms waiting for chunks",
            self.update_p99_ms, self.stream_wait_ms
        );
        add_row(table, "update", &update);
    }

    fn add_passes(&self, table: &mut String) {
        for pass in &self.passes {
            let kind = match pass.kind {
                PassKind::Raster => "raster",
                PassKind::Compute => "compute",
            };
            let time = format!("{:.3} ms, {kind}", pass.mean_ms);
            add_row(table, &format!("  {}", pass.name), &time);
        }
    }

    fn add_workload(&self, table: &mut String) {
        let plants = format!(
            "{} resident, {} in view, {} drawn",
            self.plants_resident_max, self.plants_in_view_max, self.plants_drawn_max
        );
        add_row(table, "plants at the peak", &plants);
        let triangles = self.triangles_drawn_max.to_string();
        add_row(table, "triangles at the peak", &triangles);
        let distance = format!(
            "trees to {} m, terrain to {} m",
            self.plant_distance_m, self.terrain_distance_m
        );
        add_row(table, "distance", &distance);
        let memory = format!(
            "{:.0} MB process, {:.0} MB GPU",
            self.peak_rss_mb, self.gpu_memory_mb
        );
        add_row(table, "memory", &memory);
        add_row(table, "workload hash", &self.workload_hash);
    }
}
