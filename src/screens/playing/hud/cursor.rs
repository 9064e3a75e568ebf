//! The ring in the middle of the screen, and the words on what a click there would do.

use super::{plant_card, toolbar};
use crate::botany::life::Stage;
use crate::ecology::condition::Prospect;
use crate::game::Game;
use crate::game::tools::{Offer, Tool};
use crate::screens::playing::overlay::slip;
use crate::store::keys::Keys;
use crate::ui::theme;
use egui::{Align2, Color32, Label, RichText};

/// The ring opens when a click would do something.
const OPEN_RADIUS: f32 = 6.0;
const CLOSED_RADIUS: f32 = 1.5;
/// So that it shows against snow and sky.
const RING_SHADOW: Color32 = Color32::from_black_alpha(110);
/// From the ring to the words on how seed would fare.
const PROSPECT_OFFSET: [f32; 2] = [0.0, 42.0];
/// What those words leave of the screen, at least.
const SPARE_WIDTH: f32 = 40.0;
const CARD_MIN_WIDTH: f32 = 300.0;

pub fn show(ui: &egui::Ui, game: &Game, keys: &Keys) {
    if game.board_in_view().is_some() {
        paint_ring(ui, true);
        let words = RichText::new(keys.fill("Click or {use}: read the notice board"));
        return show_under_ring(ui, words.color(theme::ACCENT).size(plant_card::TEXT_SIZE));
    }
    let offer = game.offer();
    paint_ring(ui, offer.is_ok());
    let (words, colour) = match offer {
        Ok(offer) => offer_in_words(offer, game, keys),
        Err(why) => (keys.fill(&why), theme::FAINT_INK),
    };
    let words = RichText::new(words)
        .color(colour)
        .size(plant_card::TEXT_SIZE);

    let hands = &game.journal.hands;
    if matches!(hands.tool, Tool::Sow | Tool::Fence) {
        if game.aim.ground.is_some() || !hands.is_flying {
            show_under_ring(ui, words);
        }
    } else if let Some((plant, _)) = game.aim.plant {
        slip(
            ui,
            "plant",
            Align2::CENTER_BOTTOM,
            toolbar::CLEARANCE,
            |ui| {
                ui.set_min_width(CARD_MIN_WIDTH);
                plant_card::show(ui, game, &plant);
                ui.label(words);
            },
        );
    }
}

fn paint_ring(ui: &egui::Ui, is_open: bool) {
    let middle = ui.max_rect().center();
    let radius = if is_open { OPEN_RADIUS } else { CLOSED_RADIUS };
    let painter = ui.painter();
    painter.circle_stroke(middle, radius - 1.0, (3.5, RING_SHADOW));
    painter.circle_stroke(middle, radius, (1.5, theme::PAPER));
}

fn show_under_ring(ui: &egui::Ui, words: RichText) {
    egui::Area::new(egui::Id::unique("prospect"))
        .anchor(Align2::CENTER_CENTER, PROSPECT_OFFSET)
        .interactable(false)
        .show(ui, |ui| {
            ui.set_max_width(ui.ctx().content_rect().width() - SPARE_WIDTH);
            theme::slip().show(ui, |ui| ui.add(Label::new(words).wrap()))
        });
}

fn offer_in_words(offer: Offer, game: &Game, keys: &Keys) -> (String, Color32) {
    let deed = match offer {
        Offer::Sow {
            prospect, count: 1, ..
        } => return prospect_in_words(prospect),
        Offer::Sow { count, .. } => return stroke_in_words(game, count),
        Offer::Press(plant) => {
            let species = &game.world().wilds().species[plant.species];
            if game.journal.found.contains(&species.id) {
                return ("In your herbarium".to_owned(), theme::FAINT_INK);
            }
            "press it. It is new to you"
        }
        Offer::Gather(_) => "gather its seed",
        Offer::TakeCutting(_) => "take a cutting",
        Offer::TakePollen(_) => "take its pollen",
        Offer::Pollinate(_) => "cross them",
        Offer::Fell(plant) if plant.stage == Stage::Living => "fell it",
        Offer::Fence(_) => "put up a fence",
        Offer::Unfence(_) => "take this fence down",
        Offer::Fell(_) => "clear it away",
    };
    let click = keys.fill("Click or {use}");
    (format!("{click}: {deed}"), theme::ACCENT)
}

/// For a stroke of `count` seeds.
fn stroke_in_words(game: &Game, count: usize) -> (String, Color32) {
    let spots = game.spots().unwrap_or_default();
    let troubles = spots.iter().filter_map(|spot| match spot.prospect {
        Prospect::Poor(why) | Prospect::Hopeless(why) => Some(why),
        Prospect::Good | Prospect::NoGround(_) => None,
    });
    match troubles.collect::<Vec<_>>()[..] {
        [] => (format!("It suits all {count} here"), theme::ACCENT),
        ref all @ [why, ..] => (
            format!("{} of {count} would struggle: {why}", all.len()),
            theme::INK,
        ),
    }
}

fn prospect_in_words(prospect: Prospect) -> (String, Color32) {
    match prospect {
        Prospect::Good => ("It suits them here".to_owned(), theme::ACCENT),
        Prospect::Poor(why) => (format!("They would struggle: {why}"), theme::INK),
        Prospect::Hopeless(why) | Prospect::NoGround(why) => {
            (format!("They would die: {why}"), theme::WARNING)
        }
    }
}
