//! A scrolling grid of thumbnails, from which one plant is picked.

use crate::botany::Kind;
use crate::services::portraits::Portraits;
use crate::ui::{lists, theme};
use egui::{Role, Sense, StrokeKind, Vec2, WidgetInfo, vec2};
use std::sync::Arc;

/// What the dialog around the gallery takes of the window.
const DIALOG_MARGIN: Vec2 = vec2(140.0, 230.0);
const COLUMN_GAP: f32 = 10.0;
const ROW_GAP: f32 = 8.0;
const SCROLL_BAR_ROOM: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 26.0;
const MIN_SIDE: f32 = 30.0;
const MIN_HEIGHT: f32 = 60.0;

/// Its layout, in a window that has room for it.
pub struct Gallery {
    pub columns: usize,
    pub rows_in_view: f32,
    /// Of one portrait.
    pub side: f32,
}

impl Gallery {
    /// Returns the one that was clicked. `caption` is given an index into `kinds`.
    pub fn show(
        &self,
        ui: &mut egui::Ui,
        portraits: &mut Portraits,
        kinds: &[Arc<Kind>],
        caption: impl Fn(usize) -> String,
    ) -> Option<Arc<Kind>> {
        let columns = self.columns;
        let room = ui.ctx().content_rect().size() - DIALOG_MARGIN;
        let side = self
            .side
            .min(room.x / columns as f32 - COLUMN_GAP)
            .max(MIN_SIDE);
        let row_spacing = side + (CAPTION_HEIGHT + ROW_GAP);
        let height = room.y.clamp(MIN_HEIGHT, row_spacing * self.rows_in_view);
        ui.set_width((side + COLUMN_GAP) * columns as f32 + SCROLL_BAR_ROOM);
        let scroll = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let rows = kinds.len().div_ceil(columns);
        let mut chosen = None;
        lists::rows(ui, scroll, (side + CAPTION_HEIGHT, rows), |ui, in_view| {
            for row in in_view {
                ui.horizontal(|ui| {
                    for (index, kind) in kinds.iter().enumerate().skip(row * columns).take(columns)
                    {
                        if thumbnail(ui, portraits, kind, &caption(index), side).clicked() {
                            chosen = chosen.or(Some(kind));
                        }
                    }
                });
            }
        });
        chosen.cloned()
    }
}

fn thumbnail(
    ui: &mut egui::Ui,
    portraits: &mut Portraits,
    kind: &Arc<Kind>,
    caption: &str,
    side: f32,
) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, caption));
    let frame = rect.with_max_y(rect.top() + side);
    if let Some(portrait) = portraits.get(kind) {
        egui::Image::new((portrait, frame.size())).paint_at(ui, frame);
    }
    theme::caption(ui.painter(), frame, caption, "");
    let edge = if response.hovered() || response.has_focus() {
        theme::ACCENT
    } else {
        theme::SHADED_PAPER
    };
    ui.painter()
        .rect_stroke(rect, 3, (1.5, edge), StrokeKind::Inside);
    response
}
