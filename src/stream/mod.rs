//! The window of live ground and plants around the camera.
//!
//! A piece is *wanted* a little before it is *due*. It is made as soon as it is wanted, but becomes
//! resident only when it is due, so what is resident depends on the camera's path and not on how
//! fast the workers were. Next year's plants are wanted in the same way, and are due when the year turns.

pub mod air_life;
mod edition;
pub mod lens;
mod packer;
mod queue;
pub mod shape;
pub mod stand;
pub mod tile;
mod window;

use crate::botany::species::Species;
use crate::ecology::{Storey, Tended, Wilds};
use edition::Editions;
use glam::DVec2;
use lens::Lens;
use queue::{Job, Key, Piece, Queue};
use shape::Shape;
use stand::{Stand, StandKey};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use tile::{Tile, TileKey};
pub use window::Reach;
use window::{NEAR_M, STRIDE_M, is_near};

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
    /// What has gone, for a worker to free.
    spent: Vec<Piece>,
    /// How many pieces are due, and how many of those are near.
    due: [usize; 2],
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
            due: [0; 2],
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
    pub fn take_in(&mut self, species: &Species) -> anyhow::Result<usize> {
        let index = Arc::make_mut(&mut self.wilds).take_in(species)?;
        self.shapes = shape::shapes(&self.wilds.species);
        Ok(index)
    }

    /// Starts on next year, on a worker.
    pub fn expect_new_year(&mut self) {
        if matches!(self.coming, Coming::Unwanted) {
            let ((sender, receiver), wilds, tended) =
                (channel(), self.wilds.clone(), self.tended.clone());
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
            && let Some(next) = if wait {
                receiver.recv().ok()
            } else {
                receiver.try_recv().ok()
            }
        {
            (self.coming, self.is_stale) = (Coming::Ready(Arc::new(next)), true);
        }
    }

    /// Moves on to next year, if that is ready.
    pub fn turn_year(&mut self) -> bool {
        let Coming::Ready(next) = &self.coming else {
            return false;
        };
        let last = std::mem::replace(&mut self.tended, next.clone());
        // Freeing it takes longer than a frame can spare.
        rayon::spawn(move || drop(last));
        (self.coming, self.is_stale) = (Coming::Unwanted, true);
        true
    }

    /// Moves the window to a camera at `at` that faces `facing`, and takes in finished pieces.
    pub fn follow(&mut self, at: DVec2, facing: DVec2) {
        // With a new reach, what has come is judged by the new window.
        while let Some((key, piece)) = self.centre.and_then(|_| self.queue.collect(false)) {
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
        1.0 - self.late.len() as f32 / self.due[0].max(1) as f32
    }

    /// The same for what must be there before play begins.
    pub fn near_progress(&self) -> f32 {
        let late = self
            .late
            .iter()
            .filter(|key| self.centre.is_some_and(|at| is_near(key, at)))
            .count();
        1.0 - late as f32 / self.due[1].max(1) as f32
    }

    /// How far out there are single trees all round. Beyond that, the ground's own canopy must stand in.
    pub fn trees_m(&self) -> f32 {
        let gap = |key: &Key| match (key, self.centre) {
            (Key::Stand(stand, _), Some(at))
                if stand.storey == Storey::Canopy && !self.stands.contains_key(stand) =>
            {
                Some(distance_to(at, stand.corner(), stand.size_m()).max(NEAR_M[0]) as f32)
            }
            _ => None,
        };
        self.late
            .iter()
            .filter_map(gap)
            .fold(self.reach.plants_m[0], f32::min)
    }

    pub fn plant_count(&self) -> usize {
        self.stands
            .values()
            .map(|stand| stand.instances.len())
            .sum()
    }

    fn receive(&mut self, key: Key, piece: Piece) {
        if self.late.remove(&key) {
            self.admit(piece);
        } else if self.wanted.contains(&key) {
            self.early.insert(key, piece);
        } else {
            self.spent.push(piece);
        }
    }

    fn admit(&mut self, piece: Piece) {
        match piece {
            Piece::Tile(tile) => drop(self.tiles.insert(tile.key, tile)),
            Piece::Stand(stand) => {
                if let Some(last) = self.stands.insert(stand.key, stand) {
                    self.spent.push(Piece::Stand(last));
                }
            }
        }
    }

    fn replan(&mut self, at: DVec2, facing: DVec2) {
        let (year, editions) = (self.tended.year, std::mem::take(&mut self.editions));
        let key_of = |stand, year| Key::Stand(stand, editions.of(stand, year));
        let mut window = self.reach.window(at, facing, |stand| key_of(stand, year));
        let next = if let Coming::Ready(next) = &self.coming {
            Some(next.clone())
        } else {
            None
        };
        let renewed = window
            .iter()
            .filter(|_| next.is_some())
            .filter_map(|&(key, _, urgency)| match key {
                Key::Stand(stand, _) if key_of(stand, year + 1) != key => {
                    Some((key_of(stand, year + 1), false, urgency))
                }
                _ => None,
            });
        window.extend(renewed.collect::<Vec<_>>());

        self.wanted = window.iter().map(|entry| entry.0).collect();
        self.tiles
            .retain(|key, _| self.wanted.contains(&Key::Tile(*key)));
        self.spent.extend(
            self.stands
                .extract_if(.., |key, _| !self.wanted.contains(&key_of(*key, year)))
                .map(|(_, stand)| Piece::Stand(stand)),
        );
        self.spent.extend(
            self.early
                .extract_if(|key, _| !self.wanted.contains(key))
                .map(|(_, piece)| piece),
        );
        self.due = [false, true].map(|near| {
            window
                .iter()
                .filter(|entry| entry.1 && (!near || is_near(&entry.0, at)))
                .count()
        });

        self.late.clear();
        let mut missing = Vec::new();
        for (key, due, _) in window {
            let (resident, before, tended) = match key {
                Key::Tile(key) => (self.tiles.contains_key(&key), None, &self.tended),
                Key::Stand(stand, wanted) => {
                    let last = self.stands.get(&stand);
                    let resident = last.is_some_and(|last| last.edition == wanted);
                    let last = last.or_else(|| match self.early.get(&key_of(stand, year))? {
                        Piece::Stand(early) => Some(early),
                        Piece::Tile(_) => None,
                    });
                    (
                        resident,
                        last.filter(|_| !resident).map(|last| last.carried.clone()),
                        next.as_ref()
                            .filter(|_| wanted.year > year)
                            .unwrap_or(&self.tended),
                    )
                }
            };
            if due && let Some(piece) = self.early.remove(&key) {
                self.admit(piece);
            } else if !resident && !self.early.contains_key(&key) {
                self.late.extend(due.then_some(key));
                missing.push(Job {
                    key,
                    wilds: self.wilds.clone(),
                    tended: tended.clone(),
                    before,
                });
            }
        }

        self.editions = editions;
        self.queue.replace(missing);

        let spent = std::mem::take(&mut self.spent);
        rayon::spawn(move || drop(spent));
    }
}
