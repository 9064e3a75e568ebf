//! The warning for a species that asks for more than the budgets allow.

use crate::botany::organs::LEAF_BUDGET;
use crate::botany::paint;
use crate::botany::skeleton::STEM_BUDGET;
use crate::botany::species::Species;

pub fn warn_if_thinned(species: &Species, is_mesh_thinned: bool) {
    let id = &species.id;
    if is_mesh_thinned {
        tracing::warn!(
            "{id} asks for more than one plant can hold, and was thinned \
             to the budget of {STEM_BUDGET} stems and {LEAF_BUDGET} leaves or sprays"
        );
    }
    if paint::is_thinned(species) {
        tracing::warn!(
            "{id} piles more leaves or florets into one texture than can be seen, \
             and they were thinned to the budget for painting"
        );
    }
}
