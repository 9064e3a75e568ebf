//! The state of the species folder.

use crate::store::library::Library;
use crate::ui::{lists, theme};

/// A longer list scrolls.
const MAX_LIST_HEIGHT: f32 = 90.0;

/// What is wrong with the files in the species folder.
pub fn problems(ui: &mut egui::Ui, library: &Library) {
    if library.problems.is_empty() {
        return;
    }
    let problems = format!(
        "Some files cannot be read. Where there was a good version, it stays.\n{}",
        library.problems.join("\n")
    );
    let area = egui::ScrollArea::vertical().max_height(MAX_LIST_HEIGHT);
    lists::scrolled(ui, area, |ui| ui.colored_label(theme::WARNING, problems));
}
