//! The animal under the cursor, and what the place there lacks for the one that is looked for.

use super::projection::Projection;
use crate::fauna::AnimalKind;
use crate::game::Game;
use crate::screens::playing::overlay::{rest_bar, slip, slip_title, small_print};
use crate::store::keys::Keys;
use crate::ui::theme;
use crate::words::capitalised;
use egui::Align2;

/// Clear of what is being watched.
const NAME_OFFSET: [f32; 2] = [0.0, -110.0];
const BAR_WIDTH: f32 = 110.0;
const WORDS_WIDTH: f32 = 270.0;

/// A ring round the nearest animal, for a player who has yet to watch one.
pub fn paint_first(ui: &egui::Ui, game: &Game) {
    const RADIUS: f32 = 20.0;

    let at = game.first_animal().filter(|_| game.watching.kind.is_none());
    if let Some((at, _)) = at.and_then(|at| Projection::new(ui, &game.camera).on_screen(at)) {
        ui.painter().circle_stroke(at, RADIUS, (3.5, theme::PAPER));
        ui.painter()
            .circle_stroke(at, RADIUS + 1.0, (1.5, theme::ERRAND));
    }
}

pub fn show_watched(ui: &egui::Ui, game: &Game, keys: &Keys) {
    let Some(kind) = &game.watching.kind else {
        return;
    };
    let area =
        egui::Area::new(egui::Id::unique("animal")).anchor(Align2::CENTER_CENTER, NAME_OFFSET);
    area.interactable(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        theme::slip().show(ui, |ui| {
            if game.journal.knows_animal(&kind.id) {
                ui.label(small_print(&kind.about.name).color(theme::INK));
            } else {
                ui.label(small_print(
                    keys.fill("Something new: keep it in sight. {down} creeps nearer"),
                ));
                rest_bar(ui, ui.min_rect().width(), game.watching.progress());
            }
        })
    });
}

pub fn show_sought(ui: &egui::Ui, game: &Game) {
    let is_sought =
        |kind: &&std::sync::Arc<AnimalKind>| game.journal.hands.sought.as_ref() == Some(&kind.id);
    let Some(kind) = game.world().animals().iter().find(is_sought) else {
        return;
    };
    let at = game.aim.ground.map_or(game.camera.ground(), |(at, _)| at);
    let Some(offer) = game.stream.wildlife.offer_to(kind, at) else {
        return;
    };
    slip(ui, "sought", Align2::LEFT_CENTER, 0.0, |ui| {
        let they = game.journal.plural_of(kind);
        ui.set_max_width(WORDS_WIDTH);
        ui.label(slip_title(&format!("Looking for {they}")));
        egui::Grid::new("needs").min_row_height(0.0).show(ui, |ui| {
            for (need, met) in kind.needs_met(&offer) {
                ui.label(small_print(capitalised(need)));
                rest_bar(ui, BAR_WIDTH, met.min(1.0));
                ui.end_row();
            }
        });
        ui.add(
            egui::Label::new(small_print(kind.judge(&offer).in_words(&they)).color(theme::INK))
                .wrap(),
        );
    });
}
