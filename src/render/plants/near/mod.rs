//! The nearest level of detail. `plants/near.wgsl` gives its source, cost and gaps.
//!
//! The renderer has one `NearPool` of kits. In each frame, a viewport's [`NearPlants`] picks the
//! placements that are in its zone, and [`NearPass`] draws them. The ordinary meshes leave out
//! the same zone, pixel by pixel.

mod pass;

mod plants;
mod selection;
mod zone;

pub use pass::NearPass;

pub use selection::NearPlants;
#[cfg(test)]
pub use selection::PlacedRecord;
