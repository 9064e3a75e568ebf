//! Brings a species from an older format to today's.

use crate::botany::mesh::natural_height;
use crate::botany::species::{Inflorescence, Species};
use std::ops::RangeInclusive;

/// In format 1 a plant was not scaled to its `height`, and only a spike could nod.
pub(super) fn from_format_1(species: &mut Species) {
    /// What it grew to against its `height`: near enough to be left, and still ordinary.
    const NEAR_ENOUGH: RangeInclusive<f32> = 0.94..=1.06;
    const ORDINARY: RangeInclusive<f32> = 0.5..=2.0;

    if species.flower.kind != Inflorescence::Spike {
        species.flower.nod = 0.0;
    }
    let grown_m = natural_height(species);
    let ratio = grown_m / species.about.height;
    if ORDINARY.contains(&ratio) && !NEAR_ENOUGH.contains(&ratio) {
        species.about.height = (grown_m * 100.0).round() / 100.0;
        species.hold_to_ranges();
    }
}
