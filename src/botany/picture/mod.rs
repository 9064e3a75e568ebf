//! A modder's own leaf and bark pictures, and the limits on their size.

mod limits;

pub mod photo;
mod stored;

pub use limits::Allowance;

pub use stored::{Picture, Pictures};
