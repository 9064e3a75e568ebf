//! Plants as glTF models, laid out as an engine expects them.
//!
//! A stock renderer has none of our shaders, so what those do is put into the model. [`cutout`]
//! keeps leaves from thinning out with distance, and [`faces`] lights them from both sides.

mod billboard;
mod collider;
mod cutout;
mod export;
mod faces;
mod layout;
mod levels;
mod maps;
mod materials;
mod meshing;
mod surface;

pub use export::{Detail, Exported, MAX_VARIANTS, Options, TEXTURE_SIDES, export};
pub(super) use layout::Layout;
pub use levels::{BILLBOARD, LEAST_TRIANGLES};
pub(super) use levels::{Level, Specimen};
pub(super) use maps::normal_map;
pub(super) use materials::{Materials, Style};
