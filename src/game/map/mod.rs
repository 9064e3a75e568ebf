//! Maps of the world, with north up.

mod area;
mod chart;
mod layer;
mod overlay;
mod palette;
mod plan;

pub use area::{Area, shares, survey};
pub use layer::{Layer, draw_countries};
pub use overlay::{Overlay, draw_niche, niche_legend};
pub use palette::Legend;
pub use plan::{WIDEST_PLAN_M, draw_plants};
