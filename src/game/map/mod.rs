//! Maps of the world, with north up.

mod area;
mod layer;
mod palette;

pub use area::{Area, shares, survey};
pub use layer::{Layer, range_legend};
