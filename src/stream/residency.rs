//! Which pieces are resident, and which are on their way.
//!
//! A piece is *wanted* a little before it is *due*. It is made as soon as it is wanted, but becomes
//! resident only when it is due, so what is resident depends on the camera's path and not on how
//! fast the workers were.

use super::piece::{Key, MadeStand, Piece};
use super::sports::Sighting;
use super::version::Versions;
use super::window::Wanted;
use crate::scene::ground::{Tile, TileKey};
use crate::scene::plants::{Stand, StandKey};
use glam::DVec2;
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Default)]
pub(super) struct Residency {
    tiles: BTreeMap<TileKey, Tile>,
    stands: BTreeMap<StandKey, MadeStand>,
    /// Made, but not yet due.
    early: HashMap<Key, Piece>,
    /// Due, but not yet made.
    late: HashSet<Key>,
    wanted: HashSet<Key>,
    /// What has gone, for a worker to free.
    spent: Vec<Piece>,
}

impl Residency {
    pub fn tiles(&self) -> &BTreeMap<TileKey, Tile> {
        &self.tiles
    }

    pub fn stands(&self) -> impl Iterator<Item = &Stand> {
        self.stands.values().map(|made| &made.stand)
    }

    /// The wild sports of the stands that come within `reach_m` of a place.
    pub fn sightings(&self, at: DVec2, reach_m: f64) -> impl Iterator<Item = &Sighting> {
        let near = self
            .stands
            .values()
            .filter(move |made| made.stand.key.distance_from(at) < reach_m);
        near.flat_map(|made| &made.sports.sightings)
    }

    /// In any version.
    pub fn stand(&self, key: &StandKey) -> Option<&Stand> {
        self.stands.get(key).map(|made| &made.stand)
    }

    pub fn has_stand(&self, key: &StandKey) -> bool {
        self.stands.contains_key(key)
    }

    pub fn late(&self) -> &HashSet<Key> {
        &self.late
    }

    /// The stand's resident version, or else the version `early` if that has been made.
    pub fn last_version(&self, stand: &StandKey, early: &Key) -> Option<&MadeStand> {
        self.stands
            .get(stand)
            .or_else(|| match self.early.get(early)? {
                Piece::Stand(made) => Some(made),
                Piece::Tile(_) => None,
            })
    }

    pub fn receive(&mut self, key: Key, piece: Piece) {
        if self.late.remove(&key) {
            self.admit(piece);
        } else if self.wanted.contains(&key) {
            self.early.insert(key, piece);
        } else {
            self.spent.push(piece);
        }
    }

    /// Lets go of all that is outside a new window. A piece in an old version stays until the one
    /// that is wanted has come.
    pub fn keep_only(&mut self, window: &[Wanted], versions: &Versions, year: i32) {
        self.wanted = window.iter().map(|wanted| wanted.key).collect();
        self.late.clear();
        let is_unwanted = |key: &Key| !self.wanted.contains(key);
        self.tiles
            .retain(|key, _| !is_unwanted(&Key::Tile(*key, versions.of_tile(*key, year))));
        let stands = self.stands.extract_if(.., |key, _| {
            is_unwanted(&Key::Stand(*key, versions.of(*key, year)))
        });
        self.spent
            .extend(stands.map(|(_, made)| Piece::Stand(made)));
        let early = self.early.extract_if(|key, _| is_unwanted(key));
        self.spent.extend(early.map(|(_, piece)| piece));
    }

    /// Admits a piece of the new window if it is due, and returns whether it has yet to be made.
    pub fn require(&mut self, wanted: &Wanted) -> bool {
        if wanted.is_due
            && let Some(piece) = self.early.remove(&wanted.key)
        {
            self.admit(piece);
            return false;
        }
        let is_missing = !self.is_resident(&wanted.key) && !self.early.contains_key(&wanted.key);
        if is_missing && wanted.is_due {
            self.late.insert(wanted.key);
        }
        is_missing
    }

    /// Freeing takes longer than a frame can spare, so a worker does it.
    pub fn free_spent(&mut self) {
        let spent = std::mem::take(&mut self.spent);
        rayon::spawn(move || drop(spent));
    }

    fn is_resident(&self, key: &Key) -> bool {
        match key {
            Key::Tile(tile, year) => self.tiles.get(tile).is_some_and(|tile| tile.year == *year),
            Key::Stand(stand, version) => {
                let resident = self.stands.get(stand);
                resident.is_some_and(|made| made.version == *version)
            }
        }
    }

    fn admit(&mut self, piece: Piece) {
        match piece {
            Piece::Tile(tile) => drop(self.tiles.insert(tile.key, tile)),
            Piece::Stand(made) => {
                let last = self.stands.insert(made.stand.key, made);
                self.spent.extend(last.map(Piece::Stand));
            }
        }
    }
}
