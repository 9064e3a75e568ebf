//! From exposed light to the picture on the target.

mod anti_aliasing;
mod display;
mod motion;

#[cfg(test)]
pub use anti_aliasing::ANTI_ALIASING;
pub use anti_aliasing::{AntiAliasingInputs, AntiAliasingPass};
#[cfg(test)]
pub use display::{DEVELOP, DISPLAY};
pub use display::{DisplayPass, Picture};
pub use motion::MotionVectors;
