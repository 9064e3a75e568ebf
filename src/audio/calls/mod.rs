//! The short sounds: creatures, drops, footsteps and cues. Each is a few voices, and no two come
//! out alike.

mod animals;
mod birdsong;
mod cues;
mod nature;
mod voice;

pub use cues::cue;
pub use nature::of_nature;
pub use voice::Voice;
