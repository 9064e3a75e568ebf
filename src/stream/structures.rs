//! The meshes of the villages, landmarks and bridges that are in sight. Workers make them a little
//! before they are due, and one that is late is drawn as it was until then.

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
/// A mesh is made once the camera is this near to where it is due.
const LEAD_M: f64 = 300.0;

/// Each by its number in the atlas.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Structure {
    Village(usize),
    Landmark(usize),
    Crossing(usize),
}

/// All that its mesh depends on. A village's has how many of its requests have been met.
type Version = (Detail, u32);

type Vertices = Arc<[Vertex]>;

#[derive(Default)]
struct Entry {
    middle: DVec2,
    due: Option<Version>,
    /// That one, and any that soon may be due.
    meshes: Vec<Mesh>,
    shown: Option<Vertices>,
}

struct Mesh {
    version: Version,
    making: Task<Vertices>,
    made: Option<Vertices>,
}

impl Entry {
    /// Shows the mesh that is due, if it has been made or `collect` gets it.
    fn show_due(&mut self, collect: fn(&mut Task<Vertices>) -> Option<Vertices>) {
        let is_due = |mesh: &&mut Mesh| Some(mesh.version) == self.due;
        match self.meshes.iter_mut().find(is_due) {
            Some(mesh) => {
                mesh.made = collect(&mut mesh.making).or(mesh.made.take());
                self.shown = mesh.made.clone().or(self.shown.take());
            }
            None => self.shown = None,
        }
    }

    fn is_late(&self) -> bool {
        let is_late = |mesh: &Mesh| Some(mesh.version) == self.due && mesh.making.is_running();
        self.meshes.iter().any(is_late)
    }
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
    /// None is drawn beyond `terrain_m`, where the ground ends.
    pub fn follow(&mut self, world: &World, at: DVec2, terrain_m: f64) {
        let thanks = world.tended().favours.thanks();
        if self
            .planned
            .is_none_or(|(from, then)| from.distance(at) > STRIDE_M || then != thanks)
        {
            self.planned = Some((at, thanks));
            self.replan(world, at, terrain_m);
        }
        for entry in self.entries.values_mut() {
            entry.show_due(Task::take);
        }
    }

    fn replan(&mut self, world: &World, at: DVec2, terrain_m: f64) {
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
            let version_at = |distance_m: f64| match distance_m {
                _ if distance_m.max(0.0) >= terrain_m => None,
                _ if distance_m < near_m => Some((Detail::Near, thanks)),
                _ if distance_m < far_m => Some((Detail::Far, thanks)),
                _ => None,
            };
            let wanted =
                [0.0, -LEAD_M, LEAD_M].map(|lead_m| version_at(middle.distance(at) + lead_m));
            if wanted.iter().all(Option::is_none) {
                continue;
            }
            let mut entry = known.remove(&structure).unwrap_or_default();
            (entry.middle, entry.due) = (middle, wanted[0]);
            entry
                .meshes
                .retain(|mesh| wanted.contains(&Some(mesh.version)));
            for version in wanted.into_iter().flatten() {
                if entry.meshes.iter().all(|mesh| mesh.version != version) {
                    let (mut making, land) = (Task::default(), world.land().clone());
                    making.start(move || structure.mesh(&land, version).into());
                    entry.meshes.push(Mesh {
                        version,
                        making,
                        made: None,
                    });
                }
            }
            self.entries.insert(structure, entry);
        }
    }

    /// How many of those that are due are still being made.
    pub fn late(&self) -> usize {
        self.entries
            .values()
            .filter(|entry| entry.is_late())
            .count()
    }

    /// Blocks until none is.
    pub fn wait(&mut self) {
        for entry in self.entries.values_mut() {
            entry.show_due(Task::wait);
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.entries.values().filter_map(|entry| {
            let place = DVec3::new(entry.middle.x, 0.0, entry.middle.y);
            Some(Object::at_rest(
                entry.shown.clone()?,
                DAffine3::from_translation(place),
            ))
        })
    }
}
