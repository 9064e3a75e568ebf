//! Marks of colour. The shader paints them, so they stay crisp on a coarse mesh.

use crate::fauna::animal::Pattern;
use crate::fields::Colour;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

pub const MOST_MARKS: usize = 24;

/// What a surface is. A mark is painted on one layer only.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// Horn, beak or eye, which takes no mark.
    Bare,
    Coat,
    Wing,
}

/// An ellipsoid that colours what is within it, on both sides of the body. `Mark` in
/// `animals/coat.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Mark {
    pub middle: Vec3,
    /// The share of its radius over which it fades out.
    pub softness: f32,
    pub inverse_radii: Vec3,
    pub layer: u32,
    /// As amounts of light.
    pub colour: Vec3,
    pub pattern: u32,
    /// The cosine and sine of how far its X is raised.
    pub tilt: Vec2,
    pub pattern_size: f32,
    pub pattern_cover: f32,
}

impl Mark {
    pub(super) fn new(middle: Vec3, radii: Vec3, colour: Colour) -> Self {
        const USUAL_SOFTNESS: f32 = 0.15;

        Self {
            middle: middle.with_z(middle.z.abs()),
            softness: USUAL_SOFTNESS,
            inverse_radii: radii.recip(),
            layer: Layer::Coat as u32,
            colour: colour.linear(),
            pattern: Pattern::None as u32,
            tilt: Vec2::X,
            pattern_size: 1.0,
            pattern_cover: 1.0,
        }
    }

    pub(super) fn ball(middle: Vec3, radius: f32, colour: Colour) -> Self {
        Self::new(middle, Vec3::splat(radius), colour)
    }

    /// With its X along `way`, as that is seen from the side.
    pub(super) fn along(self, way: Vec3) -> Self {
        Self {
            tilt: way.truncate().normalize_or(Vec2::X),
            ..self
        }
    }

    pub(super) fn soft(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    pub(super) fn on_wings(self) -> Self {
        Self {
            layer: Layer::Wing as u32,
            ..self
        }
    }

    pub(super) fn patterned(self, pattern: Pattern, pattern_size: f32, pattern_cover: f32) -> Self {
        Self {
            pattern: pattern as u32,
            pattern_size,
            pattern_cover,
            ..self
        }
    }
}
