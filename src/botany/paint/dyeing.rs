//! Changes the colours of a species' own pictures, whose alpha is premultiplied.

use super::blade::middle_share;
use crate::botany::species::Leaf;
use crate::fields::Colour;
use glam::Vec3;
use image::RgbaImage;

fn rgb_of(pixel: &[u8]) -> Vec3 {
    Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into())
}

fn set_rgb(pixel: &mut [u8], rgb: Vec3) {
    let held = rgb.min(Vec3::splat(pixel[3].into())).round();
    pixel[..3].copy_from_slice(&held.to_array().map(|channel| channel as u8));
}

/// Takes the picture `share` of the way to a colour, and keeps its light and shade.
pub(super) fn dye(picture: &mut RgbaImage, colour: Colour, share: f32) {
    if share == 0.0 {
        return;
    }
    let sum =
        |channel: fn(&[u8]) -> f32| picture.chunks(4).map(channel).map(f64::from).sum::<f64>();
    let mean = sum(|pixel| rgb_of(pixel).element_sum()) / sum(|pixel| pixel[3].into()).max(1.0);
    for pixel in picture.chunks_mut(4) {
        let rgb = rgb_of(pixel);
        let shade = match mean {
            0.0 => pixel[3].into(),
            _ => rgb.element_sum() / mean as f32,
        };
        set_rgb(pixel, rgb.lerp(colour.encoded() * shade, share));
    }
}

/// Gives the ends of each row of a leaf the colour of its variegation.
pub(super) fn variegate(picture: &mut RgbaImage, leaf: &Leaf) {
    let (width, height) = picture.dimensions();
    for (y, row) in picture.chunks_mut(width as usize * 4).enumerate() {
        let is_covered = |pixel: &[u8]| pixel[3] > 0;
        let Some((left, right)) = row
            .chunks(4)
            .position(is_covered)
            .zip(row.chunks(4).rposition(is_covered))
        else {
            continue;
        };
        let along = 1.0 - y as f32 / height as f32;
        for (x, pixel) in row.chunks_mut(4).enumerate() {
            let across = (2.0 * x as f32 - (left + right) as f32) / (right - left + 1) as f32;
            if across.abs() > middle_share(leaf, along, across.signum()) {
                set_rgb(
                    pixel,
                    leaf.variegation_colour.encoded() * f32::from(pixel[3]),
                );
            }
        }
    }
}
