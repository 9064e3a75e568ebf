//! What `exploring` keeps from one frame to the next.

use crate::task::Task;
use glam::DVec2;

#[derive(Default)]
pub struct Exploring {
    /// Where the map was last filled in from, and how far.
    pub surveyed: Option<(DVec2, f64)>,
    /// The search for the animal that a landmark holds.
    pub seeking: Task<(usize, Option<String>)>,
}
