//! The offer to go on with edits that the editor had not saved when the game ended.

use crate::screens::Next;
use crate::services::Services;
use crate::store::drafts::{self, DraftFolder, Edit};
use crate::ui::{lists, theme};

const ROW_HEIGHT: f32 = 42.0;
/// A longer list scrolls.
const MAX_ROWS_IN_VIEW: usize = 3;

enum Answer {
    Resume,
    Discard,
}

#[derive(Default)]
pub struct Drafts(Vec<(DraftFolder, Edit)>);

impl Drafts {
    pub fn left_over(services: &Services) -> Self {
        Self(drafts::left_over(&services.data, &services.library))
    }

    /// Returns the editor, if the player goes on with one.
    pub fn offer(&mut self, ui: &mut egui::Ui) -> Option<Next> {
        if self.0.is_empty() {
            return None;
        }
        let height = ROW_HEIGHT * self.0.len().min(MAX_ROWS_IN_VIEW) as f32;
        let list = egui::ScrollArea::vertical()
            .id_salt("drafts")
            .max_height(height)
            .min_scrolled_height(height);
        let mut answered = None;
        lists::scrolled(ui, list, |ui| {
            for (index, (_, edit)) in self.0.iter().enumerate() {
                if let Some(answer) = ui.horizontal(|ui| ask_about(ui, edit)).inner {
                    answered = Some((index, answer));
                }
            }
        });
        let (index, answer) = answered?;
        let (slot, edit) = self.0.remove(index);
        match answer {
            Answer::Resume => Some(Next::Draft(slot, edit.into())),
            Answer::Discard => {
                slot.forget();
                None
            }
        }
    }
}

fn ask_about(ui: &mut egui::Ui, edit: &Edit) -> Option<Answer> {
    let resumes = ui.add(theme::main_button("Go on with them")).clicked();
    let discards = ui.button("Discard them").clicked();
    ui.label(format!(
        "Your changes to {:.60} were not saved.",
        edit.species.about.name
    ));
    if resumes {
        Some(Answer::Resume)
    } else {
        discards.then_some(Answer::Discard)
    }
}
