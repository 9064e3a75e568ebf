//! The dialog that writes one plant as a glTF file, or its species as one file for a friend.

use super::model_choices::ModelChoices;
use super::path_field::{DIALOG_WIDTH, PathField, Purpose};
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::paint;
use crate::exchange::{bundle, plant};
use crate::output;
use crate::services::Services;
use crate::task::Task;
use crate::text_file::id_from;
use crate::ui::charts::MONTHS;
use crate::ui::{dialog, theme};
use crate::words::counted;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Export {
    kind: Arc<Kind>,
    individual: Individual,
    month: f32,
    choices: ModelChoices,
    is_for_a_friend: bool,
    destination: PathField,
    /// The file that the player has been told is in the way.
    replacing: Option<PathBuf>,
    /// Ends with a message for the player.
    writing: Task<Result<String>>,
}

impl Export {
    pub fn new(services: &Services, kind: Arc<Kind>, individual: Individual, month: f32) -> Self {
        let file_name = id_from(&kind.about.name) + ".glb";
        Self {
            kind,
            individual,
            month,
            choices: ModelChoices::default(),
            is_for_a_friend: false,
            destination: PathField::new(&services.data.exports().join(file_name)),
            replacing: None,
            writing: Task::default(),
        }
    }

    /// Returns whether it is over.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> bool {
        match self.writing.take() {
            Some(Ok(message)) => {
                services.tell(message);
                return true;
            }
            Some(Err(error)) => services.report(&error),
            None => {}
        }
        dialog::modal(ui, "Export", |ui| self.form(ui, &services.data.exports()))
    }

    /// Returns whether the player has cancelled.
    fn form(&mut self, ui: &mut egui::Ui, exports: &Path) -> bool {
        ui.set_width(DIALOG_WIDTH);
        ui.horizontal(|ui| {
            let model = ui.selectable_value(&mut self.is_for_a_friend, false, "A glTF model");
            let species = ui.selectable_value(&mut self.is_for_a_friend, true, "For a friend");
            if model.changed() || species.changed() {
                self.destination.set_ending(self.ending());
            }
        });
        if self.is_for_a_friend {
            ui.label("The whole plant as one file, for your friend to import in their herbarium.");
        } else {
            self.model_choices(ui);
        }
        let is_entered = self.destination.show(ui, Purpose::Save);
        let path = exports.join(self.destination.path());
        let is_replacing = self.replacing.as_ref() == Some(&path);
        if is_replacing {
            ui.colored_label(theme::WARNING, "There is already a file of that name.");
        }
        let confirmation = if is_replacing {
            "Replace it"
        } else {
            "Write the file"
        };
        let [is_clicked, cancels] = dialog::answers(ui, confirmation);
        if is_clicked || is_entered {
            if path.exists() && !is_replacing {
                self.replacing = Some(path);
            } else if !self.writing.is_running() {
                self.start_writing(path, exports.to_owned());
            }
        }
        cancels
    }

    fn ending(&self) -> &'static str {
        if self.is_for_a_friend {
            bundle::ending(&self.kind)
        } else {
            "glb"
        }
    }

    fn model_choices(&mut self, ui: &mut egui::Ui) {
        let month = MONTHS[(self.month as usize).clamp(1, 12) - 1];
        ui.label(format!(
            "This plant as it is shown: {:.1} years old, in {month}.",
            self.individual.age
        ));
        self.choices
            .show(ui, &self.kind, self.individual, self.month);
    }

    fn start_writing(&mut self, path: PathBuf, exports: PathBuf) {
        let kind = self.kind.clone();
        let individual = self.individual;
        let month = self.month;
        let options = self.choices.options;
        let (ending, is_for_a_friend) = (self.ending(), self.is_for_a_friend);
        self.writing.start(move || {
            check_destination(&path, ending, &exports)?;
            if is_for_a_friend {
                output::write(&path, bundle::bytes(&kind)?)?;
                return Ok(format!("Wrote {}", path.display()));
            }
            let exported = plant::export((&kind, individual), month, &options, &path)?;
            let others = match exported.others {
                0 => String::new(),
                count => format!(", and {} beside it", counted(count, "file", "files")),
            };
            let remark = if exported.is_thinned || paint::is_thinned(&kind) {
                ". The plant was thinned to the budget."
            } else {
                ""
            };
            Ok(format!("Wrote {}{others}{remark}", path.display()))
        });
    }
}

/// A folder that is not there is most likely a slip, so only the game's own is made.
fn check_destination(path: &Path, wanted: &str, exports: &Path) -> Result<()> {
    ensure!(
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(wanted)),
        "the name must end in .{wanted}"
    );
    let folder = path.parent().unwrap_or(exports);
    ensure!(
        folder == exports || folder.is_dir(),
        "there is no folder {}",
        folder.display()
    );
    Ok(())
}
