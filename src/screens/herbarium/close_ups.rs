//! Pictures of a species' leaf, flower and fruit, as they stand on the plant.

use crate::botany::Kind;
use crate::botany::mesh::CloseUp;
use crate::game::journal::ORGANS;
use crate::services::portraits::Portraits;
use crate::ui::theme;
use egui::{Align2, CursorIcon, Role, Sense, StrokeKind, WidgetInfo, vec2};
use std::sync::Arc;

const MAX_SIDE: f32 = 118.0;
const MIN_SIDE: f32 = 20.0;
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 22.0;
/// In the order of [`ORGANS`].
const PARTS: [CloseUp; 3] = [CloseUp::Leaf, CloseUp::Flower, CloseUp::Fruit];

/// Shows in a row those that the species has, and returns the one that is clicked. The frames of
/// the organs that are `unseen` are empty.
pub fn show(
    ui: &mut egui::Ui,
    portraits: &mut Portraits,
    kind: &Arc<Kind>,
    unseen: &[&'static str],
) -> Option<CloseUp> {
    let room = ui.available_width() / ORGANS.len() as f32 - GAP;
    let side = room.clamp(MIN_SIDE, MAX_SIDE);
    let mut clicked = None;
    ui.horizontal(|ui| {
        for (organ, part) in ORGANS
            .into_iter()
            .zip(PARTS)
            .filter(|(_, part)| part.suits(kind))
        {
            if unseen.contains(&organ) {
                frame(ui, side, &format!("{organ}: unseen"), None, Sense::hover());
                continue;
            }
            let response = frame(
                ui,
                side,
                organ,
                portraits.get_close_up(kind, part),
                Sense::click(),
            );
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{organ} close up"))
            });
            if response.on_hover_cursor(CursorIcon::ZoomIn).clicked() {
                clicked = Some(part);
            }
        }
    });
    clicked
}

fn frame(
    ui: &mut egui::Ui,
    side: f32,
    caption: &str,
    picture: Option<egui::TextureId>,
    sense: Sense,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), sense);
    let frame = rect.with_max_y(rect.top() + side);
    if let Some(picture) = picture {
        egui::Image::new((picture, frame.size())).paint_at(ui, frame);
    }
    let outline = if response.has_focus() {
        theme::FAINT_INK
    } else {
        theme::SHADED_PAPER
    };
    let painter = ui.painter();
    painter.rect_stroke(frame, 3, (1.0, outline), StrokeKind::Inside);
    painter.text(
        rect.center_bottom(),
        Align2::CENTER_BOTTOM,
        caption,
        theme::italic(16.0),
        theme::FAINT_INK,
    );
    response
}
