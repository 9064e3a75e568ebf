//! Animals: what a file says of one, the body that is made from that, how it moves, and what it
//! needs of the land. `docs/animals.md` explains them.
//!
//! Start at [`animal`], which says what an animal is. [`body`] sculpts and poses it, [`gait`] puts
//! its feet down, and [`needs`] says how many of it a place can feed.

pub mod animal;
pub mod body;
mod body_fields;
mod coat_fields;
pub mod file;
pub mod gait;
mod kind;
mod life_fields;
pub mod needs;

pub use kind::AnimalKind;
