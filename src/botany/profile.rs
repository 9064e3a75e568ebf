//! Outlines from Weber and Penn (1995): of the crown, of its pruning envelope, and of one stem.

use super::species::{Bole, Crown, Shape};
use libm::{powf, sinf};
use std::f32::consts::PI;

/// The relative length of a limb; `depth` is 0 at the top of the crown and 1 at its base.
pub fn shape_ratio(shape: Shape, crown: &Crown, depth: f32) -> f32 {
    let depth = depth.clamp(0.0, 1.0);
    let flame = if depth <= 0.7 {
        depth / 0.7
    } else {
        (1.0 - depth) / 0.3
    };
    match shape {
        Shape::Conical => 0.2 + 0.8 * depth,
        Shape::Spherical => 0.2 + 0.8 * sinf(PI * depth),
        Shape::Hemispherical => 0.2 + 0.8 * sinf(0.5 * PI * depth),
        Shape::Cylindrical => 1.0,
        Shape::TaperedCylindrical => 0.5 + 0.5 * depth,
        Shape::Flame => flame,
        Shape::InverseConical => 1.0 - 0.8 * depth,
        Shape::TendFlame => 0.5 + 0.5 * flame,
        Shape::Envelope => envelope(crown, depth),
    }
}

/// The envelope's radius against its greatest, which is 0 above and below the crown.
pub fn envelope(crown: &Crown, depth: f32) -> f32 {
    let peak = 1.0 - crown.envelope_peak;
    match depth {
        _ if !(0.0..=1.0).contains(&depth) => 0.0,
        _ if depth < peak => powf(depth / peak, crown.envelope_high),
        _ => powf((1.0 - depth) / (1.0 - peak), crown.envelope_low),
    }
}

/// The radius at `along` (0 to 1) of a stem with the given base radius and length.
pub fn tapered(taper: f32, radius: f32, length: f32, along: f32) -> f32 {
    let narrowing = if taper < 1.0 {
        taper
    } else {
        (2.0 - taper).max(0.0)
    };
    let plain = radius * (1.0 - narrowing * along);
    let to_tip = (1.0 - along) * length;
    if taper <= 1.0 || plain <= 0.0 || (taper < 2.0 && to_tip >= plain) {
        return plain;
    }
    let depth = if taper < 2.0 || to_tip < plain {
        1.0
    } else {
        taper - 2.0
    };
    let in_bead = (to_tip - 2.0 * plain * (to_tip / (2.0 * plain)).round()).abs();
    (1.0 - depth) * plain
        + depth
            * (plain * plain - (in_bead - plain) * (in_bead - plain))
                .max(0.0)
                .sqrt()
}

/// How much flare and swelling widen a trunk at `along`.
pub fn widening(bole: &Bole, along: f32) -> f32 {
    let flare = bole.flare * (powf(100.0, (1.0 - 8.0 * along).clamp(0.0, 1.0)) - 1.0) / 100.0;
    1.0 + flare + bole.swell * crate::curve::smoothstep(0.62, 0.25, along)
}
