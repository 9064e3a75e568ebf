//! Every commission that the land allows.

use super::card::{self, Deed};
use crate::game::Game;
use crate::game::journal::Errand;
use crate::store::keys::Keys;
use crate::ui::theme;

/// Those that are done come last.
pub fn show(ui: &mut egui::Ui, game: &Game, keys: &Keys) -> Option<Deed> {
    let done = &game.journal.done;
    ui.label(theme::aside(format!(
        "Done: {} of {}. Take them in any order.",
        done.len(),
        game.commissions().len()
    )));
    let mut all = game.commissions().to_vec();
    all.sort_by_key(|commission| done.contains_key(commission.id));
    let mut deed = None;
    for commission in all {
        if let Some(year) = done.get(commission.id) {
            card::heading(ui, commission.title, |ui| {
                ui.label(theme::aside(format!("done in year {year}")))
            });
            continue;
        }
        let errand = Errand::Commission(commission.id.to_owned());
        deed = card::heading(ui, commission.title, |ui| card::buttons(ui, game, &errand)).or(deed);
        card::progress(ui, &commission.standing(game), keys);
        ui.label(theme::aside(keys.fill(commission.hint)));
    }
    deed
}
