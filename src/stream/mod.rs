//! The window of live ground and plants around the camera.
//!
//! A piece is *wanted* a little before it is *due*. It is made as soon as it is wanted, but becomes
//! resident only when it is due, so what is resident depends on the camera's path and not on how
//! fast the workers were.

pub mod air_life;
mod queue;
pub mod stand;
pub mod tile;

use crate::ecology::{Storey, Wilds};
use crate::land::WORLD_M;
use glam::DVec2;
use queue::{Key, Piece, Queue};
use stand::{Shape, Stand, StandKey};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use tile::{TOP_LEVEL, Tile, TileKey};

/// The window is worked out again each time that the camera has moved this far.
const STRIDE_M: f64 = 8.0;

/// How far each thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// For each [`Storey`].
    pub plants_m: [f32; 3],
    pub terrain_m: f32,
    /// How many of its own widths away a tile gives way to the next coarser.
    pub ring_tiles: f32,
}

/// The distance from a point to a square.
pub fn distance_to(at: DVec2, corner: DVec2, size: f64) -> f64 {
    at.distance(at.clamp(corner, corner + size))
}

pub struct Stream {
    pub wilds: Arc<Wilds>,
    pub shapes: Vec<Shape>,
    pub reach: Reach,
    pub tiles: BTreeMap<TileKey, Tile>,
    pub stands: BTreeMap<StandKey, Stand>,
    queue: Queue,
    /// Made, but not yet due.
    early: HashMap<Key, Piece>,
    /// Due, but not yet made.
    late: HashSet<Key>,
    wanted: HashSet<Key>,
    due: usize,
    centre: Option<DVec2>,
}

impl Stream {
    pub fn new(wilds: Arc<Wilds>, reach: Reach) -> Self {
        Self {
            shapes: stand::shapes(&wilds.species),
            wilds,
            reach,
            tiles: BTreeMap::new(),
            stands: BTreeMap::new(),
            queue: Queue::new(),
            early: HashMap::new(),
            late: HashSet::new(),
            wanted: HashSet::new(),
            due: 0,
            centre: None,
        }
    }

    pub fn set_reach(&mut self, reach: Reach) {
        (self.reach, self.centre) = (reach, None);
    }

    /// Moves the window to a camera at `at` that faces `facing`, and takes in finished pieces.
    pub fn follow(&mut self, at: DVec2, facing: DVec2) {
        while let Some((key, piece)) = self.queue.collect(false) {
            self.receive(key, piece);
        }
        if self.centre.is_none_or(|centre| centre.distance(at) > STRIDE_M) {
            self.centre = Some(at);
            self.replan(at, facing);
        }
    }

    /// Blocks until all that is due has come.
    pub fn wait(&mut self) {
        while !self.late.is_empty()
            && let Some((key, piece)) = self.queue.collect(true)
        {
            self.receive(key, piece);
        }
    }

    /// The share of what is due that has come.
    pub fn progress(&self) -> f32 {
        1.0 - self.late.len() as f32 / self.due.max(1) as f32
    }

    pub fn plant_count(&self) -> usize {
        self.stands.values().map(|stand| stand.instances.len()).sum()
    }

    fn receive(&mut self, key: Key, piece: Piece) {
        if self.late.remove(&key) {
            self.admit(piece);
        } else if self.wanted.contains(&key) {
            self.early.insert(key, piece);
        }
    }

    fn admit(&mut self, piece: Piece) {
        match piece {
            Piece::Tile(tile) => drop(self.tiles.insert(tile.key, tile)),
            Piece::Stand(stand) => drop(self.stands.insert(stand.key, stand)),
        }
    }

    fn replan(&mut self, at: DVec2, facing: DVec2) {
        // Each wanted piece, with whether it is due and how soon it is needed.
        let mut window = Vec::new();
        let mut cover = |size: f64, reach: f64, haste: f64, key: &dyn Fn(i32, i32) -> Key| {
            let (reach, last) = (reach + STRIDE_M, (WORLD_M / size) as i32 - 1);
            let margin = (size * 0.25).clamp(24.0, 200.0) + reach.min(2500.0) * 0.04;
            let [low, high] = [-1.0, 1.0].map(|sign| ((at + sign * (reach + margin)) / size).floor().as_ivec2());
            for (x, z) in
                (low.y.max(0)..=high.y.min(last)).flat_map(|z| (low.x.max(0)..=high.x.min(last)).map(move |x| (x, z)))
            {
                let corner = DVec2::new(x.into(), z.into()) * size;
                let distance = distance_to(at, corner, size);
                let ahead = (corner + size / 2.0 - at).normalize_or_zero().dot(facing);
                if distance <= reach + margin {
                    window.push((key(x, z), distance <= reach, distance / reach * (1.0 - 0.3 * ahead) - haste));
                }
            }
        };
        for level in 0..=TOP_LEVEL {
            let size = TileKey { level, x: 0, z: 0 }.size_m();
            let ring = if level == TOP_LEVEL { f64::MAX } else { size * f64::from(self.reach.ring_tiles) };
            // Coarse ground comes first, since it stands in for all finer ground.
            cover(size, ring.min(self.reach.terrain_m.into()), f64::from(level) * 0.2, &|x, z| {
                Key::Tile(TileKey { level, x, z })
            });
        }
        for storey in Storey::ALL {
            let size = StandKey { storey, x: 0, z: 0 }.size_m();
            cover(size, self.reach.plants_m[storey as usize].into(), 0.0, &|x, z| {
                Key::Stand(StandKey { storey, x, z })
            });
        }
        window.sort_by(|a, b| b.1.cmp(&a.1).then(a.2.total_cmp(&b.2)));

        self.wanted = window.iter().map(|entry| entry.0).collect();
        self.tiles.retain(|key, _| self.wanted.contains(&Key::Tile(*key)));
        self.stands.retain(|key, _| self.wanted.contains(&Key::Stand(*key)));
        self.early.retain(|key, _| self.wanted.contains(key));
        self.due = window.iter().filter(|entry| entry.1).count();
        self.late.clear();
        let mut missing = Vec::new();
        for (key, due, _) in window {
            let resident = match key {
                Key::Tile(key) => self.tiles.contains_key(&key),
                Key::Stand(key) => self.stands.contains_key(&key),
            };
            if due && let Some(piece) = self.early.remove(&key) {
                self.admit(piece);
            } else if !resident && !self.early.contains_key(&key) {
                self.late.extend(due.then_some(key));
                missing.push(key);
            }
        }
        self.queue.replace(&self.wilds, missing.into_iter());
    }
}
