//! The world map: layers, ranges, pins, travel and the export of land.

mod choices;
mod framing;
mod layers;
mod place;
mod side_panel;
mod view;

use crate::ecology::ranges::SPELL_YEARS;
use crate::game::Game;
use crate::intents::Intents;
use crate::screens::playing::request::Request;
use crate::services::land_export::LandExport;
use crate::ui::{sheet, theme};
use egui::Color32;
pub use layers::MapLayers;
pub use view::MapView;

const SIDE_PANEL_WIDTH: f32 = 300.0;
/// Past the edge of the world.
const SEA: Color32 = Color32::from_rgb(0x88, 0xb0, 0xc2);

pub fn show(
    ui: &mut egui::Ui,
    (game, export): (&mut Game, &mut LandExport),
    view: &mut MapView,
    layers: &mut MapLayers,
    intents: &Intents,
    dt: f64,
) -> Request {
    let request = beside(ui, |ui| {
        let Some(framing) = &mut view.framing else {
            return side_panel::show(ui, (game, export), view, layers);
        };
        if framing.form(ui, game.world(), export) || intents.escape {
            view.framing = None;
        }
        Request::Stay
    });
    if game.world().year() >= SPELL_YEARS {
        let strip = egui::Panel::bottom("map years")
            .frame(theme::page(10))
            .resizable(false);
        strip.show(ui, |ui| layers.show_years(ui, game, dt));
    }
    at_sea().show(ui, |ui| view.show(ui, game, layers, intents, dt));
    request
}

/// The same while the years race by, with only the choice of what it shows. Returns whether the
/// player wants to wake.
pub fn watch(
    ui: &mut egui::Ui,
    game: &Game,
    view: &mut MapView,
    layers: &mut MapLayers,
    intents: &Intents,
    dt: f64,
) -> bool {
    let contents = |ui: &mut egui::Ui| {
        let wakes = side_panel::show_rest(ui, game);
        layers.show_choices(ui, game);
        side_panel::show_tidings(ui, game);
        wakes
    };
    let wakes = beside(ui, contents);
    at_sea().show(ui, |ui| view.show(ui, game, layers, intents, dt));
    wakes
}

fn beside<T>(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let panel = egui::Panel::right("map notes")
        .frame(theme::page(16))
        .resizable(false)
        .exact_size(SIDE_PANEL_WIDTH);
    let scroll = egui::ScrollArea::vertical().auto_shrink(false);
    let contents = |ui: &mut egui::Ui| sheet::keeping_focus_in_view(ui, contents);
    panel.show(ui, |ui| scroll.show(ui, contents).inner).inner
}

fn at_sea() -> egui::CentralPanel {
    egui::CentralPanel::no_frame().frame(theme::page(0).fill(SEA))
}
