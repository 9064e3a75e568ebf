//! Lists that drop down, and lists that scroll, made so that the keys can work them.

use super::sheet::keeping_focus_in_view;
use egui::{ComboBox, Response, ScrollArea, Ui};
use std::ops::Range;

const MAX_HEIGHT: f32 = 400.0;
/// What a list that has dropped down leaves of a low screen.
const SPARE_HEIGHT: f32 = 40.0;

/// Left to itself, egui closes one only at a click.
pub fn drop_down(ui: &mut Ui, button: ComboBox, entries: impl FnOnce(&mut Ui)) -> Response {
    let height = MAX_HEIGHT.min(ui.ctx().content_rect().height() - SPARE_HEIGHT);
    let shown = button.height(height).show_ui(ui, |ui| {
        keeping_focus_in_view(ui, entries);
        let focused = ui.memory(|memory| memory.focused());
        let entry = focused.and_then(|id| ui.ctx().read_response(id));
        let is_chosen =
            entry.is_some_and(|entry| entry.layer_id == ui.layer_id() && entry.clicked());
        if is_chosen {
            ui.close();
        }
        is_chosen
    });
    if shown.inner == Some(true) {
        shown.response.request_focus();
    }
    shown.response
}

/// One that chooses among `names` by index.
pub fn drop_down_of(ui: &mut Ui, button: ComboBox, chosen: &mut usize, names: &[&str]) -> Response {
    let before = *chosen;
    let mut response = drop_down(ui, button.selected_text(names[before]), |ui| {
        for (index, &name) in names.iter().enumerate() {
            ui.selectable_value(chosen, index, name);
        }
    });
    if *chosen != before {
        response.mark_changed();
    }
    response
}

/// A scroll area that follows the focus, and that Page Up and Page Down move.
pub fn scrolled<T>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> T) -> T {
    area.show(ui, |ui| keeping_focus_in_view(ui, contents))
        .inner
}

/// The same for many rows of one height. Only those in view are laid out.
pub fn rows(
    ui: &mut Ui,
    area: ScrollArea,
    (row_height, count): (f32, usize),
    contents: impl FnOnce(&mut Ui, Range<usize>),
) {
    let memory = ui.unique_id();
    area.show_rows(ui, row_height, count, |ui, in_view| {
        super::sheet::following_focus(ui, memory, |ui| contents(ui, in_view))
    });
}
