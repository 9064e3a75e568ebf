//! From exposed light to the picture on the target.

mod anti_aliasing;
mod develop;
mod display;
mod glare;
mod motion;

pub use anti_aliasing::{AntiAliasingInputs, AntiAliasingPass};
pub use develop::{DevelopInputs, DevelopPass};
pub use display::{DisplayPass, PictureBindings};
pub use glare::{Glare, GlarePass};
pub use motion::MotionVectors;
#[cfg(test)]
pub use {anti_aliasing::UPSCALING, develop::DEVELOP, display::DISPLAY, glare::GLARE};
