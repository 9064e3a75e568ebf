//! How the bark's texture is laid on one stem.

use super::vertex::BARK_REPEATS;
use crate::botany::skeleton::Axis;
use crate::botany::species::Bark;
use std::f32::consts::TAU;

pub(super) struct BarkTiling {
    /// How many tiles go around the stem: a whole number, so that there is no seam.
    pub around: f32,
    /// One tile's length along the stem, in metres.
    pub length: f32,
    /// How many tiles into the texture the stem's base is.
    pub offset: f32,
}

impl BarkTiling {
    /// `fork_scale` is the axis's girth against that of the stem which it is a fork of.
    pub fn new(bark: &Bark, axis: &Axis, fork_scale: f32) -> Self {
        /// The girth that the tiles are fitted to, against that at the base.
        const TYPICAL_GIRTH: f32 = 0.8;
        /// A trunk is seen from closest at its foot, which is wider.
        const TRUNK_GIRTH: f32 = 1.05;
        const MAX_AROUND: f32 = 32.0;
        /// The shortest tile of a thin stem, against the bark's scale.
        const MIN_LENGTH: f32 = 0.6;
        /// The least offset, which keeps a trunk's foot at positive coordinates.
        const MIN_OFFSET: f32 = 1.5;
        /// The repeats that are set aside for the offset and the caps.
        const SPARE_REPEATS: f32 = 4.0;

        let girth = TAU * axis.radius * fork_scale;
        let is_trunk = axis.has_foot && fork_scale == 1.0;
        let around = (girth * if is_trunk { TRUNK_GIRTH } else { TYPICAL_GIRTH } / bark.scale)
            .round()
            .clamp(1.0, MAX_AROUND);
        let length = (girth / around)
            .clamp(bark.scale * MIN_LENGTH, bark.scale)
            .max(axis.length / (BARK_REPEATS - SPARE_REPEATS));
        Self {
            around,
            length,
            offset: MIN_OFFSET + axis.dice.unit(31),
        }
    }
}
