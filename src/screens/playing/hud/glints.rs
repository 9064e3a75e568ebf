//! Sparkles around the wild sports that the player has yet to gather from. They show through leaves, so
//! that a forest does not hide them.

use super::projection::Projection;
use crate::dice::Dice;
use crate::game::Game;
use crate::ui::theme;
use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2};
use glam::DVec3;
use std::f64::consts::TAU;

const SPARKS: u64 = 4;
const TWINKLES_PER_S: f64 = 0.45;
/// The lowest hangs half way up the plant, but no higher than this, so that it is seen from close
/// by. The others reach to its top, and stray to the side by a share of their height.
const LOWEST_M: f32 = 1.4;
const STRAY: f32 = 0.15;
/// A spark never shrinks below this share of itself.
const DIMMEST: f32 = 0.4;
/// In points. A spark shrinks with depth, within limits.
const RADIUS_AT_A_METRE: f32 = 260.0;
const RADII: [f32; 2] = [12.0, 18.0];
/// The width of a ray, against its length.
const RAY_WIDTH: f32 = 0.2;
const LABEL_OFFSET: Vec2 = vec2(0.0, -22.0);
const LABEL_MARGIN: Vec2 = vec2(6.0, 1.0);
const LABEL_OPACITY: f32 = 0.85;
const SPARK: Color32 = Color32::from_rgb(255, 246, 200);

pub fn paint(ui: &egui::Ui, game: &Game, is_still: bool) {
    let projection = Projection::new(ui, &game.camera);
    let seconds = game.calendar().seconds;
    for glint in game.glints() {
        let lowest_m = LOWEST_M.min(glint.height_m / 2.0);
        for spark in 0..SPARKS {
            let share = spark as f32 / (SPARKS - 1) as f32;
            let up_m = egui::lerp(lowest_m..=glint.height_m, share);
            let stray = Dice(glint.foot.x.to_bits()).offset(spark) * STRAY * share;
            let offset = stray.with_y(1.0) * up_m;
            let phase = (seconds * TWINKLES_PER_S + spark as f64 / SPARKS as f64) * TAU;
            let twinkle = if is_still {
                0.5
            } else {
                0.5 + 0.5 * phase.sin() as f32
            };
            let strength = egui::lerp(DIMMEST..=1.0, twinkle);
            if let Some((at, depth_m)) = projection.on_screen(glint.foot + DVec3::from(offset)) {
                let radius = (RADIUS_AT_A_METRE / depth_m).clamp(RADII[0], RADII[1]);
                paint_spark(ui.painter(), at, radius * strength);
            }
        }
        let lowest = projection.on_screen(glint.foot + DVec3::Y * f64::from(lowest_m));
        if let Some(((at, _), words)) = lowest.zip(game.glint_in_words(&glint)) {
            paint_label(ui.painter(), at + LABEL_OFFSET, words);
        }
    }
}

/// `at` is the middle of its lower edge.
fn paint_label(painter: &egui::Painter, at: Pos2, words: String) {
    let line = painter.layout_no_wrap(words, theme::italic(15.0), theme::INK);
    let text = Align2::CENTER_BOTTOM.anchor_size(at, line.size());
    painter.rect_filled(
        text.expand2(LABEL_MARGIN),
        3,
        theme::PAPER.gamma_multiply(LABEL_OPACITY),
    );
    painter.galley(text.min, line, theme::INK);
}

/// A star of four rays, in a halo.
fn paint_spark(painter: &egui::Painter, at: Pos2, radius: f32) {
    painter.circle_filled(at, radius * 0.6, theme::GOLD.gamma_multiply(0.35));
    for ray in [vec2(radius, 0.0), vec2(0.0, radius)] {
        let side = ray.rot90() * RAY_WIDTH;
        let corners = vec![at + ray, at + side, at - ray, at - side];
        painter.add(Shape::convex_polygon(corners, SPARK, Stroke::NONE));
    }
}
