//! The real plants around the player, and the one that they are looking at.

mod aim;
mod cache;

pub use aim::Aim;
pub use cache::{Nearby, PlacedPlant, trunk_radius_m};
