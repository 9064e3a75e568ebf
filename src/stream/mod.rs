//! The window of live ground and plants around the camera.
//!
//! A piece is *wanted* a little before it is *due*. It is made as soon as it is wanted, but becomes
//! resident only when it is due, so what is resident depends on the camera's path and not on how
//! fast the workers were. Next year's plants are wanted in the same way, and are due when the year turns.

pub mod air_life;
mod edition;
pub mod lens;
mod queue;
pub mod shape;
pub mod stand;
pub mod tile;

use crate::botany::species::Species;
use crate::ecology::{Storey, Tended, Wilds};
use crate::land::WORLD_M;
use edition::Editions;
use glam::DVec2;
use lens::Lens;
use queue::{Job, Key, Piece, Queue};
use shape::Shape;
use stand::{Stand, StandKey};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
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

/// The tended land of next year.
enum Coming {
    Unwanted,
    Growing(Receiver<Tended>),
    Ready(Arc<Tended>),
}

pub struct Stream {
    pub wilds: Arc<Wilds>,
    pub tended: Arc<Tended>,
    coming: Coming,
    editions: Editions,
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
    /// Stands that have gone, for a worker to free.
    spent: Vec<Stand>,
    due: usize,
    centre: Option<DVec2>,
    /// Whether something other than the camera has changed what is wanted.
    is_stale: bool,
}

impl Stream {
    pub fn new(wilds: Arc<Wilds>, tended: Arc<Tended>, reach: Reach) -> Self {
        Self {
            shapes: shape::shapes(&wilds.species),
            tended,
            coming: Coming::Unwanted,
            editions: Editions::default(),
            wilds,
            reach,
            tiles: BTreeMap::new(),
            stands: BTreeMap::new(),
            queue: Queue::new(),
            early: HashMap::new(),
            late: HashSet::new(),
            wanted: HashSet::new(),
            spent: Vec::new(),
            due: 0,
            centre: None,
            is_stale: false,
        }
    }

    pub fn set_reach(&mut self, reach: Reach) {
        (self.reach, self.centre) = (reach, None);
    }

    pub fn lens(&self) -> Lens {
        self.editions.lens
    }

    pub fn set_lens(&mut self, lens: Lens) {
        (self.editions.lens, self.is_stale) = (lens, true);
    }

    /// Changes the patch at a place, and returns what `change` does: whether it has.
    pub fn tend(&mut self, at: DVec2, change: impl FnOnce(&Wilds, &mut Tended) -> bool) -> bool {
        let has_changed = change(&self.wilds, Arc::make_mut(&mut self.tended));
        if has_changed {
            self.editions.note_change(at, self.tended.year);
            (self.coming, self.is_stale) = (Coming::Unwanted, true);
        }
        has_changed
    }

    /// The index of a species, which is added to the world if need be.
    pub fn take_in(&mut self, species: &Species) -> usize {
        let index = Arc::make_mut(&mut self.wilds).take_in(species);
        self.shapes = shape::shapes(&self.wilds.species);
        index
    }

    /// Starts on next year, on a worker.
    pub fn expect_new_year(&mut self) {
        if matches!(self.coming, Coming::Unwanted) {
            let ((sender, receiver), wilds, tended) = (channel(), self.wilds.clone(), self.tended.clone());
            let is_quick = tended.is_empty();
            let grow = move || {
                let mut next = Tended::clone(&tended);
                next.grow_to(&wilds, tended.year + 1);
                // The world may have been closed meanwhile.
                let _ = sender.send(next);
            };
            if is_quick {
                grow()
            } else {
                rayon::spawn(grow)
            }
            self.coming = Coming::Growing(receiver);
        }
        self.take_in_next_year(false);
    }

    fn take_in_next_year(&mut self, wait: bool) {
        if let Coming::Growing(receiver) = &self.coming
            && let Some(next) = if wait { receiver.recv().ok() } else { receiver.try_recv().ok() }
        {
            (self.coming, self.is_stale) = (Coming::Ready(Arc::new(next)), true);
        }
    }

    /// Moves on to next year, if that is ready.
    pub fn turn_year(&mut self) -> bool {
        let Coming::Ready(next) = &self.coming else { return false };
        let last = std::mem::replace(&mut self.tended, next.clone());
        // Freeing it takes longer than a frame can spare.
        rayon::spawn(move || drop(last));
        (self.coming, self.is_stale) = (Coming::Unwanted, true);
        true
    }

    /// Moves the window to a camera at `at` that faces `facing`, and takes in finished pieces.
    pub fn follow(&mut self, at: DVec2, facing: DVec2) {
        while let Some((key, piece)) = self.queue.collect(false) {
            self.receive(key, piece);
        }
        let kept = self.centre.filter(|centre| centre.distance(at) <= STRIDE_M);
        if std::mem::take(&mut self.is_stale) || kept.is_none() {
            let centre = *self.centre.insert(kept.unwrap_or(at));
            self.replan(centre, facing);
        }
    }

    /// Blocks until all that is due has come.
    pub fn wait(&mut self) {
        self.take_in_next_year(true);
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
            Piece::Stand(stand) => {
                if let Some(last) = self.stands.insert(stand.key, stand) {
                    self.spent.push(last);
                }
            }
        }
    }

    fn replan(&mut self, at: DVec2, facing: DVec2) {
        // Each wanted piece, with whether it is due and how soon it is needed.
        let (mut window, year, editions) = (Vec::new(), self.tended.year, std::mem::take(&mut self.editions));
        let key_of = |stand, year| Key::Stand(stand, editions.of(stand, year));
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
                key_of(StandKey { storey, x, z }, year)
            });
        }
        window.sort_by(|a, b| b.1.cmp(&a.1).then(a.2.total_cmp(&b.2)));
        let next = if let Coming::Ready(next) = &self.coming { Some(next.clone()) } else { None };
        let renewed = window.iter().filter(|_| next.is_some()).filter_map(|&(key, _, urgency)| match key {
            Key::Stand(stand, _) if key_of(stand, year + 1) != key => Some((key_of(stand, year + 1), false, urgency)),
            _ => None,
        });
        window.extend(renewed.collect::<Vec<_>>());

        self.wanted = window.iter().map(|entry| entry.0).collect();
        self.tiles.retain(|key, _| self.wanted.contains(&Key::Tile(*key)));
        self.spent.extend(
            self.stands.extract_if(.., |key, _| !self.wanted.contains(&key_of(*key, year))).map(|(_, stand)| stand),
        );
        self.early.retain(|key, _| self.wanted.contains(key));
        self.due = window.iter().filter(|entry| entry.1).count();
        self.late.clear();
        let mut missing = Vec::new();
        for (key, due, _) in window {
            let (resident, before, tended) = match key {
                Key::Tile(key) => (self.tiles.contains_key(&key), None, &self.tended),
                Key::Stand(stand, wanted) => {
                    let last = self.stands.get(&stand);
                    let resident = last.is_some_and(|last| last.edition == wanted);
                    (
                        resident,
                        last.filter(|_| !resident).map(|last| last.wild.clone()),
                        next.as_ref().filter(|_| wanted.year > year).unwrap_or(&self.tended),
                    )
                }
            };
            if due && let Some(piece) = self.early.remove(&key) {
                self.admit(piece);
            } else if !resident && !self.early.contains_key(&key) {
                self.late.extend(due.then_some(key));
                missing.push(Job { key, tended: tended.clone(), before });
            }
        }
        self.editions = editions;
        self.queue.replace(&self.wilds, missing);
        let spent = std::mem::take(&mut self.spent);
        rayon::spawn(move || drop(spent));
    }
}
