//! The edges of a plant's triangles, for the wireframe view. They are listed on a worker.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::{LEVELS, Model, Vertex};
use crate::render::{Renderer, Wireframe};
use crate::task::Task;
use std::sync::Arc;

/// All that the edges depend on.
#[derive(Clone, Copy, PartialEq)]
struct CacheKey {
    shape_hash: u64,
    individual: Individual,
    level: u32,
    month: f32,
}

#[derive(Default)]
pub struct Edges {
    wireframe: Option<Wireframe>,
    requested: Option<CacheKey>,
    /// Ends with two vertices for each edge.
    listing: Task<Vec<Vertex>>,
}

impl Edges {
    pub fn wireframe(&self) -> Option<&Wireframe> {
        self.wireframe.as_ref()
    }

    pub fn is_idle(&self) -> bool {
        !self.listing.is_running()
    }

    pub fn update(
        &mut self,
        renderer: &Renderer,
        kind: &Arc<Kind>,
        individual: Individual,
        level: u32,
        month: f32,
    ) {
        let wireframe = self.wireframe.get_or_insert_with(|| renderer.wireframe());
        if let Some(ends) = self.listing.take() {
            wireframe.set(&ends);
        }
        // The impostor has no mesh, so the coarsest stands in.
        let level = level.min(LEVELS as u32 - 1);
        let wanted = Some(CacheKey {
            shape_hash: kind.shape_hash,
            individual,
            level,
            month,
        });
        if self.is_idle() && self.requested != wanted {
            self.requested = wanted;
            let kind = kind.clone();
            self.listing.start(move || {
                Model::grow(&kind, individual)
                    .shown(level as usize, kind.phenology(month))
                    .flat_map(|[first, second, third]| [first, second, second, third, third, first])
                    .collect()
            });
        }
    }
}
