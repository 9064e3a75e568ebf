//! A small framed portrait of a plant.

use crate::botany::Kind;
use crate::services::Services;
use crate::services::portraits::{Portraits, View};
use crate::ui::theme;
use egui::{Rect, Response, Sense, Stroke, StrokeKind, vec2};
use std::sync::Arc;

const SIDE_PX: u32 = 320;

/// It is drawn only once it is in sight.
pub fn paint(ui: &egui::Ui, portraits: &mut Portraits, frame: Rect, plant: &Arc<Kind>, view: View) {
    if ui.is_rect_visible(frame)
        && let Some(texture) = portraits.request(plant, view)
    {
        egui::Image::new((texture, frame.size())).paint_at(ui, frame);
    }
}

/// An empty one, which lights up under the pointer if it senses clicks.
pub fn frame(ui: &mut egui::Ui, side: f32, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), sense);
    let edge = if sense.senses_click() && (response.hovered() || response.has_focus()) {
        Stroke::new(1.5, theme::ACCENT)
    } else {
        Stroke::new(1.0, theme::SHADED_PAPER)
    };
    ui.painter().rect_stroke(rect, 3, edge, StrokeKind::Outside);
    response
}

pub fn show(
    ui: &mut egui::Ui,
    portraits: &mut Portraits,
    plant: &Arc<Kind>,
    view: View,
    side: f32,
    sense: Sense,
) -> Response {
    let response = frame(ui, side, sense);
    paint(ui, portraits, response.rect, plant, view);
    response
}

/// Draws a little more of those that this frame has shown.
pub fn work(services: &mut Services) {
    services
        .portraits
        .work(&mut services.renderer, &mut services.interface, SIDE_PX);
}
