//! What an action has changed.

use glam::IVec2;

#[must_use = "what is cached from the world must hear of this"]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Touched {
    /// The patches in which something was sown, felled or carted off, each once.
    pub patches: Vec<IVec2>,
    /// How many plants were sown or felled in them.
    pub plants: usize,
    pub has_new_species: bool,
    pub has_changed_fences: bool,
    /// Its patches are then those of the village.
    pub has_changed_village: bool,
    /// The year has turned, so any plant may have changed.
    pub is_new_year: bool,
}

impl Touched {
    pub fn has_changed_plants(&self) -> bool {
        self.is_new_year || !self.patches.is_empty()
    }
}
