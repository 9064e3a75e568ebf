//! The meshes of the villages, landmarks and bridges that are in sight. Workers make them, and one
//! that is being made again is drawn as it was until then.

use crate::land::Land;
use crate::land::buildings::{Detail, Vertex};
use crate::scene::Object;
use crate::task::Task;
use crate::world::World;
use glam::{DAffine3, DVec2, DVec3};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How far off each is drawn in full, and at all.
const VILLAGE_M: [f64; 2] = [2000.0, 12_000.0];
const LANDMARK_M: [f64; 2] = [700.0, 8000.0];
const BRIDGE_M: f64 = 900.0;
const FORD_M: f64 = 200.0;
/// The camera goes this far before what is wanted is worked out again.
const STRIDE_M: f64 = 40.0;

/// Each by its number in the atlas.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Structure {
    Village(usize),
    Landmark(usize),
    Crossing(usize),
}

/// All that its mesh depends on. A village's has how many of its requests have been met.
type Version = (Detail, u32);

struct Entry {
    middle: DVec2,
    version: Version,
    making: Task<Arc<[Vertex]>>,
    mesh: Option<Arc<[Vertex]>>,
}

#[derive(Default)]
pub(super) struct Structures {
    entries: BTreeMap<Structure, Entry>,
    /// Where they were last worked out for, and the thanks that all villages had given then.
    planned: Option<(DVec2, u32)>,
}

impl Structure {
    fn mesh(self, land: &Land, (detail, thanks): Version) -> Vec<Vertex> {
        match self {
            Self::Village(number) => land.atlas.villages[number].mesh(land, thanks, detail),
            Self::Landmark(number) => land.atlas.landmarks[number].mesh(land, detail),
            Self::Crossing(number) => land.atlas.crossings[number].mesh(land),
        }
    }
}

impl Structures {
    pub fn follow(&mut self, world: &World, at: DVec2) {
        let thanks = world.tended().favours.thanks();
        if self
            .planned
            .is_none_or(|(from, then)| from.distance(at) > STRIDE_M || then != thanks)
        {
            self.planned = Some((at, thanks));
            self.replan(world, at);
        }
        for entry in self.entries.values_mut() {
            entry.mesh = entry.making.take().or(entry.mesh.take());
        }
    }

    fn replan(&mut self, world: &World, at: DVec2) {
        let atlas = &world.land().atlas;
        let villages = atlas.villages.iter().map(|village| {
            let thanks = world.tended().favours.of(village).thanks;
            (
                Structure::Village(village.number),
                village.middle,
                VILLAGE_M,
                thanks,
            )
        });
        let landmarks = (atlas.landmarks.iter()).map(|landmark| {
            (
                Structure::Landmark(landmark.number),
                landmark.middle,
                LANDMARK_M,
                0,
            )
        });
        let crossings = atlas
            .crossings
            .iter()
            .enumerate()
            .map(|(number, crossing)| {
                let sight_m = if crossing.is_bridge { BRIDGE_M } else { FORD_M };
                (
                    Structure::Crossing(number),
                    crossing.middle(),
                    [sight_m; 2],
                    0,
                )
            });
        let mut known = std::mem::take(&mut self.entries);
        for (structure, middle, [near_m, far_m], thanks) in
            villages.chain(landmarks).chain(crossings)
        {
            let version = match middle.distance(at) {
                distance_m if distance_m < near_m => (Detail::Near, thanks),
                distance_m if distance_m < far_m => (Detail::Far, thanks),
                _ => continue,
            };
            let entry = match known.remove(&structure) {
                Some(entry) if entry.version == version => entry,
                before => {
                    let (mut making, land) = (Task::default(), world.land().clone());
                    making.start(move || structure.mesh(&land, version).into());
                    let mesh = before.and_then(|entry| entry.mesh);
                    Entry {
                        middle,
                        version,
                        making,
                        mesh,
                    }
                }
            };
            self.entries.insert(structure, entry);
        }
    }

    /// How many are still being made.
    pub fn late(&self) -> usize {
        self.entries
            .values()
            .filter(|entry| entry.making.is_running())
            .count()
    }

    /// Blocks until none is.
    pub fn wait(&mut self) {
        for entry in self.entries.values_mut() {
            entry.mesh = entry.making.wait().or(entry.mesh.take());
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.entries.values().filter_map(|entry| {
            let place = DVec3::new(entry.middle.x, 0.0, entry.middle.y);
            Some(Object::at_rest(
                entry.mesh.clone()?,
                DAffine3::from_translation(place),
            ))
        })
    }
}
