//! The start menu's first page: the title, the last world, and the way to a new one.

use crate::screens::Next;
use crate::store::saves::Save;
use crate::ui::{sheet, theme};
use egui::{Button, Label, Vec2, vec2};

pub const WIDTH: f32 = 300.0;
const BUTTON_SIZE: Vec2 = vec2(WIDTH, 40.0);
/// What the margins take of the screen's height. The page scrolls in the rest.
const SPARE_HEIGHT: f32 = 70.0;
const MIN_HEIGHT: f32 = 40.0;

pub enum Choice {
    /// The list of saved worlds.
    Load,
    NewWorld,
    Settings,
    Leave(Next),
}

pub fn show(ui: &mut egui::Ui, last_played: Option<&Save>) -> Option<Choice> {
    let height = (ui.ctx().content_rect().height() - SPARE_HEIGHT).max(MIN_HEIGHT);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            sheet::keeping_focus_in_view(ui, |ui| contents(ui, last_played))
        })
        .inner
}

fn contents(ui: &mut egui::Ui, last_played: Option<&Save>) -> Option<Choice> {
    ui.set_width(WIDTH);
    ui.label(theme::title("Wildseed", 62.0));
    ui.label(theme::aside("A wild continent, grown from one seed"));
    ui.add_space(10.0);
    ui.separator();
    ui.add_space(6.0);

    let mut loads = false;
    if let Some(save) = last_played {
        if menu_button(ui, theme::main_button("Continue")) {
            return Some(Choice::Leave(Next::SavedWorld(save.clone().into())));
        }
        let note = format!("Year {} in {}", save.label.year, save.title());
        ui.add(Label::new(theme::aside(note)).truncate());
        loads = ui.add_sized(BUTTON_SIZE, Button::new("Load")).clicked();
        ui.separator();
    }

    let new_world = match last_played {
        Some(_) => Button::new("New World"),
        None => theme::main_button("New World"),
    };
    let begins = menu_button(ui, new_world);
    let opens_herbarium = menu_button(ui, Button::new("Herbarium"));
    let opens_settings = menu_button(ui, Button::new("Settings"));
    let quits = menu_button(ui, Button::new("Quit"));

    if begins {
        Some(Choice::NewWorld)
    } else if opens_herbarium {
        Some(Choice::Leave(Next::Herbarium))
    } else if quits {
        Some(Choice::Leave(Next::Quit))
    } else if opens_settings {
        Some(Choice::Settings)
    } else {
        loads.then_some(Choice::Load)
    }
}

/// Returns whether it was clicked. The first on the page has the keyboard to begin with.
fn menu_button(ui: &mut egui::Ui, button: Button<'_>) -> bool {
    sheet::focus_first(ui.add_sized(BUTTON_SIZE, button)).clicked()
}
