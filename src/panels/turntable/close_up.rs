//! The part of the plant that is being looked at closely. Its place is found on a worker.

use crate::botany::life::Individual;
use crate::botany::mesh::{CloseUp, Focus};
use crate::scene::plants::Shape;
use crate::task::Task;

#[derive(Default)]
pub struct Looking {
    /// None for the whole plant.
    pub part: Option<CloseUp>,
    /// With the shape's hash.
    requested: Option<(CloseUp, u64, Individual)>,
    finding: Task<Option<Focus>>,
    found: Option<Focus>,
}

impl Looking {
    pub fn is_idle(&self) -> bool {
        !self.finding.is_running()
    }

    /// Where the part is on a plant. Until that is known, it is where it was on the last.
    pub fn focus(&mut self, shape: &Shape) -> Option<Focus> {
        if let Some(found) = self.finding.take() {
            self.found = found;
        }
        let part = self.part?;
        let wanted = Some((part, shape.kind.shape_hash, shape.individual));
        if self.is_idle() && self.requested != wanted {
            self.requested = wanted;
            let Shape {
                kind, individual, ..
            } = shape.clone();
            self.finding.start(move || part.find(&kind, individual));
        }
        self.found
    }
}
