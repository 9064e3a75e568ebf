//! The jobs that are waiting for a worker. The whole list is replaced when the camera moves, which
//! both reorders it and cancels what is no longer wanted.

use super::stand::{Stand, StandKey};
use super::tile::{Tile, TileKey};
use crate::ecology::Wilds;
use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Tile(TileKey),
    Stand(StandKey),
}

pub enum Piece {
    Tile(Tile),
    Stand(Stand),
}

#[derive(Default)]
struct Jobs {
    /// The most urgent is last.
    waiting: Vec<Key>,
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

    /// Replaces the waiting jobs with `keys`, the most urgent first.
    pub fn replace(&self, wilds: &Arc<Wilds>, keys: impl DoubleEndedIterator<Item = Key>) {
        let mut jobs = lock(&self.jobs);
        jobs.waiting = keys.rev().filter(|key| !jobs.taken.contains(key)).collect();
        let missing = jobs.waiting.len().saturating_sub(jobs.tickets);
        jobs.tickets += missing;
        drop(jobs);
        for _ in 0..missing {
            let (jobs, wilds, sender) = (self.jobs.clone(), wilds.clone(), self.sender.clone());
            rayon::spawn(move || {
                let key = {
                    let mut jobs = lock(&jobs);
                    jobs.tickets -= 1;
                    let Some(key) = jobs.waiting.pop() else { return };
                    jobs.taken.insert(key);
                    key
                };
                let piece = match key {
                    Key::Tile(key) => Piece::Tile(Tile::new(&wilds, key)),
                    Key::Stand(key) => Piece::Stand(Stand::new(&wilds, key)),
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
