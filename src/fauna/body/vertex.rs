//! A point of an animal's mesh.

use super::marks::Layer;
use crate::fields::Colour;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// `AnimalVertex` in `animals/animals.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// How far it is along the body or a limb. Stripes run across that.
    pub along: f32,
    /// The normal, and the share of the sky that the body leaves it.
    pub normal_sky: [i8; 4],
    /// As sRGB bytes, and its [`Layer`].
    pub colour_layer: [u8; 4],
    pub bones: [u8; 4],
    pub weights: [u8; 4],
}

impl Vertex {
    /// One that a single bone moves.
    pub(super) fn new(
        position: Vec3,
        normal: Vec3,
        sky: f32,
        colour: Colour,
        layer: Layer,
        bone: u8,
    ) -> Self {
        let [red, green, blue] = colour.0;
        Self {
            position,
            along: position.x,
            normal_sky: normal
                .extend(sky)
                .to_array()
                .map(|part| (part * f32::from(i8::MAX)) as i8),
            colour_layer: [red, green, blue, layer as u8],
            bones: [bone; 4],
            weights: [u8::MAX, 0, 0, 0],
        }
    }
}
