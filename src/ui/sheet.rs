//! Sheets of paper over the scene, and what lets the keyboard work them: Tab and the arrows move, and Enter chooses.

use super::theme;
use egui::{Align, Align2, Event, Key, Layout, Response, vec2};

/// A card in the middle of the screen, which scrolls if it must. Also returns whether Close was chosen.
pub fn show<T>(
    ui: &egui::Ui,
    heading: &str,
    width: f32,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> (T, bool) {
    let room = ui.ctx().content_rect().size();
    let margin = if room.y < 500.0 { 12 } else { 26 };
    let area = egui::Area::new(egui::Id::unique(heading)).order(egui::Order::Foreground);
    let card = |ui: &mut egui::Ui| {
        ui.set_width(width.min(room.x - 90.0).max(60.0));
        let closes = ui.horizontal(|ui| {
            ui.set_height(36.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let closes = ui.button("Close").clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::title(heading, 30.0)).truncate())
                });
                closes
            })
        });
        ui.separator();
        let height = (room.y - 80.0 - 3.0 * f32::from(margin)).max(40.0);
        let scroll = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        (
            scroll
                .auto_shrink([false, true])
                .show(ui, |ui| keeping_focus_in_view(ui, contents))
                .inner,
            closes.inner.inner,
        )
    };
    let frame = theme::card().inner_margin(egui::Margin::symmetric(28, margin));
    area.anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .show(ui, |ui| frame.show(ui, card).inner)
        .inner
}

/// For the contents of a scroll area, which Page Up and Page Down also move.
pub fn keeping_focus_in_view<T>(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let (result, focused) = (contents(ui), ui.memory(|memory| memory.focused()));
    let own = focused
        .and_then(|id| ui.ctx().read_response(id))
        .filter(|widget| widget.layer_id == ui.layer_id());
    let own = own.filter(|widget| {
        ui.min_rect().contains(widget.rect.center()) && widget.interact_rect != widget.rect
    });
    let last = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.unique_id()), focused));
    if let Some(widget) = own.filter(|_| last != focused) {
        ui.scroll_to_rect(widget.rect.expand2(vec2(0.0, 40.0)), None);
    }
    let pages = ui.input(|input| {
        f32::from(input.key_pressed(Key::PageUp)) - f32::from(input.key_pressed(Key::PageDown))
    });
    if pages != 0.0 {
        ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height() * 0.8));
    }
    result
}

/// How far the wheel has turned, in points. egui turns it sideways under Shift and into a zoom under Ctrl, and a player
/// may be holding either to run.
pub fn wheel(ui: &egui::Ui) -> f32 {
    let zoom_a_point = ui.options(|options| options.input_options.scroll_zoom_speed);
    ui.input(|input| {
        input.smooth_scroll_delta.x
            + input.smooth_scroll_delta.y
            + input.zoom_delta().ln() / zoom_a_point
    })
}

/// Gives this widget the keyboard, unless another has it.
pub fn lead(widget: Response) -> Response {
    if widget.ctx.memory(|memory| memory.focused().is_none()) && widget.enabled() {
        widget.request_focus();
    }
    widget
}

/// Marks the widget that has the keyboard, once the player has used that.
#[derive(Default)]
pub struct FocusRing(bool);

impl FocusRing {
    pub fn show(&mut self, ui: &egui::Ui) {
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Key {
                        key: Key::Tab | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                        ..
                    } => self.0 = true,
                    Event::PointerButton { .. } => self.0 = false,
                    _ => {}
                }
            }
        });
        let focused = ui
            .memory(|memory| memory.focused())
            .and_then(|id| ui.ctx().read_response(id));
        if let Some(widget) = focused.filter(|widget| self.0 && widget.interact_rect.is_positive())
        {
            let painter = ui.ctx().layer_painter(widget.layer_id);
            painter.rect_stroke(
                widget.interact_rect.expand(2.0),
                5,
                (2.0, theme::INK),
                egui::StrokeKind::Outside,
            );
        }
    }
}
