//! Paints bark that tiles both ways. X runs around the stem.

mod noise;
mod patterns;

use crate::botany::ramp::Ramp;
use crate::botany::species::{Bark, Species};
use crate::curve::{byte, mix};
use glam::{Vec2, Vec3};
use noise::{Noise, octaves};

/// The side of the bark's texture, in texels.
pub const BARK_SIDE: u32 = 256;

/// The height of bark that has no relief.
const FLAT_HEIGHT: f32 = 0.5;
const LICHEN_COLOUR: Vec3 = Vec3::new(0.55, 0.59, 0.47);

/// The colour of each texel, with its height as alpha.
pub(super) fn texels(species: &Species) -> Vec<[u8; 4]> {
    let bark = &species.bark;
    if let Some(picture) = &species.pictures.bark {
        let scaled = picture.square(BARK_SIDE);
        return scaled
            .pixels()
            .map(|pixel| {
                let [red, green, blue, _] = pixel.0;
                let rgb = Vec3::new(red.into(), green.into(), blue.into()) / 255.0;
                // A picture has no heights, so what is lighter is taken to stand higher.
                texel(bark, rgb, rgb.element_sum() / 3.0)
            })
            .collect();
    }
    let plain_rgb = bark.colour.encoded();
    let mark_rgb = bark.mark_colour.encoded();
    (0..BARK_SIDE * BARK_SIDE)
        .map(|index| {
            let x = index % BARK_SIDE;
            let y = index / BARK_SIDE;
            let at = Vec2::new(x as f32, y as f32) / BARK_SIDE as f32;
            let surface = patterns::surface(bark.pattern, at);
            let lichen = lichen_cover(bark, at, surface.mark);
            let rgb = (plain_rgb * surface.brightness)
                .lerp(mark_rgb, surface.mark)
                .lerp(LICHEN_COLOUR * surface.brightness, lichen);
            texel(bark, rgb, surface.height)
        })
        .collect()
}

fn texel(bark: &Bark, rgb: Vec3, height: f32) -> [u8; 4] {
    [rgb.x, rgb.y, rgb.z, mix(FLAT_HEIGHT, height, bark.relief)].map(byte)
}

/// How far lichen hides the bark at a point. It keeps out of cracks and off marks.
fn lichen_cover(bark: &Bark, at: Vec2, mark: f32) -> f32 {
    const PATCHES: [Noise; 2] = [
        Noise::new(20, [7, 5]).weighted(0.6),
        Noise::new(21, [40, 40]).weighted(0.4),
    ];
    /// Lichen grows where the noise is above a threshold, which falls as `bark.lichen` rises.
    const HIGHEST_THRESHOLD: f32 = 0.85;
    const THRESHOLD_FALL: f32 = 0.7;
    const EDGE: Ramp = Ramp::new(0.0, 0.15);
    const OPACITY: f32 = 0.7;

    let above_threshold = octaves(&PATCHES, at) - HIGHEST_THRESHOLD + bark.lichen * THRESHOLD_FALL;
    // 0 for a species with no lichen, and 1 for any other.
    let presence = bark.lichen.ceil();
    EDGE.smoothstep(above_threshold) * (1.0 - mark) * presence * OPACITY
}
