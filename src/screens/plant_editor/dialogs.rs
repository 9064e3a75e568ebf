//! The dialogs that lie over the editor, and what their answers do to the document.

use super::document::{Document, Saving, Winner};
use super::picker::{Outcome, Picker};
use super::picture::PictureDialog;
use super::reference::Reference;
use crate::botany::merge::Difference;
use crate::panels::transfer::Export;
use crate::screens::Next;
use crate::services::Services;
use crate::ui::{dialog, lists, sheet, theme};
use egui::{Button, Key, Label, TextEdit};

const MAX_NAME_CHARS: usize = 120;
const NAME_FIELD_WIDTH: f32 = 360.0;
const DISPUTES_WIDTH: f32 = 520.0;
const MAX_DISPUTES_HEIGHT: f32 = 240.0;

pub enum Dialog {
    Pick(Picker),
    Export(Export),
    Picture(PictureDialog),
    /// With the name so far.
    SaveAs(String),
    /// With where the player wanted to go.
    Leave(Next),
    /// With where the player wanted to go after saving.
    Disputes(Next),
}

/// At most one is open.
#[derive(Default)]
pub struct Dialogs {
    current: Option<Dialog>,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        self.current = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.current.is_some()
    }

    /// Esc closes the dialog, or with none asks to leave, unless it has only ended some typing.
    pub fn escape(&mut self, was_typing: bool) {
        self.current = match self.current.take() {
            None if was_typing => None,
            Some(_) => None,
            None => Some(Dialog::Leave(Next::Back)),
        };
    }

    /// Returns `next` if the species is saved.
    pub fn save_then(
        &mut self,
        services: &mut Services,
        document: &mut Document,
        next: Next,
    ) -> Option<Next> {
        match document.save(services) {
            Saving::Done => return Some(next),
            Saving::Disputed => self.open(Dialog::Disputes(next)),
            Saving::Failed => {}
        }
        None
    }

    /// Shows the dialog, if there is one, and returns where it sends the player. The dialog is
    /// taken out, and put back if it has not been answered.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        services: &mut Services,
        document: &mut Document,
        reference: &mut Option<Reference>,
    ) -> Option<Next> {
        match self.current.take()? {
            Dialog::Picture(mut picture) => {
                let is_over = picture.show(ui, document, reference, services.takes_drops);
                self.current = (!is_over).then_some(Dialog::Picture(picture));
            }
            Dialog::Export(mut export) => {
                let is_over = export.show(ui, services);
                self.current = (!is_over).then_some(Dialog::Export(export));
            }
            Dialog::Pick(mut picker) => match picker.show(ui, services, document.now()) {
                Outcome::Undecided => self.open(Dialog::Pick(picker)),
                Outcome::Mutant(species) => document.history_mut().change(*species),
                Outcome::NewSpecies(species) => document.history_mut().branch_off(*species),
                Outcome::Cancelled => {}
            },
            Dialog::SaveAs(mut name) => {
                let [saves, cancels] = ask_for_name(ui, &mut name);
                let is_over =
                    cancels || (saves && document.save_as(services, &name) == Saving::Done);
                self.current = (!is_over).then_some(Dialog::SaveAs(name));
            }
            Dialog::Disputes(next) => {
                let [keeps_editors, keeps_files, cancels] =
                    ask_which_values(ui, &document.disputes());
                if keeps_editors || keeps_files {
                    let winner = if keeps_files {
                        Winner::File
                    } else {
                        Winner::Editor
                    };
                    document.settle_disputes(winner);
                    return self.save_then(services, document, next);
                }
                self.current = (!cancels).then_some(Dialog::Disputes(next));
            }
            Dialog::Leave(next) if !document.is_changed() => return Some(next),
            Dialog::Leave(next) => {
                let [saves, discards, stays] = dialog::modal(ui, "Keep your changes?", |ui| {
                    three_answers(ui, ["Save and leave", "Discard", "Go on editing"])
                });
                if saves {
                    return self.save_then(services, document, next);
                }
                if discards {
                    return Some(next);
                }
                self.current = (!stays).then_some(Dialog::Leave(next));
            }
        }
        None
    }
}

/// Returns whether to save, and whether to give up.
fn ask_for_name(ui: &egui::Ui, name: &mut String) -> [bool; 2] {
    dialog::modal(ui, "Save as a new species", |ui| {
        ui.label("The species that you opened stays as it is.");
        let field = TextEdit::singleline(name)
            .char_limit(MAX_NAME_CHARS)
            .desired_width(NAME_FIELD_WIDTH);
        let field = sheet::focus_first(ui.add(field).accessible_name("New name"));
        let is_entered = (field.has_focus() || field.lost_focus())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let [saves, cancels] = dialog::answers(ui, "Save it");
        [saves || is_entered, cancels]
    })
}

/// Returns whether to keep the editor's values, the file's, or to give up.
fn ask_which_values(ui: &egui::Ui, disputes: &[Difference]) -> [bool; 3] {
    dialog::modal(ui, "The file has changed too", |ui| {
        ui.set_width(DISPUTES_WIDTH);
        ui.label("Its other changes have been taken in. Which of these values should be saved?");
        let area = egui::ScrollArea::vertical().max_height(MAX_DISPUTES_HEIGHT);
        lists::scrolled(ui, area, |ui| disputes_table(ui, disputes));
        ui.add_space(6.0);
        three_answers(ui, ["Save the editor's", "Keep the file's", "Cancel"])
    })
}

fn disputes_table(ui: &mut egui::Ui, disputes: &[Difference]) {
    let grid = egui::Grid::new("disputes")
        .min_col_width(150.0)
        .max_col_width(170.0);
    grid.show(ui, |ui| {
        for heading in ["Field", "In the editor", "In the file"] {
            ui.label(theme::aside(heading));
        }
        ui.end_row();
        for dispute in disputes {
            for text in [&dispute.field, &dispute.ours, &dispute.theirs] {
                ui.add(Label::new(text).truncate());
            }
            ui.end_row();
        }
    });
}

/// A row of buttons. Returns whether each was clicked.
fn three_answers(ui: &mut egui::Ui, [main, second, third]: [&str; 3]) -> [bool; 3] {
    let buttons = [
        theme::main_button(main),
        Button::new(second),
        Button::new(third),
    ];
    ui.horizontal(|ui| buttons.map(|button| sheet::focus_first(ui.add(button)).clicked()))
        .inner
}
