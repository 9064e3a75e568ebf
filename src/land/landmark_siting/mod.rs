//! Finds where the land would make each kind of landmark, and takes the best of them, well apart.

mod choice;
mod coast;
mod open_ground;
mod streams;
mod surveyor;

pub(super) use choice::place_landmarks;
pub(super) use surveyor::Sited;
