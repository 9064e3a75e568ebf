//! The shapes that a sketch is made of. A tone is about -1 in shade and 1 in the light.

use glam::Vec2;

/// A blade, a leaflet, or a whole leaf from a picture.
pub struct Blade {
    pub base: Vec2,
    /// From base to tip.
    pub span: Vec2,
    pub half_width: f32,
    pub tone: f32,
}

/// A twig, a stalk or a needle.
pub struct Line {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    pub tone: f32,
}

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

/// `heading`, turned anticlockwise by `angle` radians.
pub(super) fn turned(heading: Vec2, angle: f32) -> Vec2 {
    Vec2::from_angle(angle).rotate(heading)
}

/// Left (1) and right (-1) by turns, as the sign of an angle.
pub(super) fn alternate_side(index: u32) -> f32 {
    if index.is_multiple_of(2) { 1.0 } else { -1.0 }
}
