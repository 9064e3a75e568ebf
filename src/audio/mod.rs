//! Generated sound. [`Ambience`] says what can be heard at a place and hour, and [`Synth`] makes
//! it.

mod ambience;
mod calls;
mod device;
mod speaker;
mod synth;

pub use ambience::Ambience;
pub use speaker::Speaker;
pub use synth::{SAMPLE_RATE, Synth, Volumes};
