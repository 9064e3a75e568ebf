//! A person who stands beside the plant, for scale.

use super::view::View;
use crate::scene::Bounds;
use crate::ui::theme;
use egui::{Pos2, Rect, Stroke, vec2};

const HEIGHT_M: f32 = 1.75;
/// How much wider the bounds are made to hold the figure, and how far inside them it stands.
const ROOM_M: f32 = 0.7;
const INSET_M: f32 = 0.3;
/// How far the ink is faded towards the paper.
const FADE: f32 = 0.3;

/// A line with round ends. Its ends are right of and above the feet, and all is in body heights.
struct Capsule {
    from: [f32; 2],
    to: [f32; 2],
    width: f32,
}

const HEAD: Capsule = Capsule {
    from: [0.0, 0.945],
    to: [0.0, 0.915],
    width: 0.1,
};
const NECK: Capsule = Capsule {
    from: [0.0, 0.9],
    to: [0.0, 0.8],
    width: 0.045,
};
const LEG: Capsule = Capsule {
    from: [0.048, 0.5],
    to: [0.055, 0.035],
    width: 0.07,
};
const ARM: Capsule = Capsule {
    from: [0.095, 0.8],
    to: [0.135, 0.47],
    width: 0.048,
};
const TORSO_CORNERS: [[f32; 2]; 2] = [[-0.088, 0.83], [0.088, 0.47]];
const TORSO_ROUNDING: f32 = 0.04;
const LEFT: f32 = -1.0;
const RIGHT: f32 = 1.0;

/// A plant's bounds, with room for the figure.
pub fn widen(bounds: Bounds) -> Bounds {
    Bounds {
        height: bounds.height.max(HEIGHT_M),
        radius: bounds.radius + ROOM_M,
    }
}

/// Paints it over the picture, at the edge of bounds that have been widened for it.
pub fn paint(painter: &egui::Painter, view: &View) {
    let feet = view.right() * (view.bounds.radius - INSET_M);
    let [feet, top] = [feet, feet.with_y(HEIGHT_M)].map(|point| view.on_screen(point));
    paint_body(&painter.with_clip_rect(view.response.rect), feet, top);
}

fn paint_body(painter: &egui::Painter, feet: Pos2, top: Pos2) {
    let height = feet.distance(top);
    let ink = theme::FAINT_INK.lerp_to_gamma(theme::PAPER, FADE);
    let at = |[x, y]: [f32; 2], side: f32| feet.lerp(top, y) + vec2(side * x * height, 0.0);
    let paint_capsule = |capsule: Capsule, side: f32| {
        let ends = [at(capsule.from, side), at(capsule.to, side)];
        let width = capsule.width * height;
        painter.line_segment(ends, Stroke::new(width, ink));
        for end in ends {
            painter.circle_filled(end, width / 2.0, ink);
        }
    };
    paint_capsule(HEAD, RIGHT);
    paint_capsule(NECK, RIGHT);
    let [shoulder, hip] = TORSO_CORNERS.map(|corner| at(corner, RIGHT));
    painter.rect_filled(
        Rect::from_two_pos(shoulder, hip),
        height * TORSO_ROUNDING,
        ink,
    );
    for side in [LEFT, RIGHT] {
        paint_capsule(LEG, side);
        paint_capsule(ARM, side);
    }
}
