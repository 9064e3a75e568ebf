//! Outlines from Weber and Penn (1995): of the crown, of its pruning envelope, and of one stem.

use super::species::{Bole, Crown, Shape, Stem};
use crate::curve::smoothstep;
use libm::{powf, sinf};
use std::f32::consts::PI;
use std::ops::Range;

/// A stem's taper runs from a cylinder at 0 through these two to a string of beads at 3.
const CONE_TAPER: f32 = 1.0;
const ROUND_END_TAPER: f32 = 2.0;
/// The part of a trunk over which a bottle's belly narrows to its neck.
const SWELL_SHOULDER: Range<f32> = 0.25..0.62;

/// The relative length of a limb, by the paper's table of shapes. `depth` is 0 at the top of the
/// crown and 1 at its base.
pub fn shape_ratio(shape: Shape, crown: &Crown, depth: f32) -> f32 {
    let depth = depth.clamp(0.0, 1.0);
    match shape {
        Shape::Conical => 0.2 + 0.8 * depth,
        Shape::Spherical => 0.2 + 0.8 * sinf(PI * depth),
        Shape::Hemispherical => 0.2 + 0.8 * sinf(0.5 * PI * depth),
        Shape::Cylindrical => 1.0,
        Shape::TaperedCylindrical => 0.5 + 0.5 * depth,
        Shape::Flame => flame(depth),
        Shape::InverseConical => 1.0 - 0.8 * depth,
        Shape::TendFlame => 0.5 + 0.5 * flame(depth),
        Shape::Envelope => envelope(crown, depth),
    }
}

/// An outline that is widest low in the crown, and comes to nothing at both ends.
fn flame(depth: f32) -> f32 {
    const ABOVE_WIDEST: f32 = 0.7;
    const BELOW_WIDEST: f32 = 0.3;

    if depth <= ABOVE_WIDEST {
        depth / ABOVE_WIDEST
    } else {
        (1.0 - depth) / BELOW_WIDEST
    }
}

/// The envelope's radius against its greatest, which is 0 above and below the crown.
pub fn envelope(crown: &Crown, depth: f32) -> f32 {
    let peak_depth = 1.0 - crown.envelope_peak;
    if !(0.0..=1.0).contains(&depth) {
        0.0
    } else if depth < peak_depth {
        powf(depth / peak_depth, crown.envelope_high)
    } else {
        powf((1.0 - depth) / (1.0 - peak_depth), crown.envelope_low)
    }
}

/// Whether the stem ends in a dome, as a cactus's does.
pub fn has_round_end(stem: &Stem) -> bool {
    stem.taper > CONE_TAPER
}

/// Whether the stem is pinched into a string of beads.
pub fn is_beaded(stem: &Stem) -> bool {
    stem.taper > ROUND_END_TAPER
}

/// The radius at `along` (0 to 1) of a stem with the given base radius and length.
pub fn tapered(taper: f32, radius: f32, length: f32, along: f32) -> f32 {
    let narrowing = if taper < CONE_TAPER {
        taper
    } else {
        (ROUND_END_TAPER - taper).max(0.0)
    };
    let straight = radius * (1.0 - narrowing * along);
    let to_tip = (1.0 - along) * length;
    let is_below_dome = taper < ROUND_END_TAPER && to_tip >= straight;
    if taper <= CONE_TAPER || straight <= 0.0 || is_below_dome {
        return straight;
    }

    // Spheres of that radius lie end to end from the tip down. The dome is half of the first.
    let roundness = if taper < ROUND_END_TAPER || to_tip < straight {
        1.0
    } else {
        taper - ROUND_END_TAPER
    };
    let diameter = 2.0 * straight;
    let from_waist = (to_tip - diameter * (to_tip / diameter).round()).abs();
    let from_centre = from_waist - straight;
    let sphere = (straight * straight - from_centre * from_centre)
        .max(0.0)
        .sqrt();
    (1.0 - roundness) * straight + roundness * sphere
}

/// How much flare and swelling widen a trunk at `along`.
pub fn widening(bole: &Bole, along: f32) -> f32 {
    let belly = smoothstep(SWELL_SHOULDER.end, SWELL_SHOULDER.start, along);
    1.0 + flare(bole, along) + bole.swell * belly
}

/// The paper's flare, which dies away exponentially over the lowest eighth of the trunk.
fn flare(bole: &Bole, along: f32) -> f32 {
    let lowness = (1.0 - 8.0 * along).clamp(0.0, 1.0);
    bole.flare * (powf(100.0, lowness) - 1.0) / 100.0
}
