//! Every commission, and choosing which to follow.

use crate::game::Game;
use crate::game::commissions::{self, Commission};
use crate::screens::playing::checklist;
use crate::screens::playing::request::Request;
use crate::store::keys::Keys;
use crate::ui::{sheet, theme};
use egui::{Align, Button, Layout};

const WIDTH: f32 = 640.0;
const STEP_TEXT_SIZE: f32 = 18.0;

#[derive(Clone, Copy)]
enum Status {
    Waiting,
    Followed,
    Done { year: i32 },
}

pub fn show(ui: &egui::Ui, game: &mut Game, keys: &Keys) -> Request {
    let (chosen, closes) = sheet::show(ui, "Commissions", WIDTH, |ui| list(ui, game, keys));
    if let Some(id) = chosen {
        game.journal.followed = Some(id.to_owned());
    }
    Request::close_if(closes || chosen.is_some())
}

/// Those that are done come last. Returns the id of the one that the player chose to follow.
fn list(ui: &mut egui::Ui, game: &Game, keys: &Keys) -> Option<&'static str> {
    let done = &game.journal.done;
    let followed = game.commission().map(|commission| commission.id);
    ui.label(theme::aside(format!(
        "Done: {} of {}. Take them in any order.",
        done.len(),
        commissions::ALL.len()
    )));
    let mut all: Vec<_> = commissions::ALL.iter().collect();
    all.sort_by_key(|commission| done.contains_key(commission.id));
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut chosen = None;
    for commission in all {
        let status = match done.get(commission.id) {
            Some(&year) => Status::Done { year },
            None if followed == Some(commission.id) => Status::Followed,
            None => Status::Waiting,
        };
        ui.add_space(8.0);
        let follows = heading(ui, commission, status);
        chosen = chosen.or(follows.then_some(commission.id));
        if !matches!(status, Status::Done { .. }) {
            for step in commission.steps {
                checklist::step(ui, game, step, keys, STEP_TEXT_SIZE);
            }
            ui.label(theme::aside(keys.fill(commission.hint)));
        }
    }
    chosen
}

/// Returns whether Follow was clicked.
fn heading(ui: &mut egui::Ui, commission: &Commission, status: Status) -> bool {
    let mut follows = false;
    ui.horizontal(|ui| {
        ui.label(theme::title(commission.title, 21.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match status {
            Status::Waiting => follows = ui.button("Follow").clicked(),
            Status::Followed => {
                sheet::focus_first(ui.add(Button::new("Following").selected(true)));
            }
            Status::Done { year } => {
                ui.label(theme::aside(format!("done in year {year}")));
            }
        });
    });
    follows
}
