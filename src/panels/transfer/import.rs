//! The dialog that asks which file of plants to import.

use super::path_field::{self, DIALOG_WIDTH, PathField, Purpose};
use crate::services::Services;
use crate::ui::dialog;

#[derive(Default)]
pub struct Import {
    source: PathField,
}

impl Import {
    /// Returns whether it is over.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> bool {
        dialog::modal(ui, "Import", |ui| {
            ui.set_width(DIALOG_WIDTH);
            ui.label(
                "A Wildseed species, an Arbaro XML file, an EZ-Tree preset, or a FloraForge \
                 species or herbarium.",
            );
            path_field::show_other_way(ui, services.takes_drops);
            let is_entered = self.source.show(ui, Purpose::OpenPlants);
            let [is_clicked, cancels] = dialog::answers(ui, "Import plants");
            let imports = is_clicked || is_entered;
            if imports {
                services.import(self.source.path());
            }
            // A path with a slip in it stays, to be put right.
            cancels || (imports && self.source.path().is_file())
        })
    }
}
