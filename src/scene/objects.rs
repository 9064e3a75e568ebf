//! Rigid things with a mesh of their own, which may move. They have the materials of buildings.
//!
//! Whoever makes the scene keeps an object from frame to frame, and sets both of its transforms.

use crate::land::buildings::Vertex;
use glam::DAffine3;
use std::sync::Arc;

#[derive(Clone)]
pub struct Object {
    /// Three vertices to a triangle. It stays on the GPU while each frame has this same `Arc`.
    pub mesh: Arc<[Vertex]>,
    /// Puts the mesh in the world. It may turn it, and scale it evenly.
    pub transform: DAffine3,
    /// Where it was in the last frame, which tells anti-aliasing where to find its history.
    pub last_transform: DAffine3,
}

impl Object {
    pub fn at_rest(mesh: Arc<[Vertex]>, transform: DAffine3) -> Self {
        Self {
            mesh,
            transform,
            last_transform: transform,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.transform != self.last_transform
    }
}
