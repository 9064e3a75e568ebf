//! A benchmark's frames as a picture: the GPU's passes stacked, under a line for the whole frame.

use super::picture::{draw_page, save_picture};
use crate::benchmark::report::{FrameTimes, Report};
use crate::render::Interface;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::ui::{charts, theme};
use anyhow::Result;
use egui::{Align2, Color32, Rect, Stroke, Ui, pos2, vec2};
use std::path::Path;

const SIZE: [u32; 2] = [1600, 900];
/// The room for the title, the axes and the key.
const PLOT: Rect = Rect::from_min_max(pos2(70.0, 130.0), pos2(1320.0, 840.0));
const SIXTY_A_SECOND_MS: f64 = 1e3 / 60.0;
/// For the passes, in their order. Neighbours differ in lightness too.
const FILLS: [Color32; 16] = [
    Color32::from_rgb(52, 84, 122),
    Color32::from_rgb(150, 184, 214),
    Color32::from_rgb(62, 104, 54),
    Color32::from_rgb(174, 200, 120),
    Color32::from_rgb(150, 76, 40),
    Color32::from_rgb(232, 186, 104),
    Color32::from_rgb(104, 66, 116),
    Color32::from_rgb(208, 170, 200),
    Color32::from_rgb(30, 118, 120),
    Color32::from_rgb(150, 214, 200),
    Color32::from_rgb(176, 48, 62),
    Color32::from_rgb(240, 160, 140),
    Color32::from_rgb(112, 104, 32),
    Color32::from_rgb(214, 208, 96),
    Color32::from_rgb(84, 84, 92),
    Color32::from_rgb(176, 176, 180),
];

/// What turns frames and times into places on the page.
struct Axes {
    frames: usize,
    top_ms: f64,
}

impl Axes {
    fn x(&self, frame: usize) -> f32 {
        (PLOT.left() + PLOT.width() * frame as f32 / self.frames as f32).round()
    }

    fn y(&self, ms: f64) -> f32 {
        PLOT.bottom() - PLOT.height() * (ms / self.top_ms).min(1.0) as f32
    }
}

pub fn save(report: &Report, path: &Path) -> Result<()> {
    let gpu = Gpu::headless()?;
    let interface = &mut Interface::new(&gpu, CANVAS_FORMAT);
    save_picture(
        draw_page(&gpu, interface, SIZE, |ui| draw(report, ui))?,
        path,
    )
}

fn draw(report: &Report, ui: &Ui) {
    /// A stall is cut off at the top, so that it does not flatten the rest.
    const HEADROOM: f64 = 1.4;

    let axes = Axes {
        frames: report.frames,
        top_ms: report.p95_frame_ms.max(SIXTY_A_SECOND_MS) * HEADROOM,
    };
    let text = |at, text: &str, font| {
        ui.painter()
            .text(at, Align2::LEFT_TOP, text, font, theme::INK)
    };
    let title = text(
        pos2(PLOT.left(), 20.0),
        &report.heading(),
        theme::italic(19.0),
    );
    let summary = format!(
        "{:.1} ms at the median, {:.1} at the 99th percentile, and {:.1} at the most",
        report.p50_frame_ms, report.p99_frame_ms, report.max_frame_ms
    );
    text(
        title.left_bottom() - vec2(0.0, 16.0),
        &summary,
        theme::semibold(19.0),
    );
    draw_frames(report, ui, &axes);
    draw_time_axis(ui, &axes);
    draw_segments(report, ui, &axes);
    draw_key(report, ui);
}

