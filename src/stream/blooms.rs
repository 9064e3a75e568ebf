//! The colours that far drifts of flowers have now.

use crate::botany::Kind;
use crate::ecology::showiness;
use crate::land::Land;
use crate::scene::ground::BLOOM_SPECIES;
use glam::{DVec3, Vec4};
use std::sync::Arc;

/// [`crate::scene::Outdoors::blooms`], for the country around a place on the ground.
pub fn blooms(land: &Land, species: &[Arc<Kind>], at: DVec3, month: f32) -> Vec<Vec4> {
    let mean_c = land.climate.temperature(at.x, 0.0);
    let bloom = |kind: &Arc<Kind>| {
        let out = kind.phenology_at(month, mean_c, at.y as f32).flowers;
        kind.flower.colour.linear().extend(out * showiness(kind))
    };
    species.iter().take(BLOOM_SPECIES).map(bloom).collect()
}
