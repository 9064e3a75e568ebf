//! Turns one skeleton into the meshes of every detail level.
//!
//! [`Model::grow`] is the way in, and [`NearModel::grow`] for the nearest level.
//! Each kind of part has a file that adds it to one shared builder.

pub mod anatomy;
mod bark_tiling;
mod builder;
mod close_up;
mod collar;
mod coverage;
mod cross_section;
mod detail;
mod flowers;
mod fruit;
mod guest;
mod hollow;
mod levels;
mod midrib;
mod near;
mod stature;
mod thin_stems;

mod leaves;
mod model;
mod perches;
mod plant;
mod rings;
mod sightline;
mod spines;
mod tubes;
mod vertex;
mod wood;

pub use close_up::{CloseUp, Focus};
pub use detail::{FINEST_LEVEL, LEVELS};
pub use levels::{Level, is_bare};
pub use model::{Model, natural_height};
pub use near::{NearModel, NearPiece, Placement, nearest_triangles};
pub use perches::Perches;
pub use stature::log_length_m;
pub use vertex::{
    BARK_REPEATS, LIMBS_SHED, LOWEST_SHEDDING_M, Part, ROLL_STEPS, SPRAYS_SHED, Vertex,
};
