//! Choosing what the plants are tinted by.

use crate::game::Game;
use crate::screens::playing::request::Request;
use crate::stream::lens::Lens;
use crate::ui::{sheet, theme};
use egui::{Button, vec2};

const WIDTH: f32 = 400.0;
const BUTTON_HEIGHT: f32 = 32.0;
const BUTTONS_IN_FIRST_COLUMN: usize = 7;

pub fn show(ui: &egui::Ui, game: &mut Game) -> Request {
    let (chosen, closes) = sheet::show(ui, "Lens", WIDTH, |ui| {
        ui.label(theme::aside("Tints every plant by one thing about it."));
        buttons(ui, game.stream.lens())
    });
    if let Some(lens) = chosen {
        game.set_lens(lens);
    }
    Request::close_if(closes || chosen.is_some())
}

fn buttons(ui: &mut egui::Ui, current: Lens) -> Option<Lens> {
    let mut chosen = None;
    ui.columns(2, |columns| {
        for (index, lens) in Lens::all().enumerate() {
            let ui = &mut columns[usize::from(index >= BUTTONS_IN_FIRST_COLUMN)];
            let is_on = lens == current;
            let size = vec2(ui.available_width(), BUTTON_HEIGHT);
            let button = ui.add_sized(size, Button::new(lens.title()).selected(is_on));
            let button = if is_on {
                sheet::focus_first(button)
            } else {
                button
            };
            chosen = chosen.or(button.clicked().then_some(lens));
        }
    });
    chosen
}
