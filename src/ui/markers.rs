//! Small marks that differ in shape, so that nothing is told by its colour alone.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    Dot,
    Ring,
    Cross,
    Diamond,
    Square,
    Triangle,
}

const DIAMOND: [Vec2; 4] = [
    vec2(0.0, -1.4),
    vec2(1.0, 0.0),
    vec2(0.0, 1.4),
    vec2(-1.0, 0.0),
];
const SQUARE: [Vec2; 4] = [
    vec2(-0.9, -0.9),
    vec2(0.9, -0.9),
    vec2(0.9, 0.9),
    vec2(-0.9, 0.9),
];
const TRIANGLE: [Vec2; 3] = [vec2(0.0, -1.3), vec2(1.2, 0.9), vec2(-1.2, 0.9)];
/// Of a ring's or a cross's line, against the radius.
const LINE_SHARE: f32 = 0.45;

impl Marker {
    pub fn paint(self, painter: &Painter, at: Pos2, radius: f32, colour: Color32, outline: Stroke) {
        let polygon = |corners: &[Vec2]| {
            let corners = corners.iter().map(|&corner| at + corner * radius);
            painter.add(Shape::convex_polygon(corners.collect(), colour, outline));
        };
        let line = Stroke::new(radius * LINE_SHARE, colour);
        let behind = Stroke::new(line.width + 2.0 * outline.width, outline.color);
        match self {
            Self::Dot => drop(painter.circle(at, radius, colour, outline)),
            Self::Ring => drop(painter.circle_stroke(at, radius - line.width / 2.0, line)),
            Self::Cross => {
                for stroke in [behind, line] {
                    for arm in [vec2(radius, radius), vec2(radius, -radius)] {
                        painter.line_segment([at - arm, at + arm], stroke);
                    }
                }
            }
            Self::Diamond => polygon(&DIAMOND),
            Self::Square => polygon(&SQUARE),
            Self::Triangle => polygon(&TRIANGLE),
        }
    }
}
