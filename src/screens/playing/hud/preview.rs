//! A peg at each spot that a stroke of Sow would fill, coloured by how the seed would fare there,
//! and a line for each post of a new fence.

use super::projection::Projection;
use crate::ecology::condition::Prospect;
use crate::game::Game;
use crate::game::tools::{Offer, Pattern, Tool};
use crate::ui::markers::Marker;
use crate::ui::theme;
use egui::{Color32, Stroke};
use glam::DVec3;

const PEG_M: f64 = 0.9;
/// In points. Its head shrinks with depth, within limits.
const RADIUS_AT_A_METRE: f32 = 90.0;
const RADII: [f32; 2] = [3.0, 8.0];
const GOOD: Color32 = Color32::from_rgb(120, 200, 90);

pub fn paint(ui: &egui::Ui, game: &Game) {
    let hands = &game.journal.hands;
    if hands.tool == Tool::Fence {
        paint_posts(ui, game);
    }
    if hands.tool != Tool::Sow || hands.pattern == Pattern::One {
        return;
    }
    let projection = Projection::new(ui, &game.camera);
    // The farthest first, as far as the order goes.
    for spot in game.spots().unwrap_or_default().into_iter().rev() {
        let surface_m = game.world().land().spot(spot.at).surface();
        let foot = DVec3::new(spot.at.x, surface_m.into(), spot.at.y);
        let ends = projection
            .on_screen(foot)
            .zip(projection.on_screen(foot + DVec3::Y * PEG_M));
        let Some(((foot, depth_m), (head, _))) = ends else {
            continue;
        };
        let (marker, fill) = match spot.prospect {
            Prospect::Good => (Marker::Dot, GOOD),
            Prospect::Poor(_) => (Marker::Triangle, theme::GOLD),
            Prospect::Hopeless(_) => (Marker::Cross, theme::WARNING),
            Prospect::NoGround(_) => (Marker::Dot, Color32::TRANSPARENT),
        };
        let radius = (RADIUS_AT_A_METRE / depth_m).clamp(RADII[0], RADII[1]);
        let outline = Stroke::new(1.5, theme::PAPER);
        if spot.has_ground() {
            ui.painter().line_segment([foot, head], outline);
        }
        marker.paint(ui.painter(), head, radius, fill, outline);
    }
}

fn paint_posts(ui: &egui::Ui, game: &Game) {
    const POST_M: f64 = 1.6;

    let Ok(Offer::Fence(fence)) = game.offer() else {
        return;
    };
    let projection = Projection::new(ui, &game.camera);
    for span in fence.spans() {
        let at = span.ends[0];
        let foot = DVec3::new(at.x, game.world().land().spot(at).surface().into(), at.y);
        let top = projection.on_screen(foot + DVec3::Y * POST_M);
        if let Some(((foot, _), (top, _))) = projection.on_screen(foot).zip(top) {
            ui.painter()
                .line_segment([foot, top], Stroke::new(2.0, theme::PAPER));
        }
    }
}
