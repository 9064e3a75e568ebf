//! The menu that lies over a paused world.

use crate::game::Game;
use crate::intents::Intents;
use crate::screens::Next;
use crate::screens::playing::request::{Request, SheetKind};
use crate::services::autosave::Autosave;
use crate::store::keys::Action;
use crate::ui::{sheet, theme};
use egui::{Button, Label, vec2};

const WIDTH: f32 = 280.0;
const BUTTON_HEIGHT: f32 = 36.0;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Herbarium,
    /// Takes the herbarium's place in a trial.
    Editor,
    FieldGuide,
    Map,
    Chronicle,
    Commissions,
    Help,
    Settings,
    GoBack {
        year: i32,
    },
    StartMenu,
    Quit,
}

impl Choice {
    /// From the top of the menu down.
    fn offered(is_a_trial: bool, restore_year: Option<i32>) -> Vec<Self> {
        let plants = if is_a_trial {
            Self::Editor
        } else {
            Self::Herbarium
        };
        let mut choices = vec![
            Self::Resume,
            plants,
            Self::FieldGuide,
            Self::Map,
            Self::Chronicle,
            Self::Commissions,
            Self::Help,
            Self::Settings,
        ];
        choices.extend(restore_year.map(|year| Self::GoBack { year }));
        choices.extend([Self::StartMenu, Self::Quit]);
        choices
    }

    fn caption(self) -> String {
        match self {
            Self::Resume => "Resume".to_owned(),
            Self::Herbarium => "Herbarium".to_owned(),
            Self::Editor => "Editor".to_owned(),
            Self::FieldGuide => "Field guide".to_owned(),
            Self::Map => "Map".to_owned(),
            Self::Chronicle => "Chronicle".to_owned(),
            Self::Commissions => "Errands".to_owned(),
            Self::Help => "Help".to_owned(),
            Self::Settings => "Settings".to_owned(),
            Self::GoBack { year } => format!("Go Back to Year {year}"),
            Self::StartMenu => "Start Menu".to_owned(),
            Self::Quit => "Quit".to_owned(),
        }
    }

    fn request(self, game: &Game) -> Request {
        match self {
            Self::Resume => Request::Close,
            Self::Herbarium | Self::Editor => Request::Herbarium,
            Self::FieldGuide => Request::Open(SheetKind::FieldGuide),
            Self::Map => Request::Open(SheetKind::Map),
            Self::Chronicle => Request::Open(SheetKind::Chronicle),
            Self::Commissions => Request::Open(SheetKind::Errands(None)),
            Self::Help => Request::Open(SheetKind::Help),
            Self::Settings => Request::Open(SheetKind::Settings),
            Self::GoBack { .. } => Request::Open(SheetKind::GoingBack),
            Self::StartMenu => Request::Leave(Next::StartMenu(game.world().seed().clone())),
            Self::Quit => Request::Leave(Next::Quit),
        }
    }
}

pub fn show(
    ui: &egui::Ui,
    game: &Game,
    autosave: Option<&Autosave>,
    intents: &Intents,
    is_a_trial: bool,
) -> Request {
    let name = match autosave {
        Some(autosave) => autosave.save.title(),
        None => "a world that is not saved".to_owned(),
    };
    let restore_year = autosave.and_then(|autosave| autosave.restore_year);
    let (chosen, closes) = sheet::show(ui, "Paused", WIDTH, |ui| {
        let subtitle = format!("Year {} in {name}", game.calendar().year());
        ui.add(Label::new(theme::aside(subtitle)).truncate());
        let mut choices = Choice::offered(is_a_trial, restore_year);
        // One cannot travel while asleep.
        choices.retain(|choice| {
            game.rest.is_none() || !matches!(choice, Choice::Map | Choice::Chronicle)
        });
        buttons(ui, &choices)
    });
    match chosen {
        _ if intents.asks(Action::Herbarium) => Request::Herbarium,
        Some(choice) => choice.request(game),
        None => Request::close_if(closes),
    }
}

fn buttons(ui: &mut egui::Ui, choices: &[Choice]) -> Option<Choice> {
    let size = vec2(ui.available_width(), BUTTON_HEIGHT);
    let mut chosen = None;
    for &choice in choices {
        let caption = choice.caption();
        let button = match choice {
            Choice::Resume => sheet::focus_first(ui.add_sized(size, theme::main_button(&caption))),
            _ => ui.add_sized(size, Button::new(caption)),
        };
        if button.clicked() {
            chosen = Some(choice);
        }
    }
    chosen
}
