//! The shapes that a sketch is made of. A tone is about -1 in shade and 1 in the light.

use glam::{Affine2, Vec2};

/// A blade, a leaflet, or a whole leaf from a picture.
#[derive(Clone)]
pub struct Blade {
    pub base: Vec2,
    /// From base to tip.
    pub span: Vec2,
    pub half_width: f32,
    pub tone: f32,
}

/// A twig, a stalk or a needle.
#[derive(Clone)]
pub struct Line {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    pub tone: f32,
}

#[derive(Clone)]
pub enum Mark {
    Blade(Blade),
    /// A stalk or a needle, in the colour of the leaves.
    Green(Line),
    /// A twig, in the colour of young bark.
    Wood(Line),
    /// The joined middle of a palmate leaf.
    Web {
        corners: Vec<Vec2>,
        tone: f32,
    },
}

impl Mark {
    /// As it is seen when its leaf is moved, turned and foreshortened by `view`, and is lighter by
    /// `tone`.
    pub(super) fn seen(&self, view: Affine2, tone: f32) -> Self {
        const MIN_LENGTH_M: f32 = 1e-6;

        let line = |line: &Line| Line {
            from: view.transform_point2(line.from),
            to: view.transform_point2(line.to),
            width: line.width,
            tone: line.tone + tone,
        };
        match self {
            Self::Blade(blade) => {
                let span = view.transform_vector2(blade.span);
                let area = blade.half_width * blade.span.length() * view.matrix2.determinant();
                Self::Blade(Blade {
                    base: view.transform_point2(blade.base),
                    span,
                    half_width: area.abs() / span.length().max(MIN_LENGTH_M),
                    tone: blade.tone + tone,
                })
            }
            Self::Green(green) => Self::Green(line(green)),
            Self::Wood(wood) => Self::Wood(line(wood)),
            Self::Web { corners, tone: own } => Self::Web {
                corners: corners
                    .iter()
                    .map(|&corner| view.transform_point2(corner))
                    .collect(),
                tone: own + tone,
            },
        }
    }
}

/// `heading`, turned anticlockwise by `angle` radians.
pub(super) fn turned(heading: Vec2, angle: f32) -> Vec2 {
    Vec2::from_angle(angle).rotate(heading)
}

/// Left (1) and right (-1) by turns, as the sign of an angle.
pub(super) fn alternate_side(index: u32) -> f32 {
    if index.is_multiple_of(2) { 1.0 } else { -1.0 }
}
