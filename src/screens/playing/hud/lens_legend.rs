//! What the colours of the lens stand for.

use crate::scene::plants::{LENS_GREY, LENS_SCALE};
use crate::screens::playing::overlay::slip_title;
use crate::stream::lens::Lens;
use crate::ui::theme;
use egui::{Align2, Painter, Pos2, Rect, Rgba, Sense, Vec2, vec2};

const SIZE: Vec2 = vec2(250.0, 54.0);
const BAR_HEIGHT: f32 = 12.0;
const TEXT_SIZE: f32 = 15.0;
/// The scale is painted in flat slices, which overlap so that no seam shows.
const SLICES: usize = 50;
const SLICE_OVERLAP: f32 = 0.5;

pub fn show(ui: &mut egui::Ui, lens: Lens) {
    let (stop_names, grey_name) = lens.legend();
    ui.label(slip_title(lens.title()));
    let (rect, _) = ui.allocate_exact_size(SIZE, Sense::hover());
    let painter = ui.painter();
    let write = |at: Pos2, anchor: Align2, text: &str| {
        painter.text(at, anchor, text, theme::italic(TEXT_SIZE), theme::INK);
    };

    paint_scale(painter, rect.min);
    let anchors = [Align2::LEFT_TOP, Align2::CENTER_TOP, Align2::RIGHT_TOP];
    for (name, anchor) in stop_names.into_iter().zip(anchors) {
        write(anchor.pos_in_rect(&rect) + vec2(0.0, 16.0), anchor, name);
    }

    let swatch = Rect::from_min_size(rect.min + vec2(0.0, 39.0), vec2(18.0, BAR_HEIGHT));
    painter.rect_filled(swatch, 0, Rgba::from_gray(LENS_GREY));
    write(rect.min + vec2(24.0, 45.0), Align2::LEFT_CENTER, grey_name);
}

fn paint_scale(painter: &Painter, corner: Pos2) {
    let stops = LENS_SCALE.map(|[red, green, blue]| Rgba::from_rgb(red, green, blue));
    let slices_per_stop = SLICES / (stops.len() - 1);
    let slice_width = SIZE.x / SLICES as f32;
    for slice in 0..SLICES {
        let stop = slice / slices_per_stop;
        let toward_next = (slice as f32 / slices_per_stop as f32).fract();
        let rect = Rect::from_min_size(
            corner + vec2(slice as f32 * slice_width, 2.0),
            vec2(slice_width + SLICE_OVERLAP, BAR_HEIGHT),
        );
        let colour = egui::lerp(stops[stop]..=stops[stop + 1], toward_next);
        painter.rect_filled(rect, 0, colour);
    }
}
