//! The mesh of the nearest village.

use crate::scene::Object;
use crate::world::World;
use glam::{DAffine3, DVec2, DVec3};

const SIGHT_M: f64 = 3500.0;

#[derive(Default)]
pub(super) struct NearestVillage {
    /// Its number, and how many of its requests have been met.
    shown: Option<(usize, u32)>,
    object: Option<Object>,
}

impl NearestVillage {
    pub fn follow(&mut self, world: &World, at: DVec2) {
        let land = world.land();
        let nearest = land
            .nearest_village(at)
            .filter(|village| village.middle.distance(at) < SIGHT_M);
        let thanks = nearest.map_or(0, |village| world.tended().favours.of(village).thanks);
        let wanted = nearest.map(|village| (village.number, thanks));
        if wanted != self.shown {
            self.shown = wanted;
            self.object = nearest.map(|village| {
                let place = DVec3::new(village.middle.x, 0.0, village.middle.y);
                Object::at_rest(
                    village.mesh(land, thanks).into(),
                    DAffine3::from_translation(place),
                )
            });
        }
    }

    pub fn object(&self) -> Option<Object> {
        self.object.clone()
    }
}
