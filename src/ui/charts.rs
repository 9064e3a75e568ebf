//! Small line charts in ink, with years along the bottom.

use super::theme;
use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Vec2, pos2, vec2};

pub const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

const LINE_NAME_SIZE: f32 = 15.0;

/// Small faint text, as on an axis.
pub fn note(ui: &egui::Ui, at: Pos2, anchor: Align2, text: impl ToString) {
    ui.painter()
        .text(at, anchor, text, theme::italic(14.0), theme::FAINT_INK);
}

#[derive(Clone, Copy)]
enum Scale {
    Linear,
    SquareRoot,
}

/// Where a count in a year lies on the screen.
struct Axes {
    rect: Rect,
    /// Counted from the first.
    last_year: usize,
    max_count: f32,
    scale: Scale,
}

impl Axes {
    fn new(rect: Rect, samples: usize, max_count: f32, scale: Scale) -> Self {
        Self {
            rect,
            last_year: samples.max(2) - 1,
            max_count,
            scale,
        }
    }

    fn at(&self, year: usize, count: f32) -> Pos2 {
        let across = year as f32 / self.last_year as f32;
        let up = match self.scale {
            Scale::Linear => count / self.max_count,
            Scale::SquareRoot => (count / self.max_count).sqrt(),
        };
        self.rect.lerp_inside(vec2(across, 1.0 - up))
    }

    fn points(&self, counts: impl Iterator<Item = f32>) -> Vec<Pos2> {
        counts
            .enumerate()
            .map(|(year, count)| self.at(year, count))
            .collect()
    }

    /// At the bottom, about half way up and at the top, each with its count.
    fn paint_grid_lines(&self, ui: &egui::Ui) {
        let middle = match self.scale {
            Scale::Linear => self.max_count / 2.0,
            Scale::SquareRoot => (self.max_count / 4.0).round(),
        };
        let stroke = Stroke::new(1.0, theme::SHADED_PAPER);
        for count in [0.0, middle, self.max_count] {
            let start = self.at(0, count);
            ui.painter().hline(self.rect.x_range(), start.y, stroke);
            note(ui, start - vec2(5.0, 0.0), Align2::RIGHT_CENTER, count);
        }
    }
}

/// The top of a chart of populations is a multiple of this.
const POPULATION_STEP: f32 = 100.0;
/// The length of the piece of line that stands by a name in the legend.
const LEGEND_SAMPLE_WIDTH: f32 = 20.0;

/// A bold line and a faint one to compare it with, each with a name.
pub fn populations(ui: &mut egui::Ui, lines: [(&str, Vec<f32>); 2], size: Vec2) {
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let inner = Rect::from_min_max(whole.min + vec2(40.0, 24.0), whole.max - vec2(30.0, 20.0));
    let all_counts = lines.iter().flat_map(|(_, counts)| counts);
    let highest = all_counts.fold(1.0f32, |highest, &count| highest.max(count));
    let max_count = (highest / POPULATION_STEP).ceil() * POPULATION_STEP;
    let axes = Axes::new(inner, lines[0].1.len(), max_count, Scale::Linear);

    axes.paint_grid_lines(ui);
    for year in [0, axes.last_year / 2, axes.last_year] {
        let at = axes.at(year, 0.0) + vec2(0.0, 3.0);
        note(ui, at, Align2::CENTER_TOP, format!("year {year}"));
    }
    note(ui, whole.min, Align2::LEFT_TOP, "Plants a hectare");

    let strokes = [
        Stroke::new(2.5, theme::ACCENT),
        Stroke::new(1.2, theme::FAINT_INK),
    ];
    let painter = ui.painter();
    // The legend is written from right to left.
    let mut pen = whole.right_top();
    for ((name, counts), stroke) in lines.iter().zip(strokes) {
        painter.line(axes.points(counts.iter().copied()), stroke);
        let font = theme::italic(LINE_NAME_SIZE);
        let written = painter.text(pen, Align2::RIGHT_TOP, name, font, stroke.color);
        pen.x = written.left() - 6.0;
        painter.hline(pen.x - LEGEND_SAMPLE_WIDTH..=pen.x, pen.y + 9.0, stroke);
        pen.x -= LEGEND_SAMPLE_WIDTH + 16.0;
    }
}

