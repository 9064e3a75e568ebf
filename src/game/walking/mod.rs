//! On foot: walking, running, jumping and swimming, among solid trunks, boulders and houses.

mod body;
mod collision;
mod footing;
mod pace;

pub use body::Body;
pub(super) use collision::solids_around;
pub(super) use footing::underfoot;
pub use pace::{CREEP_M_S, RUN_M_S, WALK_M_S};
