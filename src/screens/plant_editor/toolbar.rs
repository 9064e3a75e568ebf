//! The two rows of buttons at the top of the editor, and their keyboard shortcuts.

use super::dialogs::{Dialog, Dialogs};
use super::document::Document;
use super::hand::{Hand, Tool};
use super::picker::{Picker, Purpose};
use super::picture::PictureDialog;
use crate::botany::Kind;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::panels::transfer::Export;
use crate::panels::turntable::Turntable;
use crate::panels::{library, title_bar};
use crate::screens::Next;
use crate::services::Services;
use crate::text_file::id_from;
use crate::ui::keyboard::{COMMAND, Help};
use crate::ui::theme;
use egui::{Align, Button, Key, KeyboardShortcut, Layout, Modifiers};
use std::sync::Arc;

const GROUP_GAP: f32 = 12.0;

/// Those that were pressed in this frame.
struct Shortcuts {
    redo: bool,
    undo: bool,
    save_as: bool,
    save: bool,
}

impl Shortcuts {
    /// Those with Shift are taken first, since egui's test for the others ignores that key.
    fn consume(ui: &egui::Ui, has_dialog: bool, is_typing: bool) -> Self {
        let pressed = |modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        let ctrl = Modifiers::COMMAND;
        let ctrl_shift = Modifiers::COMMAND | Modifiers::SHIFT;
        // A text field has its own Undo.
        let can_step = !has_dialog && !is_typing;
        Self {
            redo: can_step && (pressed(ctrl_shift, Key::Z) || pressed(ctrl, Key::Y)),
            undo: can_step && pressed(ctrl, Key::Z),
            save_as: !has_dialog && pressed(ctrl_shift, Key::S),
            save: pressed(ctrl, Key::S),
        }
    }
}

/// The parts of the editor that the buttons act on, for one frame.
pub struct Toolbar<'a> {
    pub document: &'a mut Document,
    pub dialogs: &'a mut Dialogs,
    pub turntable: &'a Turntable,
    pub hand: &'a mut Hand,
    /// The species with the sport that is being looked at.
    pub shown: &'a Arc<Kind>,
    pub is_typing: bool,
}

impl Toolbar<'_> {
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let shortcuts = Shortcuts::consume(ui, self.dialogs.is_open(), self.is_typing);
        let mut next = Next::Stay;
        ui.horizontal(|ui| {
            ui.set_height(title_bar::HEIGHT);
            if ui.button("Back").clicked() {
                self.dialogs.open(Dialog::Leave(Next::Back));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                next = self.file_buttons(ui, services, &shortcuts);
                let status = theme::aside(self.document.status());
                title_bar::title_and_subtitle(ui, &self.document.now().about.name, status);
            });
        });
        ui.horizontal_wrapped(|ui| {
            self.history_buttons(ui, &shortcuts);
            ui.add_space(GROUP_GAP);
            self.breeding_buttons(ui);
            ui.add_space(GROUP_GAP);
            self.hand_buttons(ui);
        });
        library::problems(ui, &services.library);
        next
    }

    fn file_buttons(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        shortcuts: &Shortcuts,
    ) -> Next {
        let save = ui
            .add(theme::main_button("Save"))
            .help(format!("{COMMAND}+S"));
        if save.clicked() || shortcuts.save {
            self.dialogs.save_then(services, self.document, Next::Stay);
        }
        if is_clicked(ui, "Save As", &format!("{COMMAND}+Shift+S: a new species"))
            || shortcuts.save_as
        {
            let suggestion = format!("{} 2", self.document.now().about.name);
            self.dialogs.open(Dialog::SaveAs(suggestion));
        }
        let help = "Plant a stand where it thrives, in a copy of the land that is never saved";
        let next = if is_clicked(ui, "Try in world", help) {
            Next::Trial(self.kind_to_try())
        } else {
            Next::Stay
        };
        if ui.button("Export").clicked() {
            self.dialogs.open(Dialog::Export(Export::new(
                services,
                self.shown.clone(),
                self.turntable.individual(),
                self.turntable.month(),
            )));
        }
        next
    }

    /// A species that has no file yet takes its id from its name.
    fn kind_to_try(&self) -> Arc<Kind> {
        let mut species = Species::clone(self.document.now());
        if self.document.is_new() {
            species.id = id_from(&species.about.name);
        }
        Kind::new(species)
    }

    fn history_buttons(&mut self, ui: &mut egui::Ui, shortcuts: &Shortcuts) {
        let history = self.document.history_mut();
        let undo = ui
            .add_enabled(history.can_undo(), Button::new("Undo"))
            .help(format!("{COMMAND}+Z"));
        let redo = ui
            .add_enabled(history.can_redo(), Button::new("Redo"))
            .help(format!("{COMMAND}+Y"));
        if undo.clicked() || shortcuts.undo {
            history.undo();
        }
        if redo.clicked() || shortcuts.redo {
            history.redo();
        }
    }

    fn hand_buttons(&mut self, ui: &mut egui::Ui) {
        let species = self.document.now().clone();
        for tool in Tool::ALL {
            let why_idle = tool.why_idle(&species);
            let button = ui
                .add_enabled(
                    why_idle.is_none(),
                    Button::selectable(self.hand.tool == tool, tool.name()),
                )
                .help(tool.hint())
                .on_disabled_hover_text(why_idle.unwrap_or_default());
            if button.clicked() {
                self.hand.put_down();
                self.hand.tool = tool;
            }
        }
        if self.hand.tool.why_idle(&species).is_some() {
            self.hand.put_down();
        }
        if self.hand.tool == Tool::Outline
            && species.outline().is_some()
            && is_clicked(ui, "Erase", "Give up the drawn outline")
        {
            let mut plain = Species::clone(&species);
            plain.crown.outline.clear();
            self.document.history_mut().change(plain);
        }
        ui.add_space(GROUP_GAP);
        if is_clicked(
            ui,
            "Picture",
            "For its leaves, for its bark, or to stand behind it",
        ) {
            self.dialogs.open(Dialog::Picture(PictureDialog::default()));
        }
    }

    fn breeding_buttons(&mut self, ui: &mut egui::Ui) {
        if is_clicked(ui, "Start from", "Take the shape of any plant") {
            self.dialogs
                .open(Dialog::Pick(Picker::library(Purpose::StartFrom)));
        }
        if is_clicked(ui, "Cross", "Breed it with another species") {
            self.dialogs
                .open(Dialog::Pick(Picker::library(Purpose::Cross)));
        }
        if is_clicked(ui, "Mutate", "Pick from six variations") {
            let dice = Dice(ui.input(|input| input.time.to_bits()));
            let mutants = Picker::offspring(self.document.now(), None, dice);
            self.dialogs.open(Dialog::Pick(mutants));
        }
    }
}

/// Adds a button with a tooltip.
fn is_clicked(ui: &mut egui::Ui, caption: &str, help: &str) -> bool {
    ui.button(caption).help(help).clicked()
}
