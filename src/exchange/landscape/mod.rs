//! A square of a world as a folder of files: its ground, its water, and every plant in its place.
//!
//! Scenes keep the world's axes: X north, Y up and Z east. Their origin is the square's middle, at
//! the height of its lowest ground.

mod budget;
mod export;
mod ground;
mod ground_cover;
mod models;
mod note;
mod plants;
mod rocks;
mod square;
mod structures;
mod tables;

pub use export::{Options, STEPS, export};
pub use square::{SIDES_M, Square};
