//! What a new world's first view is likely to hold, which can be told before there is a land.

use super::sites::{TEMPERATE_C, TEMPERATE_RAIN_MM};
use crate::botany::Kind;
use crate::ecology::niche;
use crate::land::Site;
use std::sync::Arc;

const MOST_SPECIES: usize = 44;
const USUAL_WETNESS: f32 = 0.35;
const DRY_LAND_DEPTH_M: f32 = -30.0;

/// The likeliest first.
pub fn likely_at_spawn(mut kinds: Vec<Arc<Kind>>) -> Vec<Arc<Kind>> {
    let site = Site {
        temperature: TEMPERATE_C,
        rain_mm: TEMPERATE_RAIN_MM,
        wetness: USUAL_WETNESS,
        depth: DRY_LAND_DEPTH_M,
        ..Site::default()
    };
    // A tall plant is seen from farther off.
    let chance =
        |kind: &Kind| niche::fit(kind, &site) * kind.habitat.abundance * kind.about.height.sqrt();
    kinds.retain(|kind| chance(kind) > 0.0);
    kinds.sort_by(|one, other| chance(other).total_cmp(&chance(one)));
    kinds.truncate(MOST_SPECIES);
    kinds
}
