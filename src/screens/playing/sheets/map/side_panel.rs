//! Beside the map: the chosen place, travel, the layers, and the list of sowings and pins.

use super::layers::MapLayers;
use super::view::{MapView, distance_in_words};
use crate::game::Game;
use crate::game::lineages::VARIETY_DRIFT;
use crate::scene::compass_point;
use crate::screens::playing::map_marks;
use crate::screens::playing::overlay::{climate_in_words, small_print};
use crate::screens::playing::request::{Request, SheetKind};
use crate::ui::{sheet, theme};
use egui::{Button, RichText};
use glam::DVec2;

/// A place that is nearer than this is where the player is.
const HERE_M: f64 = 20.0;
const TEXT_SIZE: f32 = 16.0;

const HINT: &str = "Click to choose a place, drag to move and turn the wheel to zoom. \
                    Or use the walking keys, + and -.";

pub fn show(
    ui: &mut egui::Ui,
    game: &mut Game,
    view: &mut MapView,
    layers: &mut MapLayers,
) -> Request {
    let mut closes = false;
    ui.horizontal(|ui| {
        closes = ui.button("Back").clicked();
        ui.label(theme::title("Map", 30.0));
    });
    ui.label(small_print(HINT));
    describe_place(ui, game, view.chosen());
    let mut travels = false;
    ui.horizontal(|ui| {
        travels = sheet::focus_first(ui.add(theme::main_button("Travel Here"))).clicked();
        pin_button(ui, &mut game.journal.pins, view.chosen());
    });
    ui.separator();
    layers.show_choices(ui, game);
    sowings_and_pins(ui, game, view);
    if travels {
        game.travel(view.chosen());
        return Request::Open(SheetKind::Arriving);
    }
    Request::close_if(closes)
}

fn describe_place(ui: &mut egui::Ui, game: &Game, at: DVec2) {
    let site = game.world().land().site(at);
    let way = at - game.camera.ground();
    if way.length() < HERE_M {
        ui.label("You are here");
    } else {
        ui.label(format!(
            "{} to the {}, at {:.0} m",
            distance_in_words(way.length()),
            compass_point(way),
            site.height_m.max(0.0)
        ));
    }
    ui.label(theme::aside(climate_in_words(&site)).size(TEXT_SIZE));
}

fn pin_button(ui: &mut egui::Ui, pins: &mut Vec<[f32; 2]>, at: DVec2) {
    let at = at.as_vec2().to_array();
    if let Some(index) = pins.iter().position(|pin| *pin == at) {
        if ui.button("Unpin").clicked() {
            pins.remove(index);
        }
    } else if ui.button("Pin").clicked() {
        pins.push(at);
    }
}

/// The newest sowing first, and the pins last.
fn sowings_and_pins(ui: &mut egui::Ui, game: &Game, view: &mut MapView) {
    let lineages = game.journal.lineages.iter().enumerate().rev();
    let sowings = lineages
        .filter_map(|(number, lineage)| Some((lineage.place(), sowing_in_words(game, number)?)));
    let pins = map_marks::pins(&game.journal)
        .zip(1..)
        .map(|(pin, number)| (pin, format!("Pin {number}")));
    ui.spacing_mut().item_spacing.y = 2.0;
    for (row, (at, words)) in sowings.chain(pins).enumerate() {
        if row == 0 {
            ui.label(theme::title("Sowings and pins", 20.0));
        }
        let button = Button::selectable(at == view.chosen(), RichText::new(words).size(TEXT_SIZE));
        if ui.add(button.wrap()).clicked() {
            view.go_to(at);
        }
    }
}

/// Nothing, if the world lacks the species of that lineage.
fn sowing_in_words(game: &Game, number: usize) -> Option<String> {
    let journal = &game.journal;
    let lineage = &journal.lineages[number];
    let wilds = game.world().wilds();
    let name = journal.title(&wilds.species[wilds.find(&lineage.species)?], Some(number));
    let fate = match (lineage.count.living, lineage.count.self_sown) {
        (0, _) => "died out".to_owned(),
        (living, 0) => format!("{living} living"),
        (living, _) => format!(
            "{living} living, drifted {:.0} of {:.0}",
            journal.drift(lineage) * 100.0,
            VARIETY_DRIFT * 100.0
        ),
    };
    Some(format!("{name}, year {}: {fate}", lineage.founded))
}
