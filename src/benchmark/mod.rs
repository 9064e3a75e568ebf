//! Flies a script through the real game at a fixed step, and records wall time. Each frame waits
//! for the chunks that are due and for the GPU, so every run does the same work.

pub mod report;
mod run;
pub mod script;
mod tally;

pub use run::{Plan, Run};
