//! Paints bark that tiles both ways. X runs around the stem.

mod patterns;
mod weathering;

use super::dyeing::dye;
use super::noise::{Noise, octaves};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Bark, BarkPattern, Species};
use crate::curve::{byte, mix};
use glam::{Vec2, Vec3};
use patterns::Surface;
use std::sync::OnceLock;

/// The side of the bark's texture in texels, and of the same for the nearest level of detail.
pub const BARK_SIDE: u32 = 256;
pub const FINE_BARK_SIDE: u32 = 1024;

/// The height of bark that has no relief.
const FLAT_HEIGHT: f32 = 0.5;
const LICHEN_COLOUR: Vec3 = Vec3::new(0.55, 0.59, 0.47);

/// The colour of each texel, with its height as alpha.
pub(super) fn texels(species: &Species, side: u32) -> Vec<[u8; 4]> {
    let bark = &species.bark;
    if let Some(picture) = &species.pictures.bark {
        let mut scaled = picture.square(side);
        dye(&mut scaled, bark.colour, bark.dye);
        return scaled
            .pixels()
            .map(|pixel| {
                let [red, green, blue, alpha] = pixel.0.map(f32::from);
                let rgb = Vec3::new(red, green, blue) / alpha.max(1.0);
                // A picture has no heights, so what is lighter is taken to stand higher.
                texel(bark, rgb, rgb.element_sum() / 3.0)
            })
            .collect();
    }
    let plain_rgb = bark.colour.encoded();
    let mark_rgb = bark.mark_colour.encoded();
    let coarse = (side == BARK_SIDE).then(|| coarse_pattern(bark.pattern));
    (0..side * side)
        .map(|index| {
            let at = place_of(index, side);
            let surface = match coarse {
                Some(known) => known[index as usize],
                None => weathering::roughened(patterns::surface(bark.pattern, at), bark, at),
            };
            let lichen = lichen_cover(bark, at, surface.mark);
            let rgb = (plain_rgb * surface.brightness)
                .lerp(mark_rgb, surface.mark)
                .lerp(LICHEN_COLOUR * surface.brightness, lichen);
            texel(bark, rgb, surface.height)
        })
        .collect()
}

fn place_of(index: u32, side: u32) -> Vec2 {
    Vec2::new((index % side) as f32, (index / side) as f32) / side as f32
}

/// A pattern at [`BARK_SIDE`], which is worked out once for all the species that have it.
fn coarse_pattern(pattern: BarkPattern) -> &'static [Surface] {
    const PATTERNS: usize = BarkPattern::Mottled as usize + 1;
    static KNOWN: [OnceLock<Vec<Surface>>; PATTERNS] = [const { OnceLock::new() }; PATTERNS];

    let surface = |index| patterns::surface(pattern, place_of(index, BARK_SIDE));
    KNOWN[pattern as usize].get_or_init(|| (0..BARK_SIDE * BARK_SIDE).map(surface).collect())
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

    if bark.lichen == 0.0 {
        return 0.0;
    }
    let above_threshold = octaves(&PATCHES, at) - HIGHEST_THRESHOLD + bark.lichen * THRESHOLD_FALL;
    EDGE.smoothstep(above_threshold) * (1.0 - mark) * OPACITY
}
