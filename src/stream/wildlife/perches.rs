//! The perches of the shapes that trees are drawn with, which a worker finds as they are asked for.

use crate::botany::mesh::Perches;
use crate::dice::Dice;
use crate::scene::plants::Shape;
use crate::task::Task;
use std::collections::HashMap;

/// With more than this, all are forgotten.
const MOST_KEPT: usize = 512;

#[derive(Default)]
pub struct PerchCache {
    /// Whether what is missing is made on the spot.
    pub waits: bool,
    known: HashMap<Dice, Perches>,
    job: Task<(Dice, Perches)>,
}

impl PerchCache {
    pub fn follow(&mut self) {
        if self.known.len() > MOST_KEPT {
            self.known.clear();
        }
        self.known.extend(self.job.take());
    }

    /// Of one variant of a shape, unless they have yet to come.
    pub fn of(&mut self, shape: &Shape, variant: u64) -> Option<&Perches> {
        let individual = shape.individual.varied(variant % shape.variants);
        let key = Dice(shape.kind.mesh_hash).key(individual.seed);
        if !self.known.contains_key(&key) {
            let kind = shape.kind.clone();
            let find = move || (key, Perches::of(&kind, individual));
            if self.waits {
                self.known.extend([find()]);
            } else if !self.job.is_running() {
                self.job.start(find);
            }
        }
        self.known.get(&key)
    }
}
