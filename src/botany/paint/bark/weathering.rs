//! The detail that bark has only from close by: flakes, cracks and grit. It averages out, so that
//! fine bark fades into the ordinary.

use super::patterns::Surface;
use crate::botany::paint::noise::{Cells, Noise, octaves};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Bark, BarkPattern};
use glam::Vec2;

const GRIT: [Noise; 2] = [
    Noise::new(40, [220, 130]).weighted(0.55),
    Noise::new(41, [480, 400]).weighted(0.45),
];
const FLAKES: Cells = Cells::new(42, [52, 20]);
/// How far grit frays the edges of flakes, against the tile.
const FRAYING: f32 = 0.008;
const CRACK_EDGE: Ramp = Ramp::new(0.1, 0.0);
/// Against the rest, on bark that does not flake.
const SMOOTH_FLAKING: f32 = 0.08;

const FLAKE_HEIGHT: f32 = 0.1;
const CRACK_HEIGHT: f32 = -0.05;
const GRIT_HEIGHT: f32 = 0.035;
const FLAKE_BRIGHTNESS: f32 = 0.2;
const GRIT_BRIGHTNESS: f32 = 0.24;
const CRACK_MARK: f32 = 0.35;

pub(super) fn roughened(surface: Surface, bark: &Bark, at: Vec2) -> Surface {
    let flaking = match bark.pattern {
        BarkPattern::Furrowed | BarkPattern::Plated | BarkPattern::Scaly => 1.0,
        BarkPattern::Fibrous | BarkPattern::Ringed => 0.35,
        BarkPattern::Smooth | BarkPattern::Mottled => SMOOTH_FLAKING,
        // Only its black scars are rough.
        BarkPattern::Birch => surface.mark.max(SMOOTH_FLAKING),
    };
    let grit = octaves(&GRIT, at) - 0.5;
    let flake = FLAKES.at(at + grit * FRAYING);
    let level = (flake.roll - 0.5) * flaking;
    // Only some of the borders between flakes have opened.
    let crack = CRACK_EDGE.smoothstep(flake.border_distance) * flaking * flake.roll;
    let grit = grit * (0.5 + 0.5 * flaking);
    Surface {
        height: surface.height + level * FLAKE_HEIGHT + crack * CRACK_HEIGHT + grit * GRIT_HEIGHT,
        mark: surface.mark + (1.0 - surface.mark) * crack * CRACK_MARK,
        brightness: surface.brightness + level * FLAKE_BRIGHTNESS + grit * GRIT_BRIGHTNESS,
    }
}
