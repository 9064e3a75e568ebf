//! Choosing how long to rest.

use crate::game::rest::Span;
use crate::loader::OpenWorld;
use crate::screens::playing::request::Request;
use crate::services::autosave::Autosave;
use crate::ui::{sheet, theme};
use egui::{Button, Key, vec2};

const WIDTH: f32 = 300.0;
const BUTTON_HEIGHT: f32 = 36.0;
/// For each of [`Span::ALL`].
const SHORTCUTS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];

pub fn show(ui: &egui::Ui, open: &mut OpenWorld, autosave: Option<&mut Autosave>) -> Request {
    let (chosen, closes) = sheet::show(ui, "Rest", WIDTH, spans);
    let Some(span) = chosen else {
        return Request::close_if(closes);
    };
    if let Some(autosave) = autosave.filter(|_| span.is_long()) {
        autosave.keep_restore_point(open);
    }
    open.game.begin_rest(span);
    Request::Close
}

fn spans(ui: &mut egui::Ui) -> Option<Span> {
    let mut chosen = None;
    for (span, key) in Span::ALL.into_iter().zip(SHORTCUTS) {
        let size = vec2(ui.available_width(), BUTTON_HEIGHT);
        let button = ui.add_sized(size, Button::new(span.name()).shortcut_text(key.name()));
        let is_chosen =
            sheet::focus_first(button).clicked() || ui.input(|input| input.key_pressed(key));
        chosen = chosen.or(is_chosen.then_some(span));
    }
    ui.label(theme::aside(
        "You can wake at any time. After ten years or more, you can also go back.",
    ));
    chosen
}
