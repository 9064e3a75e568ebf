//! What the player is watching and waiting for among the animals.

use crate::fauna::AnimalKind;
use crate::task::Task;
use std::sync::Arc;

/// An animal is known once it has been kept in sight for this long.
pub(super) const WATCH_S: f32 = 2.0;

#[derive(Default)]
pub struct Watching {
    /// What is under the cursor, or was a moment ago.
    pub kind: Option<Arc<AnimalKind>>,
    pub(super) watched_s: f32,
    pub(super) lost_s: f32,
    pub(super) arrivals: Task<Vec<(Arc<AnimalKind>, usize)>>,
    /// The year in which those were last looked for.
    pub(super) arrivals_year: Option<i32>,
}

impl Watching {
    /// From 0 to 1, when it goes into the field guide.
    pub fn progress(&self) -> f32 {
        (self.watched_s / WATCH_S).min(1.0)
    }
}
