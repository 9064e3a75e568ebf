//! How an animal's limbs move as it goes: on foot, in the air and in water.
//!
//! Whoever moves an animal says where it is and how fast it goes, and these fill in its posture.

mod rhythm;
mod stride;
mod strokes;

pub use stride::{Placing, Stride};
pub use strokes::{fly, lie_down, swim};