/// Frames that share a column show their mean passes, and the slowest of them.
fn draw_frames(report: &Report, ui: &Ui, axes: &Axes) {
    /// Shadow maps take turns, so fewer frames than this would draw a comb.
    const LEAST_FRAMES_IN_LONG_RUN: usize = 4;

    let painter = ui.painter();
    let mut in_a_column = report.frames.div_ceil(PLOT.width() as usize);
    if report.frames as f32 > PLOT.width() / LEAST_FRAMES_IN_LONG_RUN as f32 {
        in_a_column = in_a_column.next_multiple_of(LEAST_FRAMES_IN_LONG_RUN);
    }
    let mut line = Vec::new();
    for (column, frames) in report.frame_times.chunks(in_a_column).enumerate() {
        let first = column * in_a_column;
        let across = axes.x(first)..=axes.x(first + frames.len());
        let mut below_ms = 0.0;
        for (pass, fill) in (0..report.passes.len()).zip(FILLS.iter().cycle()) {
            let above_ms = below_ms + FrameTimes::mean_of_pass(frames, pass);
            let up = axes.y(above_ms)..=axes.y(below_ms);
            painter.rect_filled(Rect::from_x_y_ranges(across.clone(), up), 0, *fill);
            below_ms = above_ms;
        }
        let slowest_ms = frames.iter().map(|frame| frame.ms).fold(0.0, f64::max);
        line.extend([across.start(), across.end()].map(|&x| pos2(x, axes.y(slowest_ms))));
    }
    painter.line(line, Stroke::new(1.2, theme::INK));
}

fn draw_segments(report: &Report, ui: &Ui, axes: &Axes) {
    const NARROWEST_NAMED: f32 = 40.0;

    let mut first = 0;
    for segment in &report.segments {
        let (left, right) = (axes.x(first), axes.x(first + segment.frames));
        if right - left >= NARROWEST_NAMED {
            let stroke = Stroke::new(1.0, theme::FAINT_INK);
            ui.painter().vline(left, PLOT.y_range(), stroke);
            let name = ui.painter().layout(
                segment.name.clone(),
                theme::italic(16.0),
                theme::INK,
                right - left - 8.0,
            );
            ui.painter()
                .galley(pos2(left + 5.0, PLOT.top()), name, theme::INK);
            charts::note(
                ui,
                pos2(left, PLOT.bottom() + 6.0),
                Align2::CENTER_TOP,
                first,
            );
        }
        first += segment.frames;
    }
    let end = PLOT.right_bottom() + vec2(0.0, 6.0);
    charts::note(ui, end, Align2::CENTER_TOP, format!("{first} frames"));
}

/// In the order of the stack.
fn draw_key(report: &Report, ui: &Ui) {
    const ROW: f32 = 24.0;

    let painter = ui.painter();
    let mut at = PLOT.right_bottom() + vec2(24.0, -ROW / 2.0);
    let name = |at: egui::Pos2, text: String| {
        let font = theme::italic(16.0);
        painter.text(
            at + vec2(18.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            font,
            theme::INK,
        );
    };
    for (pass, fill) in report.passes.iter().zip(FILLS.iter().cycle()) {
        painter.rect_filled(Rect::from_center_size(at, vec2(20.0, 16.0)), 0, *fill);
        name(at, format!("{}, {:.2}", pass.name, pass.mean_ms));
        at.y -= ROW;
    }
    painter.hline(
        at.x - 10.0..=at.x + 10.0,
        at.y,
        Stroke::new(1.2, theme::INK),
    );
    name(at, format!("whole frame, {:.2} ms", report.mean_frame_ms));
}

fn draw_time_axis(ui: &Ui, axes: &Axes) {
    const MOST_RULES: f64 = 10.0;

    let decade = 10_f64.powf((axes.top_ms / MOST_RULES).log10().floor());
    let step_ms = [1.0, 2.0, 5.0]
        .map(|times| times * decade)
        .into_iter()
        .find(|step_ms| axes.top_ms / step_ms <= MOST_RULES)
        .unwrap_or(10.0 * decade);
    for rule in 0..=(axes.top_ms / step_ms) as u32 {
        let ms = f64::from(rule) * step_ms;
        let faint = Stroke::new(1.0, theme::INK.gamma_multiply(0.15));
        ui.painter().hline(PLOT.x_range(), axes.y(ms), faint);
        let at = pos2(PLOT.left() - 8.0, axes.y(ms));
        charts::note(ui, at, Align2::RIGHT_CENTER, format!("{ms} ms"));
    }
    let y = axes.y(SIXTY_A_SECOND_MS);
    ui.painter()
        .hline(PLOT.x_range(), y, Stroke::new(1.0, theme::WARNING));
    charts::note(
        ui,
        pos2(PLOT.right() + 6.0, y),
        Align2::LEFT_CENTER,
        "60 frames a second",
    );
}
