//! Beside the map: the chosen place, travel, the layers, and the list of sowings and pins.

use super::layers::MapLayers;
use super::place;
use super::view::MapView;
use crate::game::Game;
use crate::game::journal::{Journal, Namesake};
use crate::game::lineages::Lineage;
use crate::game::tidings::Tiding;
use crate::panels::varieties::genes_in_words;
use crate::screens::playing::overlay::{rest_bar, small_print};
use crate::screens::playing::request::{Request, SheetKind};
use crate::services::land_export::LandExport;
use crate::ui::keyboard::Help;
use crate::ui::{sheet, theme};
use egui::{Button, RichText};
use glam::DVec2;

const TEXT_SIZE: f32 = 16.0;

const HINT: &str = "Click to choose a place, drag to move and turn the wheel to zoom. \
                    Or use the walking keys, + and -.";

pub fn show(
    ui: &mut egui::Ui,
    (game, export): (&mut Game, &LandExport),
    view: &mut MapView,
    layers: &mut MapLayers,
) -> Request {
    let (mut closes, mut reads) = (false, false);
    ui.horizontal(|ui| {
        closes = ui.button("Back").clicked();
        ui.label(theme::title("Map", 30.0));
        reads = ui.button("Chronicle").clicked();
    });
    ui.label(small_print(HINT));
    place::show(ui, game, view.chosen(), &mut view.renaming);
    let mut travels = false;
    ui.horizontal(|ui| {
        travels = sheet::focus_first(ui.add(theme::main_button("Travel Here"))).clicked();
        pin_button(ui, &mut game.journal, view.chosen());
        let help = "Write a square of this land and its plants, for Blender or a game engine";
        if ui.button("Export").help(help).clicked() {
            view.start_framing(export);
        }
    });
    rumours(ui, game, view);
    ui.separator();
    layers.show_choices(ui, game);
    if let Some(words) = layers.in_words(game, view.chosen()) {
        ui.label(RichText::new(format!("In the ring: {words}")).size(TEXT_SIZE));
    }
    if let Some(sowing) = sowings_and_pins(ui, game, view) {
        return Request::Open(SheetKind::Naming(Namesake::Sowing(sowing)));
    }
    if travels {
        match game
            .landmarks()
            .iter()
            .position(|landmark| landmark.middle == view.chosen())
        {
            Some(number) => game.travel_to_landmark(number),
            None => game.travel(view.chosen()),
        }
        return Request::Open(SheetKind::Arriving);
    }
    if reads {
        return Request::Open(SheetKind::Chronicle);
    }
    Request::close_if(closes)
}

/// The year of a rest that is going on. Returns whether the player wants to wake.
pub fn show_rest(ui: &mut egui::Ui, game: &Game) -> bool {
    let world = game.world();
    let heading = |ui: &mut egui::Ui| {
        let wakes = ui.button("Wake").clicked();
        ui.label(theme::title(&format!("Year {}", world.year()), 30.0));
        wakes
    };
    let wakes = ui.horizontal(heading).inner;
    if let Some(rest) = &game.rest {
        rest_bar(
            ui,
            ui.available_width(),
            rest.progress(game.calendar().years),
        );
    }
    let climate = world.wilds().ages.climate(world.year());
    ui.label(small_print(climate.in_words()));
    ui.separator();
    wakes
}

/// The latest few, the newest first.
pub fn show_tidings(ui: &mut egui::Ui, game: &Game) {
    const SHOWN: usize = 4;

    let wilds = game.world().wilds();
    ui.separator();
    for event in wilds.ranges.chronicle.iter().rev().take(SHOWN) {
        let tiding = Tiding::of(wilds, &game.journal, event);
        ui.label(
            RichText::new(format!(
                "{}: {}",
                tiding.year,
                game.journal.in_own_names(&tiding.text)
            ))
            .size(TEXT_SIZE),
        );
    }
}

fn pin_button(ui: &mut egui::Ui, journal: &mut Journal, at: DVec2) {
    if journal.is_pinned(at) {
        if ui.button("Unpin").clicked() {
            journal.unpin(at);
        }
    } else if ui.button("Pin").clicked() {
        journal.pin(at);
    }
}

fn rumours(ui: &mut egui::Ui, game: &Game, view: &mut MapView) {
    for rumour in &game.journal.rumours {
        if let Some(words) = game.rumour_in_words(rumour) {
            place_button(ui, view, rumour.place(), words);
        }
    }
}

fn place_button(ui: &mut egui::Ui, view: &mut MapView, at: DVec2, words: String) {
    let button = Button::selectable(at == view.chosen(), RichText::new(words).size(TEXT_SIZE));
    if ui.add(button.frame_when_inactive(true).wrap()).clicked() {
        view.go_to(at);
    }
}

/// The newest sowing first, and the pins last. Returns the sowing that the player wants to name.
fn sowings_and_pins(ui: &mut egui::Ui, game: &Game, view: &mut MapView) -> Option<usize> {
    let journal = &game.journal;
    ui.spacing_mut().item_spacing.y = 2.0;
    if journal.sowings().next().is_some() || !journal.pins.is_empty() {
        ui.label(theme::title("Sowings and pins", 20.0));
    }
    let mut named = None;
    for (number, lineage) in journal.sowings().rev() {
        let Some(words) = sowing_in_words(game, number, lineage) else {
            continue;
        };
        place_button(ui, view, lineage.place(), words);
        let can_be_named = lineage.place() == view.chosen() && lineage.count.living > 0;
        if can_be_named && ui.small_button("Name as a Variety").clicked() {
            named = Some(number);
        }
    }
    for (pin, name) in journal.named_pins() {
        place_button(ui, view, pin, name);
    }
    named
}

/// Nothing, if the world lacks its species.
fn sowing_in_words(game: &Game, number: usize, lineage: &Lineage) -> Option<String> {
    let wilds = game.world().wilds();
    let species = &wilds.species[wilds.find(&lineage.species)?];
    let name = game.journal.title(species, lineage.variety);
    let count = lineage.count;
    let look = count.genome().look();
    let fate = match (count.living, count.self_sown) {
        _ if game.world().wild_range_of(number).is_some() => "gone wild".to_owned(),
        (0, _) => "died out".to_owned(),
        (living, _) if !look.is_plain() => format!("{living} living, {}", look.in_words(species)),
        (living, 0) => format!("{living} living"),
        (living, _) => format!("{living} living, {}", genes_in_words(count.genes)),
    };
    Some(format!("{name}, year {}: {fate}", lineage.founded))
}
