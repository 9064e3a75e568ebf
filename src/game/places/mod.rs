//! Finds a good view of each kind of country in any world: first the best sites, then the best
//! bearing from those, and last a spot with no stem in its face. `search` has the steps.

mod arrival;
mod candidates;
mod foreground;
mod landmark;
mod likely;
mod place;
mod score;
mod search;
mod sightline;
mod sites;
mod views;

pub use landmark::{find_landmark, view_of};
pub use likely::{likely_around, likely_at_spawn};
pub use place::Place;
pub use search::start_near;
