//! The meshes of the player's fences that are in sight.

use crate::land::fence::Fence;
use crate::scene::Object;
use crate::world::World;
use glam::{DAffine3, DVec2, DVec3};

const SIGHT_M: f64 = 600.0;

#[derive(Default)]
pub(super) struct NearFences(Vec<(Fence, Object)>);

impl NearFences {
    pub fn follow(&mut self, world: &World, at: DVec2) {
        let near = world
            .tended()
            .fences
            .iter()
            .filter(|fence| fence.distance(at) < SIGHT_M);
        if near.clone().eq(self.0.iter().map(|(fence, _)| fence)) {
            return;
        }
        let object_of = |fence: &Fence| {
            let known = self.0.iter().find(|(known, _)| known == fence);
            let place = DAffine3::from_translation(DVec3::new(fence.middle.x, 0.0, fence.middle.y));
            let make = || {
                (
                    *fence,
                    Object::at_rest(fence.mesh(world.land()).into(), place),
                )
            };
            known.map_or_else(make, Clone::clone)
        };
        self.0 = near.map(object_of).collect();
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.0.iter().map(|(_, object)| object.clone())
    }
}
