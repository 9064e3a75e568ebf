//! The notice board of each village that the player has heard from.

use super::card::{self, Deed};
use crate::game::Game;
use crate::game::boons::Boon;
use crate::game::journal::Errand;
use crate::game::requests::Request;
use crate::land::village::Village;
use crate::scene::compass_point;
use crate::store::keys::Keys;
use crate::ui::keyboard::Help;
use crate::ui::theme;
use crate::words::{counted, distance};

/// `chosen` is the number of the village that is shown.
pub fn show(
    ui: &mut egui::Ui,
    game: &Game,
    chosen: &mut Option<usize>,
    keys: &Keys,
) -> Option<Deed> {
    let (land, boards) = (game.world().land(), &game.journal.boards);
    let mut known: Vec<_> = game
        .villages()
        .iter()
        .filter(|village| boards.contains_key(&village.number))
        .collect();
    known.sort_by_key(|village| village.middle.distance(game.camera.ground()) as u32);
    let Some(&village) = known
        .iter()
        .find(|village| Some(village.number) == *chosen)
        .or(known.first())
    else {
        ui.label("No village has heard of you yet. One will write soon, or you can call on any: they are on the map.");
        return None;
    };
    *chosen = Some(village.number);
    if known.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for other in &known {
                ui.selectable_value(
                    chosen,
                    Some(other.number),
                    game.journal.place_name(land.name_of(other)),
                );
            }
        });
    }
    let visits = card::heading(ui, game.journal.place_name(land.name_of(village)), |ui| {
        ui.button("Visit").clicked()
    });
    ui.label(theme::aside(introduce(game, village)));
    let mut deed = visits.then_some(Deed::Visit(village.number));
    let board = &boards[&village.number];
    for request in &board.open {
        ui.separator();
        deed = notice(ui, game, village.number, request, keys).or(deed);
    }
    if board.open.is_empty() {
        ui.label(if game.is_dealing() {
            "They are thinking it over…"
        } else {
            "They want for nothing just now."
        });
    }
    ui.separator();
    for request in board.thanked.iter().rev() {
        ui.label(theme::aside(format!(
            "{}: met in year {}.",
            request.title,
            request.met.unwrap_or_default()
        )));
    }
    boons(ui, game, keys);
    deed
}

fn introduce(game: &Game, village: &Village) -> String {
    let way = village.middle - game.camera.ground();
    let place = match way.length() {
        near if near < Village::RADIUS_M => "You are here.".to_owned(),
        far => format!("It lies {} to the {}.", distance(far), compass_point(way)),
    };
    format!(
        "{} {place}",
        game.world().land().character_of(village).in_words()
    )
}

fn notice(
    ui: &mut egui::Ui,
    game: &Game,
    village: usize,
    request: &Request,
    keys: &Keys,
) -> Option<Deed> {
    let serial = request.serial;
    let errand = Errand::Request { village, serial };
    let deed = card::heading(ui, &request.title, |ui| {
        let deed = card::buttons(ui, game, &errand);
        let declines = ui
            .button("Decline")
            .help("They will think of something else")
            .clicked();
        deed.or(declines.then_some(Deed::Decline { village, serial }))
    });
    ui.label(format!("“{}”", game.journal.in_own_names(&request.text)));
    card::progress(ui, &game.brief(&errand)?.standing, keys);
    let examples: Vec<_> = request
        .examples
        .iter()
        .filter_map(|id| game.world().wilds().find(id))
        .collect();
    let variants: Vec<_> = request.variants.loci().iter().collect();
    let lead = card::leads(ui, game, &errand, &examples, &variants);
    if let Some(gift) = request
        .gift
        .as_ref()
        .and_then(|gift| game.gift_in_words(gift))
    {
        ui.label(theme::aside(format!("They offer {gift}.")));
    }
    deed.or(lead)
}

/// Those that the player has, and the next.
fn boons(ui: &mut egui::Ui, game: &Game, keys: &Keys) {
    let thanks = game.world().tended().favours.thanks();
    for (boon, due) in Boon::ALL {
        if !game.journal.has(boon) {
            let more = counted(due.saturating_sub(thanks), "more request", "more requests");
            ui.label(theme::aside(format!(
                "Meet {more}, anywhere, and you will be given {}.",
                boon.name()
            )));
            return;
        }
        ui.label(theme::aside(format!(
            "You have {}. {}",
            boon.name(),
            keys.fill(boon.purpose())
        )));
    }
}
