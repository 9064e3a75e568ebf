//! The maps that an engine needs, from the pictures that the game paints.

use crate::curve::{byte, mix};
use crate::fields::Colour;
use glam::Vec3;
use image::{Rgba, RgbaImage};

const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Of a linear colour.
pub fn brightness(light: Vec3) -> f32 {
    light.dot(LUMA)
}

pub fn light_of([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Colour([red, green, blue]).linear()
}

pub fn texel_of(light: Vec3, alpha: u8) -> Rgba<u8> {
    let Colour([red, green, blue]) = Colour::of_light(light);
    Rgba([red, green, blue, alpha])
}

pub fn square(texels: Vec<[u8; 4]>) -> RgbaImage {
    let side = texels.len().isqrt() as u32;
    RgbaImage::from_raw(side, side, texels.into_flattened()).expect("the picture is square")
}

/// The same picture with each linear colour changed.
pub fn recoloured(picture: &RgbaImage, change: impl Fn(Vec3) -> Vec3) -> RgbaImage {
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let texel = picture[(x, y)].0;
        texel_of(change(light_of(texel)), texel[3])
    })
}

/// With six bits to a colour, which makes its PNG a third smaller.
pub fn posterised(mut picture: RgbaImage) -> RgbaImage {
    for channel in picture.pixels_mut().flat_map(|texel| &mut texel.0[..3]) {
        *channel = *channel & !0b11 | 0b10;
    }
    picture
}

pub fn alpha(picture: &RgbaImage, x: u32, y: u32) -> f32 {
    f32::from(picture[(x, y)][3]) / 255.0
}

/// The mean linear colour of what is not cut away.
pub fn mean_light(picture: &RgbaImage) -> Vec3 {
    let weighted =
        |texel: &Rgba<u8>| light_of(texel.0).extend(1.0).as_dvec4() * f64::from(texel[3]);
    let sum: glam::DVec4 = picture.pixels().map(weighted).sum();
    (sum.truncate() / sum.w.max(1.0)).as_vec3()
}

/// Tangent-space normals of a square that tiles, by central differences. `depth` is from a height
/// of 0 to one of 1, against the square's side.
pub fn normal_map(side: u32, depth: f32, height: impl Fn(u32, u32) -> f32) -> RgbaImage {
    let flatness = 2.0 / (depth * side as f32);
    RgbaImage::from_fn(side, side, |x, y| {
        let left = height((x + side - 1) % side, y);
        let right = height((x + 1) % side, y);
        let above = height(x, (y + side - 1) % side);
        let below = height(x, (y + 1) % side);
        let normal = Vec3::new(left - right, below - above, flatness).normalize();
        Rgba((normal * 0.5 + 0.5).extend(1.0).to_array().map(byte))
    })
}

/// From the first roughness at a height of 0 to the second at 1. glTF reads it from green, and how
/// metallic it is from blue.
pub fn roughness_map(
    side: u32,
    [low, high]: [f32; 2],
    height: impl Fn(u32, u32) -> f32,
) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        Rgba([u8::MAX, byte(mix(low, high, height(x, y))), 0, u8::MAX])
    })
}
