//! The jobs that are waiting for a worker. The whole list is replaced when the camera moves, which
//! both reorders it and cancels what is no longer wanted.

use super::edition::Edition;
use super::stand::{Stand, StandKey};
use super::tile::{Tile, TileKey};
use crate::ecology::{Patch, Tended, Wilds};
use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Tile(TileKey),
    Stand(StandKey, Edition),
}

pub struct Job {
    pub key: Key,
    pub tended: Arc<Tended>,
    /// For a stand, the wild patches of the year before.
    pub before: Option<Arc<Vec<Option<Patch>>>>,
}

pub enum Piece {
    Tile(Tile),
    Stand(Stand),
}

#[derive(Default)]
struct Jobs {
    /// The most urgent is last.
    waiting: Vec<Job>,
    /// Begun, and not yet collected.
    taken: HashSet<Key>,
    /// Tasks in the thread pool that have yet to take a job.
    tickets: usize,
}

pub struct Queue {
    jobs: Arc<Mutex<Jobs>>,
    sender: Sender<(Key, Piece)>,
    receiver: Receiver<(Key, Piece)>,
}

fn lock(jobs: &Mutex<Jobs>) -> MutexGuard<'_, Jobs> {
    jobs.lock().expect("nothing panics while it holds the job list")
}

impl Queue {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self { jobs: Arc::default(), sender, receiver }
    }

    /// Replaces the waiting jobs with `wanted`, the most urgent first.
    pub fn replace(&self, wilds: &Arc<Wilds>, wanted: Vec<Job>) {
        let mut jobs = lock(&self.jobs);
        jobs.waiting = wanted.into_iter().rev().filter(|job| !jobs.taken.contains(&job.key)).collect();
        let missing = jobs.waiting.len().saturating_sub(jobs.tickets);
        jobs.tickets += missing;
        drop(jobs);
        for _ in 0..missing {
            let (jobs, wilds, sender) = (self.jobs.clone(), wilds.clone(), self.sender.clone());
            rayon::spawn(move || {
                let Job { key, tended, before } = {
                    let mut jobs = lock(&jobs);
                    jobs.tickets -= 1;
                    let Some(job) = jobs.waiting.pop() else { return };
                    jobs.taken.insert(job.key);
                    job
                };
                let piece = match key {
                    Key::Tile(key) => Piece::Tile(Tile::new(&wilds, key, tended.year)),
                    Key::Stand(key, edition) => {
                        let stand = Stand::new(&wilds, &tended, key, &before.unwrap_or_default(), edition.lens);
                        Piece::Stand(Stand { edition, ..stand })
                    }
                };
                // The world may have been closed meanwhile.
                let _ = sender.send((key, piece));
            });
        }
    }

    /// A finished piece. With `wait`, a job must be waiting or running.
    pub fn collect(&self, wait: bool) -> Option<(Key, Piece)> {
        let done = if wait { self.receiver.recv().ok() } else { self.receiver.try_recv().ok() }?;
        lock(&self.jobs).taken.remove(&done.0);
        Some(done)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        lock(&self.jobs).waiting.clear();
    }
}
