//! The place that is chosen on the map: what it is called, what it is like, and its pin.

use crate::game::Game;
use crate::game::lineages::MAX_NAME_CHARS;
use crate::land::toponym::{Feature, Toponym};
use crate::scene::compass_point;
use crate::screens::playing::overlay::climate_in_words;
use crate::ui::theme;
use crate::words;
use egui::{Label, TextEdit};
use glam::DVec2;

/// A place that is nearer than this is where the player is.
const HERE_M: f64 = 20.0;
const TEXT_SIZE: f32 = 16.0;

/// A name that is being typed, and the place that it is for.
#[derive(Default)]
pub struct Renaming(Option<(DVec2, String)>);

impl Renaming {
    pub fn is_typing(&self) -> bool {
        self.0.is_some()
    }
}

/// What a place on the map is part of, if the player knows that.
pub fn toponym_at(game: &Game, at: DVec2) -> Option<&Toponym> {
    const BESIDE_M: f64 = 150.0;

    let land = game.world().land();
    let is_surveyed = game.journal.has_surveyed(at);
    let lesser =
        |feature| feature == Feature::Village || (is_surveyed && feature != Feature::Island);
    land.nearest_toponym(at, BESIDE_M, lesser)
        .or_else(|| land.nearest_toponym(at, BESIDE_M, |feature| feature == Feature::Island))
}

pub fn show(ui: &mut egui::Ui, game: &mut Game, at: DVec2, renaming: &mut Renaming) {
    renaming.0.take_if(|(place, _)| *place != at);
    let toponym = toponym_at(game, at).cloned();
    let journal = &mut game.journal;
    let pin = journal
        .named_pins()
        .find(|(pin, _)| pin.as_vec2() == at.as_vec2());
    let given = toponym.as_ref().map(|toponym| toponym.name.as_str());
    let name =
        (pin.map(|(_, name)| name)).or(given.map(|given| journal.place_name(given).to_owned()));
    match (
        name.and_then(|name| name_row(ui, &name, at, renaming)),
        given,
    ) {
        (Some(typed), _) if journal.is_pinned(at) => journal.name_pin(at, &typed),
        (Some(typed), Some(given)) => journal.rename_place(given, &typed),
        _ => {}
    }
    describe(ui, game, at, toponym.as_ref());
}

/// Returns a new name, once it has been entered.
fn name_row(ui: &mut egui::Ui, name: &str, at: DVec2, renaming: &mut Renaming) -> Option<String> {
    let id = egui::Id::unique("place name");
    let Some((_, typed)) = &mut renaming.0 else {
        let row = |ui: &mut egui::Ui| {
            if ui.small_button("Rename").clicked() {
                renaming.0 = Some((at, String::new()));
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            ui.add(Label::new(theme::title(name, 22.0)).truncate());
        };
        ui.horizontal(row);
        return None;
    };
    let field = ui.add(
        TextEdit::singleline(typed)
            .id(id)
            .hint_text(name)
            .char_limit(MAX_NAME_CHARS),
    );
    field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "New name"));
    let (_, typed) = renaming.0.take_if(|_| field.lost_focus())?;
    let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (is_entered || !(is_cancelled || typed.is_empty())).then_some(typed)
}

fn describe(ui: &mut egui::Ui, game: &Game, at: DVec2, toponym: Option<&Toponym>) {
    let site = game.world().site(at);
    let way = at - game.camera.ground();
    if way.length() < HERE_M {
        ui.label("You are here");
    } else {
        ui.label(format!(
            "{} to the {}, at {:.0} m",
            words::distance(way.length()),
            compass_point(way),
            site.height_m.max(0.0)
        ));
    }
    let about = match toponym {
        Some(&Toponym {
            feature: Feature::Landmark(_),
            number,
            ..
        }) => game.landmark_in_words(&game.landmarks()[number]),
        _ if (game.landmarks().iter()).any(|landmark| landmark.middle == at) => {
            "There is talk of something worth seeing here.".to_owned()
        }
        _ => climate_in_words(&site),
    };
    ui.label(theme::aside(about).size(TEXT_SIZE));
}
