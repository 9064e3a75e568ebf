//! The packets of seed: taking one in hand, or throwing one away.

use crate::game::Game;
use crate::game::satchel::Packet;
use crate::game::tools::Tool;
use crate::panels::varieties::genes_in_words;
use crate::screens::playing::request::Request;
use crate::store::library::{Entry, Library};
use crate::ui::{sheet, theme};
use crate::words::counted;
use egui::{Align, Button, Label, Layout, Vec2, vec2};

const WIDTH: f32 = 780.0;
const PACKET_BUTTON_SIZE: Vec2 = vec2(210.0, 30.0);

/// Indices into the satchel.
#[derive(Default)]
struct Clicks {
    taken: Option<usize>,
    discarded: Option<usize>,
}

pub fn show(ui: &egui::Ui, game: &mut Game, library: &Library) -> Request {
    let mut clicks = Clicks::default();
    let mut conjured = None;
    let (_, closes) = sheet::show(ui, "Satchel", WIDTH, |ui| {
        if game.journal.satchel.is_empty() {
            ui.label(theme::aside("It is empty. Any grown plant gives seed."));
        }
        for index in 0..game.journal.satchel.len() {
            packet_row(ui, game, index, &mut clicks);
        }
        if game.journal.is_creative {
            conjured = every_species(ui, library);
        }
    });
    if let Some(index) = clicks.discarded {
        game.journal.discard(index);
    }
    if let Some(entry) = conjured {
        game.give_seed(&entry.kind);
    }
    if let Some(index) = clicks.taken {
        game.journal.hands.packet = index;
    }
    let has_chosen = clicks.taken.is_some() || conjured.is_some();
    if has_chosen {
        game.journal.hands.tool = Tool::Sow;
    }
    Request::close_if(closes || has_chosen)
}

/// A packet of a species that the world lacks has no row.
fn packet_row(ui: &mut egui::Ui, game: &Game, index: usize, clicks: &mut Clicks) {
    let journal = &game.journal;
    let packet = &journal.satchel[index];
    let wilds = game.world().wilds();
    let Some(species) = wilds.find(&packet.species) else {
        return;
    };
    let lineage = packet.parents.first().and_then(|parent| parent.lineage);
    let name = journal.title(&wilds.species[species], lineage);
    let note = theme::aside(packet_in_words(packet, journal.is_creative)).size(16.0);
    let is_held = index == journal.hands.packet;
    ui.horizontal(|ui| {
        let button = Button::new(name).selected(is_held).truncate();
        let button = ui.add_sized(PACKET_BUTTON_SIZE, button);
        let button = if is_held {
            sheet::focus_first(button)
        } else {
            button
        };
        if button.clicked() {
            clicks.taken.get_or_insert(index);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.small_button("Discard").clicked() {
                clicks.discarded.get_or_insert(index);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(note).truncate())
            });
        });
    });
}

fn packet_in_words(packet: &Packet, is_creative: bool) -> String {
    let count = if is_creative {
        String::new()
    } else {
        counted(packet.seeds, "seed", "seeds") + ", "
    };
    let source = match packet.parents.len() {
        0 => "",
        1 => "gathered: ",
        _ => "crossed: ",
    };
    format!("{count}{source}{}", genes_in_words(packet.genes()))
}

/// In a creative world. Returns the species that the player wants seed of.
fn every_species<'a>(ui: &mut egui::Ui, library: &'a Library) -> Option<&'a Entry> {
    ui.label(theme::title("Every species", 20.0));
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for entry in library.entries.iter() {
            if ui.button(&entry.kind.about.name).clicked() {
                chosen = Some(entry);
            }
        }
    });
    chosen
}
