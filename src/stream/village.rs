//! The mesh of the nearest village.

use crate::land::Land;
use crate::scene::Object;
use glam::{DAffine3, DVec2, DVec3};

const SIGHT_M: f64 = 3500.0;

#[derive(Default)]
pub(super) struct NearestVillage {
    middle: Option<DVec2>,
    object: Option<Object>,
}

impl NearestVillage {
    pub fn follow(&mut self, land: &Land, at: DVec2) {
        let villages = land.atlas.villages.iter();
        let nearest = villages
            .min_by_key(|village| village.middle.distance(at) as u32)
            .filter(|village| village.middle.distance(at) < SIGHT_M);
        let middle = nearest.map(|village| village.middle);
        if middle != self.middle {
            self.middle = middle;
            self.object = nearest.map(|village| {
                let place = DVec3::new(village.middle.x, 0.0, village.middle.y);
                Object::at_rest(village.mesh(land).into(), DAffine3::from_translation(place))
            });
        }
    }

    pub fn object(&self) -> Option<Object> {
        self.object.clone()
    }
}
