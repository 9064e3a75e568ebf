//! What a world's first view is likely to hold, which can be told before any stand is made.

use super::sites::{TEMPERATE_C, TEMPERATE_RAIN_MM};
use crate::botany::Kind;
use crate::ecology::niche;
use crate::land::Site;
use std::sync::Arc;

const MOST_SPECIES: usize = 64;
/// The wetness and the depth of water in metres of a meadow, a river's bank and its shallows.
const GROUNDS: [(f32, f32); 3] = [(0.35, -30.0), (0.8, -0.5), (1.0, 0.5)];

/// The likeliest first.
pub fn likely_at_spawn(kinds: Vec<Arc<Kind>>) -> Vec<Arc<Kind>> {
    likely_in_climate(kinds, TEMPERATE_C, TEMPERATE_RAIN_MM)
}

/// The same for a climate that is known.
pub fn likely_in_climate(
    mut kinds: Vec<Arc<Kind>>,
    temperature: f32,
    rain_mm: f32,
) -> Vec<Arc<Kind>> {
    let sites = GROUNDS.map(|(wetness, depth)| Site {
        temperature,
        rain_mm,
        wetness,
        depth,
        ..Site::default()
    });
    let chance = |kind: &Kind| {
        let fits = sites.iter().map(|site| niche::fit(kind, site));
        // A tall plant is seen from farther off.
        fits.fold(0.0, f32::max) * kind.habitat.abundance * kind.about.height.sqrt()
    };
    kinds.retain(|kind| chance(kind) > 0.0);
    kinds.sort_by(|one, other| chance(other).total_cmp(&chance(one)));
    kinds.truncate(MOST_SPECIES);
    kinds
}
