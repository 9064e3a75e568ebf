//! Felled trees on their way down. The world has a log at once, and this shows how it got there.

use super::shape::half_log;
use crate::botany::species::Species;
use crate::curve::smoothstep;
use crate::ecology::{Plant, Storey};
use crate::scene::plants::{Instance, STEPS_PER_M, Stand, StandKey};
use glam::{DVec2, Vec2};

/// A tree of 1 m takes this long. As with a pendulum, the time grows with the root of the height.
const FALL_S: f32 = 0.62;
/// Then its crown sinks away, and leaves the log.
const SETTLING_S: f32 = 1.4;

struct Fall {
    /// The tree and its guests, as they stood.
    standing: Vec<Instance>,
    /// Where the tree's instances are, and where the log's.
    places: [[i32; 2]; 2],
    toward: Vec2,
    height_m: f32,
    /// By the calendar's seconds.
    began_s: f64,
}

#[derive(Default)]
pub struct FallingTrees {
    falls: Vec<Fall>,
    /// These are drawn in place of the resident ones with their keys.
    stands: Vec<Stand>,
}

impl Fall {
    fn at(&self) -> DVec2 {
        self.standing[0].at()
    }

    fn since_landing_s(&self, now_s: f64) -> f32 {
        (now_s - self.began_s) as f32 - self.duration_s()
    }

    fn duration_s(&self) -> f32 {
        FALL_S * self.height_m.sqrt()
    }

    fn hides(&self, plant: &Instance, now_s: f64) -> bool {
        let [foot, log] = self.places;
        let place = [plant.x, plant.z];
        (place == foot && plant.is_standing())
            || (place == log && self.since_landing_s(now_s) < 0.0)
    }

    fn instances(&self, now_s: f64) -> impl Iterator<Item = Instance> {
        /// It starts slowly, and ends propped on its boughs.
        const GATHERING_POWER: i32 = 3;
        const FLATTEST: f32 = 0.96;
        const SUNK_SHARE: f32 = 0.35;

        let since_s = self.since_landing_s(now_s);
        let fallen = (1.0 + since_s / self.duration_s()).clamp(0.0, 1.0);
        let flat = self.toward * FLATTEST * f32::from(i8::MAX);
        let sunk_m = smoothstep(0.0, 2.0 * SETTLING_S, since_s) * 2.0 * SUNK_SHARE * self.height_m;
        self.standing.iter().map(move |&plant| {
            let stood = Vec2::from(plant.slope.map(f32::from));
            let lean = stood.lerp(flat, fallen.powi(GATHERING_POWER));
            Instance {
                slope: lean.round().to_array().map(|part| part as i8),
                y: plant.y - sunk_m,
                ..plant
            }
        })
    }
}

impl FallingTrees {
    /// `stands` must still have the tree standing.
    pub fn begin<'a>(
        &mut self,
        species: &Species,
        tree: &Plant,
        stands: impl Iterator<Item = &'a Stand>,
        now_s: f64,
    ) {
        let half = half_log(species, tree);
        let places = [tree.at, tree.at + half].map(|at| (at * STEPS_PER_M).as_ivec2().to_array());
        let standing: Vec<_> = stands
            .filter(|stand| stand.key == StandKey::around(tree.at, stand.key.storey))
            .flat_map(Stand::instances)
            .filter(|plant| [plant.x, plant.z] == places[0] && plant.is_standing())
            .copied()
            .collect();
        if !standing.is_empty() {
            self.falls.push(Fall {
                standing,
                places,
                toward: half.normalize_or(DVec2::X).as_vec2(),
                height_m: tree.height_m,
                began_s: now_s,
            });
        }
    }

    pub fn follow<'a>(&mut self, stands: impl Iterator<Item = &'a Stand>, now_s: f64) {
        let is_moving =
            |fall: &Fall| now_s >= fall.began_s && fall.since_landing_s(now_s) < SETTLING_S;
        self.falls.retain(is_moving);
        self.stands.clear();
        if self.falls.is_empty() {
            return;
        }
        for stand in stands.filter(|stand| stand.key.storey != Storey::Ground) {
            let is_here = |fall: &&Fall| StandKey::around(fall.at(), stand.key.storey) == stand.key;
            let falls: Vec<_> = self.falls.iter().filter(is_here).collect();
            if falls.is_empty() {
                continue;
            }
            let mut instances = stand.instances().to_vec();
            instances.retain(|plant| falls.iter().all(|fall| !fall.hides(plant, now_s)));
            if stand.key.storey == Storey::Under {
                instances.extend(falls.iter().flat_map(|fall| fall.instances(now_s)));
            }
            self.stands.push(stand.with_instances(instances));
        }
    }

    /// A resident stand as it is drawn now.
    pub fn shown<'a>(&'a self, stand: &'a Stand) -> &'a Stand {
        let changed = self.stands.iter().find(|changed| changed.key == stand.key);
        changed.unwrap_or(stand)
    }
}
