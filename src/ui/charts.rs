//! Small charts in ink.

use super::theme;

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, pos2, vec2};

pub const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

pub fn note(ui: &egui::Ui, at: Pos2, anchor: Align2, text: impl ToString) {
    ui.painter()
        .text(at, anchor, text, theme::italic(14.0), theme::FAINT_INK);
}

/// Lines over the years, each with a name.
pub fn populations(ui: &mut egui::Ui, lines: [(&str, Vec<f32>); 2], size: egui::Vec2) {
    let (all, _) = ui.allocate_exact_size(size, Sense::hover());
    let plot = Rect::from_min_max(all.min + vec2(40.0, 24.0), all.max - vec2(30.0, 20.0));
    let most = (lines
        .iter()
        .flat_map(|line| &line.1)
        .fold(1.0f32, |most, &count| most.max(count))
        / 100.0)
        .ceil()
        * 100.0;
    let years = lines[0].1.len().max(2) - 1;
    let at = |year: usize, count: f32| {
        plot.lerp_inside(vec2(year as f32 / years as f32, 1.0 - count / most))
    };
    for count in [0.0, most / 2.0, most] {
        ui.painter().hline(
            plot.x_range(),
            at(0, count).y,
            Stroke::new(1.0, theme::SHADED_PAPER),
        );
        note(
            ui,
            at(0, count) - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            count,
        );
    }
    for year in [0, years / 2, years] {
        note(
            ui,
            at(year, 0.0) + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            format!("year {year}"),
        );
    }
    note(ui, all.min, Align2::LEFT_TOP, "Plants a hectare");
    let mut legend = all.right_top();
    for ((name, counts), stroke) in lines.iter().zip([
        Stroke::new(2.5, theme::ACCENT),
        Stroke::new(1.2, theme::FAINT_INK),
    ]) {
        ui.painter().line(
            counts
                .iter()
                .enumerate()
                .map(|(year, &count)| at(year, count))
                .collect(),
            stroke,
        );
        legend.x = ui
            .painter()
            .text(
                legend,
                Align2::RIGHT_TOP,
                name,
                theme::italic(15.0),
                stroke.color,
            )
            .left()
            - 6.0;
        ui.painter()
            .hline(legend.x - 20.0..=legend.x, legend.y + 9.0, stroke);
        legend.x -= 36.0;
    }
}

/// Counts over the years, on a scale of roots so that small ones show beside large. Each line is named at its end.
pub fn counts(
    ui: &mut egui::Ui,
    title: &str,
    first_year: i32,
    lines: &[(&str, &[u32])],
    size: egui::Vec2,
) {
    let (all, _) = ui.allocate_exact_size(size, Sense::hover());
    let plot = Rect::from_min_max(
        all.min + vec2(52.0, 30.0),
        all.max - vec2((size.x * 0.38).min(230.0), 22.0),
    );
    let most = lines
        .iter()
        .flat_map(|line| line.1)
        .fold(1, |most, &count| most.max(count)) as f32;
    let years = lines[0].1.len().max(2) - 1;
    let at = |year: usize, count: f32| {
        plot.lerp_inside(vec2(
            year as f32 / years as f32,
            1.0 - (count / most).sqrt(),
        ))
    };
    for count in [0.0, (most / 4.0).round(), most] {
        ui.painter().hline(
            plot.x_range(),
            at(0, count).y,
            Stroke::new(1.0, theme::SHADED_PAPER),
        );
        note(
            ui,
            at(0, count) - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            count,
        );
    }
    for year in [0, years] {
        note(
            ui,
            at(year, 0.0) + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            format!("year {}", first_year + year as i32),
        );
    }
    note(ui, all.min, Align2::LEFT_TOP, title);
    let mut lines = lines.to_vec();
    lines.sort_by_key(|line| std::cmp::Reverse(line.1.last()));
    let (mut free, inks) = (
        f32::MIN,
        [
            theme::ACCENT,
            theme::WARNING,
            theme::RANGE,
            theme::INK,
            theme::FAINT_INK,
        ],
    );
    for (number, ((name, counts), ink)) in lines.iter().zip(inks.into_iter().cycle()).enumerate() {
        let points: Vec<_> = counts
            .iter()
            .enumerate()
            .map(|(year, &count)| at(year, count as f32))
            .collect();
        let end = points.last().copied().unwrap_or(plot.right_bottom());
        let label = pos2(
            end.x + 16.0,
            end.y
                .min(plot.bottom() - 16.0 * (lines.len() - 1 - number) as f32)
                .max(free),
        );
        free = label.y + 16.0;
        ui.painter().line(points, Stroke::new(2.0, ink));
        ui.painter()
            .line_segment([end, label - vec2(3.0, 0.0)], Stroke::new(0.7, ink));
        let name = theme::one_line(
            ui.painter(),
            name,
            theme::italic(15.0),
            ink,
            all.right() - label.x,
        );
        ui.painter()
            .galley(label - vec2(0.0, name.size().y / 2.0), name, ink);
    }
}
