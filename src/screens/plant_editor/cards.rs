//! The cards that lie over the editor, and what their answers do.

use super::PlantEditor;
use super::choosing::{Choice, Choosing};
use super::document::Saving;
use crate::botany::merge::Difference;
use crate::panels::transfer::Export;
use crate::screens::Next;
use crate::services::Services;
use crate::ui::dialog;
use crate::ui::sheet;
use crate::ui::theme;
use egui::{Button, Key, Label, TextEdit};

const MAX_NAME: usize = 120;

pub enum Card {
    Choosing(Choosing),
    Export(Export),
    /// With the name so far.
    SavingAs(String),
    /// Each of these has where the player wanted to go.
    Leaving(Next),
    Disputing(Next),
}

/// Returns whether to save, and whether to give up.
fn ask_for_a_name(ui: &egui::Ui, name: &mut String) -> [bool; 2] {
    dialog::modal(ui, "Save as a new species", |ui| {
        ui.label("The species that you opened stays as it is.");
        let field = sheet::lead(
            ui.add(
                TextEdit::singleline(name)
                    .char_limit(MAX_NAME)
                    .desired_width(360.0),
            ),
        );
        let is_entered = (field.has_focus() || field.lost_focus())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let [saves, cancels] = dialog::answers(ui, "Save it");
        [saves || is_entered, cancels]
    })
}

/// Returns whether to keep the editor's values, the file's, or to give up.
fn ask_which_values(ui: &egui::Ui, disputes: &[Difference]) -> [bool; 3] {
    dialog::modal(ui, "The file has changed too", |ui| {
        ui.set_width(520.0);
        ui.label("Its other changes have been taken in. Which of these values should be saved?");
        egui::ScrollArea::vertical()
            .max_height(240.0)
            .show(ui, |ui| {
                egui::Grid::new("disputes")
                    .min_col_width(150.0)
                    .max_col_width(170.0)
                    .show(ui, |ui| {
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
            });
        ui.add_space(6.0);
        let buttons = [
            theme::main_button("Save the editor's"),
            Button::new("Keep the file's"),
            Button::new("Cancel"),
        ];
        ui.horizontal(|ui| buttons.map(|button| ui.add(button).clicked()))
            .inner
    })
}

impl PlantEditor {
    /// Returns `next` once the species is saved.
    pub(super) fn save_and(&mut self, services: &mut Services, next: Next) -> Option<Next> {
        match self.document.save(services) {
            Saving::Done => return Some(next),
            Saving::Disputed => self.card = Some(Card::Disputing(next)),
            Saving::Failed => {}
        }
        None
    }

    /// Shows the card, if there is one, and returns where it sends the player.
    pub(super) fn answer_card(&mut self, ui: &egui::Ui, services: &mut Services) -> Option<Next> {
        match self.card.take()? {
            Card::Export(mut export) => {
                self.card = (!export.show(ui, services)).then_some(Card::Export(export))
            }
            Card::Choosing(mut choosing) => {
                match choosing.show(ui, services, self.document.now()) {
                    Choice::Open => self.card = Some(Card::Choosing(choosing)),
                    Choice::Mutant(species) => self.document.history.change(*species),
                    Choice::NewSpecies(species) => self.document.history.branch_off(*species),
                    Choice::Cancelled => {}
                }
            }
            Card::SavingAs(mut name) => {
                let [saves, cancels] = ask_for_a_name(ui, &mut name);
                let is_over =
                    cancels || saves && self.document.save_as(services, &name) == Saving::Done;
                self.card = (!is_over).then_some(Card::SavingAs(name));
            }
            Card::Disputing(next) => {
                let [keeps_ours, keeps_the_files, cancels] =
                    ask_which_values(ui, &self.document.disputes());
                if keeps_ours || keeps_the_files {
                    self.document.settle_disputes(keeps_the_files);
                    return self.save_and(services, next);
                }
                self.card = (!cancels).then_some(Card::Disputing(next));
            }
            Card::Leaving(next) if !self.is_changed() => return Some(next),
            Card::Leaving(next) => {
                let buttons = [
                    theme::main_button("Save and leave"),
                    Button::new("Discard"),
                    Button::new("Go on editing"),
                ];
                let [saves, discards, stays] = dialog::modal(ui, "Keep your changes?", |ui| {
                    ui.horizontal(|ui| buttons.map(|button| ui.add(button).clicked()))
                        .inner
                });
                if saves {
                    return self.save_and(services, next);
                }
                if discards {
                    return Some(next);
                }
                self.card = (!stays).then_some(Card::Leaving(next));
            }
        }
        None
    }
}
