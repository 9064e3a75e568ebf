//! The symbols on the map and the minimap: paths, villages, landmarks, scars,
//! requests, sowings, pins, rumours, the tripod and the player.

use crate::ecology::soil::Builder;
use crate::game::Game;
use crate::game::journal::Journal;
use crate::game::lineages::Lineage;
use crate::panels::lettering::{Hand, Letterer};
use crate::panels::map_symbols;
use crate::panels::projection::Projection;
use crate::ui::markers::Marker;
use crate::ui::theme;
use egui::emath::Rot2;
use egui::{Color32, Painter, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

/// The corners of each symbol, in points from the place that it marks.
const HOUSE: &[Vec2] = &[
    vec2(0.0, -5.0),
    vec2(4.0, -1.0),
    vec2(4.0, 4.0),
    vec2(-4.0, 4.0),
    vec2(-4.0, -1.0),
];
const PIN: &[Vec2] = &[
    vec2(0.0, 0.0),
    vec2(-6.0, -10.0),
    vec2(0.0, -16.0),
    vec2(6.0, -10.0),
];
const VIEW: &[Vec2] = &[vec2(0.0, 0.0), vec2(-7.0, -12.0), vec2(7.0, -12.0)];
const ARROW: &[Vec2] = &[vec2(0.0, -10.0), vec2(6.0, 7.0), vec2(-6.0, 7.0)];

const OUTLINE: Stroke = Stroke {
    width: 1.2,
    color: theme::PAPER,
};
const RAW_EARTH: Color32 = Color32::from_rgb(176, 106, 48);
const LEAST_PLOT_RADIUS: f32 = 2.0;
const SCAR_RADIUS: f32 = 5.0;
const SOWING_RADIUS: f32 = 5.0;
const LEAST_RUMOUR_RADIUS: f32 = 10.0;
/// Of the disc that shows how far a sowing has spread.
const SPREAD_OPACITY: f32 = 0.12;

/// Where the player's pins are.
pub fn pins(journal: &Journal) -> impl Iterator<Item = DVec2> {
    journal
        .pins
        .iter()
        .map(|&pin| glam::Vec2::from(pin).as_dvec2())
}

/// What lies under the names: paths, bridges, fields and houses.
pub fn paint_works(ui: &egui::Ui, game: &Game, projection: &Projection) {
    map_symbols::works(
        &ui.painter_at(projection.rect),
        game.world().land(),
        &game.journal,
        projection,
    );
}

pub fn paint(ui: &egui::Ui, game: &Game, projection: &Projection) {
    let painter = ui.painter_at(projection.rect);
    let symbol = |at: DVec2, corners: &[Vec2], angle: f32, fill: Color32| {
        let corners = corners
            .iter()
            .map(|&corner| projection.on_screen(at) + Rot2::from_angle(angle) * corner);
        painter.add(Shape::convex_polygon(corners.collect(), fill, OUTLINE));
    };
    paint_landmarks(&painter, game, projection);
    for village in &game.world().land().atlas.villages {
        let is_known = game.journal.boards.contains_key(&village.number);
        symbol(
            village.middle,
            HOUSE,
            0.0,
            if is_known {
                theme::INK
            } else {
                theme::FAINT_INK
            },
        );
    }
    for (number, scar) in game.scars().iter().enumerate() {
        let is_healed = game.stage_of(number) == Builder::ALL.len();
        let (marker, colour) = if is_healed {
            (Marker::Diamond, theme::ACCENT)
        } else {
            (Marker::Cross, RAW_EARTH)
        };
        let at = projection.on_screen(scar.middle);
        marker.paint(&painter, at, SCAR_RADIUS, colour, OUTLINE);
    }
    for (_, request) in game.open_requests() {
        let radius = (request.plot.radius_m() / projection.metres_per_point) as f32;
        if radius > LEAST_PLOT_RADIUS {
            painter.circle_stroke(
                projection.on_screen(request.plot.middle()),
                radius,
                (1.5, theme::ERRAND),
            );
        }
    }
    for rumour in &game.journal.rumours {
        let at = projection.on_screen(rumour.place());
        let radius = (f64::from(rumour.radius_m) / projection.metres_per_point) as f32;
        let tint = theme::GOLD.gamma_multiply(SPREAD_OPACITY * 2.0);
        painter.circle(
            at,
            radius.max(LEAST_RUMOUR_RADIUS),
            tint,
            (2.0, theme::GOLD),
        );
        painter.text(
            at,
            egui::Align2::CENTER_CENTER,
            "?",
            theme::semibold(18.0),
            theme::INK,
        );
    }
    for (number, lineage) in game.journal.sowings() {
        paint_sowing(&painter, lineage, game.is_alive(number), projection);
    }
    for pin in pins(&game.journal) {
        symbol(pin, PIN, 0.0, theme::WARNING);
    }
    if let Some(tripod) = game.journal.tripod {
        let camera = tripod.camera();
        symbol(camera.ground(), VIEW, camera.yaw as f32, theme::GOLD);
    }
    let camera = game.player_camera();
    symbol(camera.ground(), ARROW, camera.yaw as f32, theme::INK);
}

/// The player's pins are named first, and so are never left out for another name.
pub fn paint_names(ui: &egui::Ui, game: &Game, projection: &Projection) {
    let mut letterer = Letterer::new(ui, projection);
    letterer.spare((game.landmarks().iter()).filter(|landmark| game.has_heard_of(landmark)));
    for (at, name) in game.journal.named_pins() {
        letterer.beside(at, &name, &Hand::new(theme::semibold(14.0), theme::WARNING));
    }
    letterer.name_the_land(game.world().land(), &game.journal);
    for scar in game.scars() {
        letterer.beside(
            scar.middle,
            scar.kind.name(),
            &Hand::new(theme::italic(14.0), theme::INK),
        );
    }
}

/// One that has only been heard of is a question mark.
fn paint_landmarks(painter: &Painter, game: &Game, projection: &Projection) {
    for landmark in game
        .landmarks()
        .iter()
        .filter(|landmark| game.has_heard_of(landmark))
    {
        let at = projection.on_screen(landmark.middle);
        if game.journal.has_surveyed(landmark.middle) {
            let is_reached = game.journal.visits.contains_key(&landmark.number);
            map_symbols::landmark(painter, at, landmark.kind, is_reached);
        } else {
            painter.circle(
                at,
                map_symbols::LANDMARK_RADIUS,
                theme::PAPER,
                (1.0, theme::FAINT_INK),
            );
            painter.text(
                at,
                egui::Align2::CENTER_CENTER,
                "?",
                theme::semibold(13.0),
                theme::FAINT_INK,
            );
        }
    }
}

/// A dot, which is hollow once the lineage has died out, in a disc as wide as it has spread.
fn paint_sowing(painter: &Painter, lineage: &Lineage, is_alive: bool, projection: &Projection) {
    let at = projection.on_screen(lineage.place());
    let spread = (f64::from(lineage.count.reach_m) / projection.metres_per_point) as f32;
    let tint = theme::ACCENT.gamma_multiply(SPREAD_OPACITY);
    painter.circle(at, spread, tint, (1.0, theme::ACCENT));
    if is_alive {
        painter.circle(at, SOWING_RADIUS, theme::ACCENT, OUTLINE);
    } else {
        let outline = Stroke::new(OUTLINE.width, theme::FAINT_INK);
        painter.circle(at, SOWING_RADIUS, theme::PAPER, outline);
    }
}
