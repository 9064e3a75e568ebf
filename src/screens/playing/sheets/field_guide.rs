//! The field guide: a plate for each animal, with a page for those that are known and a clue for
//! the rest.

use crate::fauna::AnimalKind;
use crate::game::Game;
use crate::screens::playing::request::Request;
use crate::services::animal_portraits::AnimalPortraits;
use crate::ui::keyboard::Help;
use crate::ui::{sheet, theme};
use crate::words::distance;
use egui::{Button, Color32, Rect, Role, Sense, TextureId, WidgetInfo, pos2, vec2};
use std::sync::Arc;

const WIDTH: f32 = 960.0;
const PLATE_SIDE: f32 = 80.0;
const PORTRAIT_SIDE: f32 = 230.0;
/// A narrower sheet has no room for the portrait beside the page.
const WIDE_ENOUGH: f32 = 620.0;
const UNKNOWN: &str = "Not yet seen";

pub struct FieldGuide {
    /// Its place among the world's animals.
    chosen: usize,
}

impl FieldGuide {
    /// At the animal that is being watched, or looked for, or else one that is known or lives here.
    pub fn new(game: &Game) -> Self {
        let watched = game.watching.kind.as_ref().map(|kind| &kind.id);
        let id = watched.or(game.journal.hands.sought.as_ref());
        let kinds = game.world().animals();
        let lives_here = |kind: &Arc<AnimalKind>| {
            let offer = game.stream.wildlife.offer_to(kind, game.camera.ground());
            offer.is_some_and(|offer| kind.judge(&offer).lack.is_none())
        };
        let first_known = kinds
            .iter()
            .position(|kind| game.journal.knows_animal(&kind.id));
        Self {
            chosen: kinds
                .iter()
                .position(|kind| Some(&kind.id) == id)
                .or(first_known)
                .or_else(|| kinds.iter().position(lives_here))
                .unwrap_or(0),
        }
    }

    pub fn show(
        &mut self,
        ui: &egui::Ui,
        game: &mut Game,
        portraits: &mut AnimalPortraits,
    ) -> Request {
        let kinds = game.world().animals().clone();
        let (seeks, closes) = sheet::show(ui, "Field guide", WIDTH, |ui| {
            let seeks = kinds
                .get(self.chosen)
                .is_some_and(|kind| page(ui, game, kind, portraits));
            ui.separator();
            let known = kinds
                .iter()
                .filter(|kind| game.journal.knows_animal(&kind.id))
                .count();
            ui.label(theme::aside(format!(
                "Seen: {known} of {}. Keep an animal in sight for a moment, or photograph it.",
                kinds.len()
            )));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
                for (number, kind) in kinds.iter().enumerate() {
                    if plate(
                        ui,
                        kind,
                        game.journal.knows_animal(&kind.id),
                        number == self.chosen,
                        portraits,
                    ) {
                        self.chosen = number;
                    }
                }
            });
            seeks
        });
        Request::close_if(closes || seeks)
    }
}

fn paint(ui: &egui::Ui, frame: Rect, portrait: Option<TextureId>) {
    if let Some(texture) = portrait {
        ui.painter().image(
            texture,
            frame,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

/// Returns whether it was chosen.
fn plate(
    ui: &mut egui::Ui,
    kind: &Arc<AnimalKind>,
    is_known: bool,
    is_chosen: bool,
    portraits: &mut AnimalPortraits,
) -> bool {
    let name = if is_known { &kind.about.name } else { UNKNOWN };
    let (frame, response) = ui.allocate_exact_size(egui::Vec2::splat(PLATE_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    if ui.is_rect_visible(frame) {
        paint(ui, frame, portraits.get(kind, !is_known));
    }
    let stroke = match () {
        () if is_chosen => (2.0, theme::ACCENT),
        () if response.hovered() || response.has_focus() => (2.0, theme::FAINT_INK),
        () => (1.0, theme::RULE),
    };
    ui.painter()
        .rect_stroke(frame, 3, stroke, egui::StrokeKind::Inside);
    response.help(name).clicked()
}

/// Returns whether the player has set out to look for it.
fn page(
    ui: &mut egui::Ui,
    game: &mut Game,
    kind: &Arc<AnimalKind>,
    portraits: &mut AnimalPortraits,
) -> bool {
    let is_known = game.journal.knows_animal(&kind.id);
    let mut seeks = false;
    ui.horizontal_top(|ui| {
        if ui.available_width() > WIDE_ENOUGH {
            let (frame, _) =
                ui.allocate_exact_size(egui::Vec2::splat(PORTRAIT_SIDE), Sense::hover());
            paint(ui, frame, portraits.get(kind, !is_known));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            describe(ui, game, kind, is_known);
            let sought = &mut game.journal.hands.sought;
            let is_sought = sought.as_ref() == Some(&kind.id);
            let caption = if is_sought {
                "Stop looking for it"
            } else {
                "Look for it"
            };
            let button = ui
                .add(Button::new(caption))
                .help("As you go, you are told what each place lacks for it");
            if sheet::focus_first(button).clicked() {
                *sought = (!is_sought).then(|| kind.id.clone());
                seeks = !is_sought;
            }
        });
    });
    seeks
}

fn describe(ui: &mut egui::Ui, game: &Game, kind: &AnimalKind, is_known: bool) {
    let entry = game
        .journal
        .animals
        .get(&kind.id)
        .cloned()
        .unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::title(
            if is_known { &kind.about.name } else { UNKNOWN },
            24.0,
        ));
        if is_known {
            ui.label(theme::aside(&kind.about.latin));
        }
    });
    if is_known && !kind.about.notes.is_empty() {
        ui.label(&kind.about.notes);
    }
    ui.label(format!("{} {}", kind.clue(), kind.wants()));
    if let Some(deeds) = kind.deeds().filter(|_| is_known) {
        ui.label(deeds);
    }
    let here = game.camera.ground();
    if let Some(offer) = game.stream.wildlife.offer_to(kind, here) {
        let words = kind.judge(&offer).in_words(&game.journal.plural_of(kind));
        ui.colored_label(theme::ACCENT, words);
    }
    let seen = entry.seen.map(|seen| {
        format!(
            "First seen in year {}, {} from here.",
            seen.year,
            distance(seen.place().distance(here))
        )
    });
    let photographed = entry.is_photographed.then(|| "Photographed.".to_owned());
    let arrived = entry.arrived.map(|arrived| {
        format!(
            "It came to your {} in year {}.",
            entry.came_to, arrived.year
        )
    });
    let records: Vec<_> = [seen, photographed, arrived]
        .into_iter()
        .flatten()
        .collect();
    if !records.is_empty() {
        ui.label(theme::aside(records.join(" ")));
    }
}
