//! The card that lies over a paused world.

use super::{Sheet, Turn};
use crate::screens::Next;
use crate::services::Services;
use crate::ui::sheet;
use crate::ui::theme;
use egui::{Button, vec2};

/// Returns nothing when the player asks for `plants`.
pub fn show(ui: &egui::Ui, services: &Services, plants: &str) -> Option<Turn> {
    let game = &services.open.as_ref()?.game;
    let name = services
        .autosave
        .as_ref()
        .map_or("a world that is not saved".to_owned(), |autosave| {
            autosave.save.title()
        });
    let restore_year = services
        .autosave
        .as_ref()
        .and_then(|autosave| autosave.restore_year);
    let go_back = restore_year.map(|year| format!("Go Back to Year {year}"));
    let (chosen, closes) = sheet::show(ui, "Paused", 280.0, |ui| {
        ui.add(
            egui::Label::new(theme::aside(format!(
                "Year {} in {name}",
                game.calendar().year()
            )))
            .truncate(),
        );
        let size = vec2(ui.available_width(), 36.0);
        let resumes = sheet::lead(ui.add_sized(size, theme::main_button("Resume"))).clicked();
        let choices = [plants, "Map", "Commissions", "Help", "Settings"]
            .into_iter()
            .chain(go_back.as_deref());
        let clicked = choices
            .chain(["Start Menu", "Quit"])
            .filter(|text| ui.add_sized(size, Button::new(*text)).clicked());
        clicked.fold(resumes.then_some("Resume"), |_, text| Some(text))
    });
    let seed = game.world().seed().clone();
    Some(match chosen {
        None => Turn::closing_if(closes),
        Some("Resume") => Turn::Close,
        Some("Map") => Turn::To(Sheet::Map(super::map::View::around(game))),
        Some("Commissions") => Turn::To(Sheet::Commissions),
        Some("Help") => Turn::To(Sheet::Help),
        Some("Settings") => Turn::To(Sheet::Settings(Default::default())),
        Some("Start Menu") => Turn::Leave(Next::StartMenu(seed)),
        Some("Quit") => Turn::Leave(Next::Quit),
        Some(_) if chosen == go_back.as_deref() => Turn::To(Sheet::GoingBack),
        Some(_) => return None,
    })
}
