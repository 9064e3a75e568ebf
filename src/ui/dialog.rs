//! Questions that must be answered.

use super::theme::{card, main_button, title};
use super::{lists, sheet};

/// What the margins and the heading take of the screen.
const SPARE_HEIGHT: f32 = 110.0;

/// A card in the middle of the screen, which must be answered before anything else.
pub fn modal<T>(ui: &egui::Ui, heading: &str, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let shown = egui::Modal::new(egui::Id::unique(heading))
        .frame(card())
        .show(ui, |ui| {
            ui.label(title(heading, 26.0));
            ui.add_space(4.0);
            let height = (ui.ctx().content_rect().height() - SPARE_HEIGHT).max(0.0);
            let area = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            lists::scrolled(ui, area, contents)
        });
    shown.inner
}

/// A button that says yes, and Cancel. Returns whether each was chosen; Esc counts as Cancel.
pub fn answers(ui: &mut egui::Ui, yes: &str) -> [bool; 2] {
    ui.add_space(6.0);
    let escapes = ui.input(|input| input.key_pressed(egui::Key::Escape));
    ui.horizontal(|ui| {
        let agrees = ui.add(main_button(yes)).clicked();
        let cancels = sheet::focus_first(ui.button("Cancel")).clicked() || escapes;
        [agrees, cancels]
    })
    .inner
}
