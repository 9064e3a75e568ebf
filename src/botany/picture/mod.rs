//! A modder's own leaf and bark pictures, and the limits on their size.

mod limits;
mod of_species;
mod stored;

pub use limits::Allowance;
pub use of_species::place_beside;
pub use stored::{Picture, Pictures};
