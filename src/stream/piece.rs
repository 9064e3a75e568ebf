//! The two kinds of thing that are streamed, and the job that makes one.

use super::shape::Shapes;
use super::sports::Sports;
use super::stand::{Carried, make_stand};
use super::tile::{renew_tile, sample_tile};
use super::version::Version;
use crate::ecology::{Tended, Wilds};
use crate::scene::ground::{Tile, TileKey};
use crate::scene::plants::{Stand, StandKey};
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Key {
    /// With the year of its cover.
    Tile(TileKey, i32),
    Stand(StandKey, Version),
}

pub(super) enum Piece {
    Tile(Tile),
    Stand(MadeStand),
}

pub(super) struct MadeStand {
    pub stand: Stand,
    pub version: Version,
    pub sports: Sports,
    /// Until the job for its next version takes it.
    pub carried: Arc<Mutex<Carried>>,
}

pub(super) struct Job {
    pub key: Key,
    pub wilds: Arc<Wilds>,
    pub shapes: Arc<Shapes>,
    pub tended: Arc<Tended>,
    /// For a stand, what its last version has left.
    pub before: Option<Arc<Mutex<Carried>>>,
    /// That version itself, if it is for the same year and lens.
    pub last_stand: Option<Stand>,
    /// Whether years pass so fast that its next version will soon be wanted.
    pub is_time_racing: bool,
    /// For a tile, its last version.
    pub last_tile: Option<Tile>,
}

impl Job {
    pub fn run(self) -> Piece {
        match self.key {
            Key::Tile(key, year) => Piece::Tile(match self.last_tile {
                Some(last) => renew_tile(&self.wilds, &self.tended, last, year),
                None => sample_tile(&self.wilds, &self.tended, key, year),
            }),
            Key::Stand(key, version) => {
                let take = |before: Arc<Mutex<_>>| Some(std::mem::take(&mut *before.lock().ok()?));
                let mut before: Carried = self.before.and_then(take).unwrap_or_default();
                before.stand = self.last_stand;
                let (stand, mut carried, sports) = make_stand(
                    &self.wilds,
                    &self.shapes,
                    &self.tended,
                    key,
                    before,
                    version.lens,
                );
                if !self.is_time_racing {
                    carried.put_to_sleep();
                }
                Piece::Stand(MadeStand {
                    stand,
                    version,
                    sports,
                    carried: Arc::new(Mutex::new(carried)),
                })
            }
        }
    }
}
