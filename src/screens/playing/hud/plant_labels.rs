//! A gardener's label over each newly sown plant, since a sprout is easily lost in the grass.

use super::projection::Projection;
use crate::ecology::Plant;
use crate::game::Game;
use crate::ui::theme;
use egui::{Color32, Shape, Vec2, vec2};
use glam::DVec3;

/// A sown plant is labelled until it is this old or this tall.
const LABELLED_UNTIL_YEARS: f32 = 3.0;
const LABELLED_UNTIL_M: f32 = 1.5;
/// From the top of the plant to the label's tip.
const GAP_M: f32 = 0.3;

/// From its tip, in half widths.
const CORNERS: [Vec2; 5] = [
    vec2(0.0, 0.0),
    vec2(-1.0, -1.2),
    vec2(-1.0, -3.0),
    vec2(1.0, -3.0),
    vec2(1.0, -1.2),
];
/// In points. It shrinks with depth, within limits.
const HALF_WIDTH_AT_A_METRE: f32 = 36.0;
const MIN_HALF_WIDTH: f32 = 3.5;
const MAX_HALF_WIDTH: f32 = 8.0;
const NEW_WOOD: Color32 = Color32::from_rgb(226, 170, 92);

fn is_newly_sown(plant: &Plant) -> bool {
    plant.generation == 1 && plant.age < LABELLED_UNTIL_YEARS && plant.height_m < LABELLED_UNTIL_M
}

pub fn paint(ui: &egui::Ui, game: &Game) {
    let projection = Projection::new(ui, &game.camera);
    let mut last_id = 0;
    for standing in game.nearby.plants() {
        let plant = &standing.plant;
        // A plant that stands several times in a row gets one label.
        if !is_newly_sown(plant) || plant.id == last_id {
            continue;
        }
        last_id = plant.id;
        let over = standing.foot + DVec3::Y * f64::from(plant.height_m + GAP_M);
        if let Some((tip, depth_m)) = projection.on_screen(over) {
            let half_width =
                (HALF_WIDTH_AT_A_METRE / depth_m).clamp(MIN_HALF_WIDTH, MAX_HALF_WIDTH);
            let corners = CORNERS.map(|corner| tip + corner * half_width);
            let label = Shape::convex_polygon(corners.into(), NEW_WOOD, (1.2, theme::INK));
            ui.painter().add(label);
        }
    }
}
