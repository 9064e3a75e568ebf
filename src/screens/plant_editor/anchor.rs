//! Lets a slider be moved out and back without a trace.
//!
//! One control may move other fields with its own, and push them against their limits. So each of
//! its values is applied to the species as it was before that control was first moved.

use crate::botany::species::Species;

struct Held {
    control: String,
    before: Species,
    /// What the control last made of that.
    made: Species,
}

#[derive(Default)]
pub struct Anchor(Option<Held>);

impl Anchor {
    /// `change` is given the species as it was, unless something else has changed it since.
    pub fn apply(
        &mut self,
        control: &str,
        species: &mut Species,
        change: impl FnOnce(&mut Species),
    ) {
        let held = self
            .0
            .take()
            .filter(|held| held.control == control && held.made == *species);
        let before = held.map_or_else(|| species.clone(), |held| held.before);
        species.clone_from(&before);
        change(species);
        species.hold_to_ranges();
        self.0 = Some(Held {
            control: control.to_owned(),
            before,
            made: species.clone(),
        });
    }
}