/// The room for the names at the right of a chart of counts.
const NAMES_SHARE_OF_WIDTH: f32 = 0.38;
const MAX_NAMES_WIDTH: f32 = 230.0;
const NAME_HEIGHT: f32 = 16.0;
const LINE_INKS: [Color32; 5] = [
    theme::ACCENT,
    theme::WARNING,
    theme::RANGE,
    theme::INK,
    theme::FAINT_INK,
];
/// The dash and the gap of each, so that lines can be followed through a crossing without colour.
const LINE_DASHES: [Option<[f32; 2]>; 5] = [
    None,
    Some([9.0, 3.0]),
    Some([2.0, 2.0]),
    Some([16.0, 5.0]),
    Some([4.0, 5.0]),
];

/// Counts on a square-root scale, so that small ones show beside large. Each line is named at its
/// end. There must be at least one.
pub fn counts(
    ui: &mut egui::Ui,
    title: &str,
    first_year: i32,
    lines: &[(&str, &[u32])],
    size: Vec2,
) {
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let names_width = (size.x * NAMES_SHARE_OF_WIDTH).min(MAX_NAMES_WIDTH);
    let inner = Rect::from_min_max(
        whole.min + vec2(52.0, 30.0),
        whole.max - vec2(names_width, 22.0),
    );
    let all_counts = lines.iter().flat_map(|line| line.1);
    let max_count = all_counts.fold(1, |highest, &count| highest.max(count)) as f32;
    let axes = Axes::new(inner, lines[0].1.len(), max_count, Scale::SquareRoot);

    axes.paint_grid_lines(ui);
    for year in [0, axes.last_year] {
        let at = axes.at(year, 0.0) + vec2(0.0, 4.0);
        let text = format!("year {}", first_year + year as i32);
        note(ui, at, Align2::CENTER_TOP, text);
    }
    note(ui, whole.min, Align2::LEFT_TOP, title);
    paint_named_lines(ui.painter(), &axes, lines, whole.right());
}

/// From the line that ends highest down. A name is moved off its line's end if it would cover the
/// name above, or leave no room for those below.
fn paint_named_lines(painter: &egui::Painter, axes: &Axes, lines: &[(&str, &[u32])], right: f32) {
    let mut lines = lines.to_vec();
    lines.sort_by_key(|line| std::cmp::Reverse(line.1.last()));
    let mut first_free_y = f32::MIN;
    for (index, &(name, counts)) in lines.iter().enumerate() {
        let ink = LINE_INKS[index % LINE_INKS.len()];
        let points = axes.points(counts.iter().map(|&count| count as f32));
        let end = points.last().copied().unwrap_or(axes.rect.right_bottom());
        let names_below = lines.len() - 1 - index;
        let last_free_y = axes.rect.bottom() - NAME_HEIGHT * names_below as f32;
        let name_at = pos2(end.x + 16.0, end.y.min(last_free_y).max(first_free_y));
        first_free_y = name_at.y + NAME_HEIGHT;

        let stroke = Stroke::new(2.0, ink);
        match LINE_DASHES[index % LINE_DASHES.len()] {
            Some([dash, gap]) => painter.extend(Shape::dashed_line(&points, stroke, dash, gap)),
            None => drop(painter.line(points, stroke)),
        }
        let leader = [end, name_at - vec2(3.0, 0.0)];
        painter.line_segment(leader, Stroke::new(0.7, ink));
        let font = theme::italic(LINE_NAME_SIZE);
        let galley = theme::one_line(painter, name, font, ink, right - name_at.x);
        painter.galley(name_at - vec2(0.0, galley.size().y / 2.0), galley, ink);
    }
}
