//! What is counted toward an errand, each with a box that is ticked once it is met.

use crate::game::requests::Tally;
use crate::store::keys::Keys;
use crate::ui::theme;
use egui::{Label, RichText, Sense, StrokeKind, Vec2, vec2};

const BOX_SIDE: f32 = 12.0;
const LINE_HEIGHT: f32 = 19.0;
/// In sides of the box. The tick overshoots it, as one made by hand would.
const TICK: [Vec2; 3] = [vec2(0.15, 0.45), vec2(0.45, 0.85), vec2(1.15, -0.1)];

pub fn tally(ui: &mut egui::Ui, tally: &Tally, keys: &Keys, text_size: f32) {
    let is_done = tally.is_met();
    let mut words = keys.fill(&tally.text);
    let is_numbered = tally.reached > 0 || tally.is_a_count;
    if !is_done && is_numbered {
        words += &format!("  ({} of {})", tally.reached, tally.needed);
    }
    let colour = if is_done {
        theme::FAINT_INK
    } else {
        theme::INK
    };
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 7.0;
        tick_box(ui, is_done);
        ui.add(Label::new(RichText::new(words).size(text_size).color(colour)).wrap());
    });
}

fn tick_box(ui: &mut egui::Ui, is_ticked: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(BOX_SIDE, LINE_HEIGHT), Sense::hover());
    let square = rect.shrink2(vec2(0.0, (LINE_HEIGHT - BOX_SIDE) / 2.0));
    let painter = ui.painter();
    painter.rect_stroke(square, 2, (1.0, theme::FAINT_INK), StrokeKind::Inside);
    if is_ticked {
        let points = TICK.map(|at| square.lerp_inside(at));
        painter.line(points.into(), (2.0, theme::ACCENT));
    }
}
