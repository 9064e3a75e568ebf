//! The grid of cards, each with a species' portrait. Only the rows in view are laid out.

use super::clue;
use super::listing::{Listing, Source};
use crate::game::Game;
use crate::game::journal::Journal;
use crate::services::Services;
use crate::services::portraits::Portraits;
use crate::ui::keyboard::Help;
use crate::ui::{lists, theme};
use egui::{Align2, Rect, Role, Sense, Stroke, Vec2, WidgetInfo, vec2};

/// As many columns are made as leave the cards this wide, and always one.
const CARD_WIDTH: f32 = 190.0;
const MIN_CARD_WIDTH: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 54.0;
const GAP: f32 = 10.0;
const SCROLL_BAR_WIDTH: f32 = 16.0;
const BADGE_OFFSET: Vec2 = vec2(8.0, 6.0);
const MIN_PORTRAIT_SIDE_PX: u32 = 128;
const MAX_PORTRAIT_SIDE_PX: u32 = 512;

/// Returns the one that was clicked.
pub fn show(ui: &mut egui::Ui, services: &mut Services, listings: &[Listing]) -> Option<Listing> {
    let game = services.open.as_ref().map(|open| &open.game);
    let journal = game.map(|game| &game.journal);
    if listings.is_empty() {
        let has_unnamed = journal.is_some_and(|journal| !journal.is_creative);
        ui.label(theme::aside(match has_unnamed {
            true => "You know of no species like that. A plant has no name here until you have pressed it.",
            false => "No species is like that.",
        }));
    }
    let width = ui.available_width() - SCROLL_BAR_WIDTH + GAP;
    let columns = ((width / (CARD_WIDTH + GAP)) as usize).max(1);
    let rows = listings.len().div_ceil(columns);
    let side = (width / columns as f32 - GAP).max(MIN_CARD_WIDTH);
    let mut chosen = None;
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let scroll = egui::ScrollArea::vertical().auto_shrink(false);
    lists::rows(ui, scroll, (side + CAPTION_HEIGHT, rows), |ui, in_view| {
        for row in listings
            .chunks(columns)
            .skip(in_view.start)
            .take(in_view.len())
        {
            ui.horizontal(|ui| {
                for listing in row {
                    let card = card(ui, listing, game, side, &mut services.portraits);
                    if card.clicked() {
                        chosen = Some(listing.clone());
                    }
                }
            });
        }
    });
    let side_px = (side * ui.pixels_per_point()) as u32;
    services.portraits.work(
        &mut services.renderer,
        &mut services.interface,
        side_px.clamp(MIN_PORTRAIT_SIDE_PX, MAX_PORTRAIT_SIDE_PX),
    );
    chosen
}

fn card(
    ui: &mut egui::Ui,
    listing: &Listing,
    game: Option<&Game>,
    side: f32,
    portraits: &mut Portraits,
) -> egui::Response {
    let kind = &listing.entry.kind;
    let journal = game.map(|game| &game.journal);
    let is_hidden = listing.is_hidden(journal);
    let title = listing.title(listing.is_named(journal));
    let (rect, response) =
        ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));

    let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
    let frame = Rect::from_min_size(rect.min, vec2(side, side));
    if let Some(portrait) = portraits.get_as(kind, is_hidden) {
        egui::Image::new((portrait, frame.size())).paint_at(ui, frame);
    }
    let is_a_stranger =
        kind.habitat.abundance > 0.0 && game.is_some_and(|game| !game.grows_wild(&kind.id));
    let subtitle = if is_hidden && is_a_stranger {
        "a stranger to this land".to_owned()
    } else if is_hidden {
        clue::habitat(kind)
    } else {
        kind.about.latin.clone()
    };
    theme::caption(&painter, frame, title, &subtitle);
    painter.text(
        rect.left_top() + BADGE_OFFSET,
        Align2::LEFT_TOP,
        badge(listing, journal),
        theme::italic(15.0),
        theme::ACCENT,
    );
    let edge = if response.hovered() || response.has_focus() {
        Stroke::new(1.5, theme::ACCENT)
    } else {
        Stroke::new(1.0, theme::SHADED_PAPER)
    };
    painter.rect_stroke(rect, 3, edge, egui::StrokeKind::Inside);

    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if kind.about.notes.is_empty() || is_hidden {
        response
    } else {
        response.help(kind.about.notes.replace('\n', " "))
    }
}

/// The word in a card's corner.
fn badge(listing: &Listing, journal: Option<&Journal>) -> &'static str {
    let kind = &listing.entry.kind;
    match (listing.source, journal) {
        (Source::Variety(_), _) => "your variety",
        (_, Some(journal)) if journal.hybrids.contains_key(&kind.id) => "your hybrid",
        (_, Some(journal)) if journal.has_completed(kind) => "complete",
        (_, Some(journal)) if journal.found.contains(&kind.id) => "pressed",
        _ if listing.is_players() => "yours",
        _ => "",
    }
}
