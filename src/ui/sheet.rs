//! Sheets of paper over the scene, and what lets the keyboard work them: Tab and the arrows move,
//! and Enter chooses.

use super::{keyboard, theme};
use egui::{Align, Align2, Key, Layout, Margin, Response, vec2};

const SIDE_MARGIN: i8 = 28;
/// Above and below. It is tighter on a low screen.
const MARGIN: i8 = 26;
const TIGHT_MARGIN: i8 = 12;
const LOW_SCREEN_HEIGHT: f32 = 500.0;
/// What the side margins and the heading take of the screen, with a little of the scene around.
const SPARE_WIDTH: f32 = 90.0;
const SPARE_HEIGHT: f32 = 80.0;
const MIN_WIDTH: f32 = 60.0;
const MIN_HEIGHT: f32 = 40.0;
const HEADING_HEIGHT: f32 = 36.0;

/// How much is scrolled into view above and below a widget that gains the focus.
const FOCUS_SCROLL_MARGIN: f32 = 40.0;
/// The share of what is in view that Page Up and Page Down scroll by.
const PAGE_SHARE: f32 = 0.8;

/// A card in the middle of the screen, which scrolls if it must. Also returns whether Close was
/// chosen.
pub fn show<T>(
    ui: &egui::Ui,
    heading: &str,
    width: f32,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> (T, bool) {
    let screen = ui.ctx().content_rect().size();
    let margin = if screen.y < LOW_SCREEN_HEIGHT {
        TIGHT_MARGIN
    } else {
        MARGIN
    };
    // A margin above, one below, and as much again outside the card.
    let height = (screen.y - SPARE_HEIGHT - 3.0 * f32::from(margin)).max(MIN_HEIGHT);
    let card = |ui: &mut egui::Ui| {
        ui.set_width(width.min(screen.x - SPARE_WIDTH).max(MIN_WIDTH));
        let closes = heading_row(ui, heading);
        ui.separator();
        let scrolled = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| keeping_focus_in_view(ui, contents));
        (scrolled.inner, closes)
    };
    let frame = theme::card().inner_margin(Margin::symmetric(SIDE_MARGIN, margin));
    egui::Area::new(egui::Id::unique(heading))
        .order(egui::Order::Foreground)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .show(ui, |ui| frame.show(ui, card).inner)
        .inner
}

/// Returns whether Close was chosen. That is laid out first, so a long heading is cut short by it.
fn heading_row(ui: &mut egui::Ui, heading: &str) -> bool {
    let mut closes = false;
    ui.horizontal(|ui| {
        ui.set_height(HEADING_HEIGHT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            closes = ui.button("Close").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(theme::title(heading, 30.0)).truncate())
            });
        });
    });
    closes
}

/// For the contents of a scroll area, which Page Up and Page Down also move.
pub fn keeping_focus_in_view<T>(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    following_focus(ui, ui.unique_id(), contents)
}

/// `memory` is where it notes which widget had the focus.
pub(super) fn following_focus<T>(
    ui: &mut egui::Ui,
    memory: egui::Id,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> T {
    let result = contents(ui);
    scroll_to_new_focus(ui, memory);
    let pages = ui.input(|input| {
        f32::from(input.key_pressed(Key::PageUp)) - f32::from(input.key_pressed(Key::PageDown))
    });
    if pages != 0.0 {
        ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height() * PAGE_SHARE));
    }
    result
}

/// Only when the focus moves, so that the player can still scroll away from it.
fn scroll_to_new_focus(ui: &egui::Ui, memory: egui::Id) {
    let focused = ui.memory(|memory| memory.focused());
    let last_focused =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(memory), focused));
    let Some(widget) = focused.and_then(|id| ui.ctx().read_response(id)) else {
        return;
    };
    let is_inside =
        widget.layer_id == ui.layer_id() && ui.min_rect().contains(widget.rect.center());
    // Part of the next row must show, for the keys to reach it.
    let spare = (ui.clip_rect().height() - widget.rect.height()) / 2.0;
    let with_margin = widget
        .rect
        .expand2(vec2(0.0, spare.clamp(0.0, FOCUS_SCROLL_MARGIN)));
    let is_clipped = widget.interact_rect != widget.rect;
    if is_inside && last_focused != focused && (is_clipped || keyboard::is_on(&widget)) {
        ui.scroll_to_rect(with_margin, None);
    }
}

/// How far the wheel has turned, in points. egui turns it sideways under Shift and into a zoom
/// under Ctrl, and a player may be holding either to run.
pub fn wheel(ui: &egui::Ui) -> f32 {
    let zoom_per_point = ui.options(|options| options.input_options.scroll_zoom_speed);
    ui.input(|input| {
        input.smooth_scroll_delta.x
            + input.smooth_scroll_delta.y
            + input.zoom_delta().ln() / zoom_per_point
    })
}

/// Gives this widget the keyboard focus, unless another has it.
pub fn focus_first(widget: Response) -> Response {
    if widget.ctx.memory(|memory| memory.focused().is_none()) && widget.enabled() {
        widget.request_focus();
    }
    widget
}

/// Gives a field the keyboard focus while `is_wanted`, and clears that once it has held. The click
/// that has brought it up would else take the focus away again.
pub fn take_focus(field: &Response, is_wanted: &mut bool) {
    *is_wanted &= !field.has_focus();
    if *is_wanted {
        field.request_focus();
    }
}
