//! What lies around the edges of the world: compass, clock, errands, tools, minimap and
//! messages. None of it takes the pointer, which is turning the view.

mod animals;
mod captions;
mod clock;
mod compass;
mod cursor;
mod errands;
mod glints;
mod lens_legend;
mod messages;
mod minimap;
mod plant_card;
mod plant_labels;
mod preview;
mod projection;
mod toolbar;
mod tripod;

use super::overlay::{rest_bar, slip, small_print};
use crate::game::Game;
use crate::game::rest::Rest;
use crate::store::keys::Keys;
use crate::store::settings::Settings;
use crate::stream::lens::Lens;
use captions::Captions;
use egui::Align2;
use messages::Messages;
pub use messages::Tone;
use minimap::Minimap;

/// A screen that is no wider than this has no compass, and less of everything else.
const NARROW_SCREEN_WIDTH: f32 = 1000.0;

#[derive(Default)]
pub struct Hud {
    pub captions: Captions,
    messages: Messages,
    minimap: Minimap,
}

impl Hud {
    pub fn say(&mut self, words: String, tone: Tone) {
        self.messages.say(words, tone);
    }

    pub fn show(&mut self, ui: &egui::Ui, game: &Game, settings: &Settings, dt: f64) {
        let is_wide = ui.max_rect().width() > NARROW_SCREEN_WIDTH;
        let keys = &settings.keys;
        if let Some(rest) = &game.rest {
            slip(ui, "resting", Align2::CENTER_BOTTOM, 0.0, |ui| {
                rest_progress(ui, rest, game.calendar().years, keys)
            });
        } else {
            plant_labels::paint(ui, game);
            tripod::paint(ui, game);
            glints::paint(ui, game, settings.reduced_motion);
            errands::paint_pegs(ui, game);
            animals::paint_first(ui, game);
            preview::paint(ui, game);
            cursor::show(ui, game, keys);
            animals::show_watched(ui, game, keys);
            animals::show_sought(ui, game);
            slip(ui, "tools", Align2::CENTER_BOTTOM, 0.0, |ui| {
                toolbar::show(ui, game, keys)
            });
            slip(ui, "errands", Align2::LEFT_TOP, 0.0, |ui| {
                errands::show(ui, game, keys, is_wide)
            });
        }
        if is_wide {
            slip(ui, "compass", Align2::CENTER_TOP, 0.0, |ui| {
                compass::show(ui, game)
            });
        }
        slip(ui, "clock", Align2::RIGHT_TOP, 0.0, |ui| {
            clock::show(ui, game, is_wide)
        });

        // On a narrow screen the toolbar reaches into the bottom corners.
        let corner_inset = if is_wide { 0.0 } else { toolbar::CLEARANCE };
        if game.stream.lens() != Lens::Off {
            slip(ui, "lens", Align2::LEFT_BOTTOM, corner_inset, |ui| {
                lens_legend::show(ui, game.stream.lens())
            });
        }
        if settings.minimap {
            slip(ui, "minimap", Align2::RIGHT_BOTTOM, corner_inset, |ui| {
                self.minimap.show(ui, game, is_wide)
            });
        }

        if let Some(way) = game.way_back().filter(|_| self.messages.is_empty()) {
            let words = format!("There is only sea out here. The land lies to the {way}.");
            self.say(words, Tone::Remark);
        }
        self.captions.show(ui, dt);
        self.messages.show(ui, is_wide, dt);
    }
}

fn rest_progress(ui: &mut egui::Ui, rest: &Rest, years: f64, keys: &Keys) {
    let span = rest.span.name().to_lowercase();
    let doing = if rest.is_filmed() {
        "Filming"
    } else {
        "Resting"
    };
    ui.label(format!("{doing}: {span}   ·   Esc to wake"));
    if !rest.is_filmed() {
        ui.label(small_print(
            keys.fill("{fly} watches from the air, and {map} on the map"),
        ));
    }
    rest_bar(ui, ui.min_rect().width(), rest.progress(years));
}
