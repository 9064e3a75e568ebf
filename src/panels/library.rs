//! The state of the species folder.

use crate::services::Services;
use crate::ui::theme;

/// What is wrong with the files in the species folder.
pub fn problems(ui: &mut egui::Ui, services: &Services) {
    if !services.library.problems.is_empty() {
        let problems = format!(
            "Some files cannot be read. Where there was a good version, it stays.\n{}",
            services.library.problems.join("\n")
        );
        egui::ScrollArea::vertical()
            .max_height(90.0)
            .show(ui, |ui| ui.colored_label(theme::WARNING, problems));
    }
}
