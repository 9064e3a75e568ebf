//! Turns one skeleton into the meshes of every detail level.
//!
//! [`Model::grow`] is the way in. Each kind of part has a file that adds it to one shared builder.

mod builder;
mod coverage;
mod cross_section;
mod detail;
mod flowers;
mod fruit;
mod lathe;
mod leaves;
mod model;
mod plant;
mod rings;
mod spines;
mod tubes;
mod vertex;
mod wood;

pub use detail::LEVELS;
pub use model::{Level, Model};
pub use vertex::{BARK_REPEATS, Part, ROLL_STEPS, Vertex};
