//! An animal that no longer changes, with its skeleton and its meshes.

use super::animal::Animal;
use super::body::{self, Model, Rig};
use crate::dice::Dice;
use std::sync::{Arc, OnceLock};

pub struct AnimalKind {
    animal: Animal,
    pub rig: Rig,
    /// Keyed by its id, so that one more animal leaves the others' rolls alone.
    pub dice: Dice,
    model: OnceLock<Model>,
}

impl AnimalKind {
    pub fn new(animal: Animal) -> Arc<Self> {
        Arc::new(Self {
            rig: body::sculpt(&animal).rig,
            dice: Dice(0).bytes(animal.id.as_bytes()),
            model: OnceLock::new(),
            animal,
        })
    }

    /// The first call makes it, which takes longer than a frame.
    pub fn model(&self) -> &Model {
        self.model.get_or_init(|| Model::of(&body::sculpt(self)))
    }

    /// The greatest of its length, height and wingspan.
    pub fn size_m(&self) -> f32 {
        (self.rig.bounds[1] - self.rig.bounds[0]).max_element() * self.body.length
    }
}

impl std::ops::Deref for AnimalKind {
    type Target = Animal;

    fn deref(&self) -> &Animal {
        &self.animal
    }
}
