//! The jobs that are waiting for a worker. The whole list is replaced when the camera moves, which
//! both reorders it and cancels what is no longer wanted.
//!
//! A thread of the queue's own hands the pool a few jobs at a time. So a frame wakes one thread at
//! most, and other work, such as a plant's model, never waits behind the whole list.

use super::piece::{Job, Key, Piece};
use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

/// Jobs in the pool, for each of its threads.
const JOBS_PER_THREAD: usize = 2;

#[derive(Default)]
struct Jobs {
    /// The most urgent is last.
    waiting: Vec<Job>,
    /// Begun, and not yet collected.
    taken: HashSet<Key>,
    in_the_pool: usize,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    jobs: Mutex<Jobs>,
    changed: Condvar,
}

pub(super) struct Queue {
    shared: Arc<Shared>,
    receiver: Receiver<(Key, Piece)>,
}

const UNPOISONED: &str = "nothing panics while it holds the job list";

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().expect(UNPOISONED)
    }

    fn change(&self, change: impl FnOnce(&mut Jobs)) {
        change(&mut self.lock());
        self.changed.notify_one();
    }

    /// Waits until there is a job and room for it, or the queue is closed.
    fn next(&self) -> Option<Job> {
        let most = JOBS_PER_THREAD * rayon::current_num_threads();
        let must_wait = |jobs: &mut Jobs| {
            !jobs.is_closed && (jobs.waiting.is_empty() || jobs.in_the_pool >= most)
        };
        let mut jobs = self
            .changed
            .wait_while(self.lock(), must_wait)
            .expect(UNPOISONED);
        let job = jobs.waiting.pop()?;
        jobs.taken.insert(job.key);
        jobs.in_the_pool += 1;
        Some(job)
    }

    fn feed(self: Arc<Self>, sender: &Sender<(Key, Piece)>) {
        while let Some(job) = self.next() {
            let shared = self.clone();
            let sender = sender.clone();
            rayon::spawn(move || {
                // The world may have been closed meanwhile.
                let _ = sender.send((job.key, job.run()));
                shared.change(|jobs| jobs.in_the_pool -= 1);
            });
        }
    }
}

impl Queue {
    pub fn new() -> Self {
        let shared = Arc::<Shared>::default();
        let (sender, receiver) = channel();
        let feeder = shared.clone();
        std::thread::spawn(move || feeder.feed(&sender));
        Self { shared, receiver }
    }

    /// Replaces the waiting jobs with `wanted`, the most urgent first.
    pub fn replace(&self, wanted: Vec<Job>) {
        self.shared.change(|jobs| {
            jobs.waiting = wanted
                .into_iter()
                .rev()
                .filter(|job| !jobs.taken.contains(&job.key))
                .collect()
        });
    }

    /// A finished piece. With `wait`, a job must be waiting or running.
    pub fn collect(&self, wait: bool) -> Option<(Key, Piece)> {
        let done = if wait {
            self.receiver.recv().ok()
        } else {
            self.receiver.try_recv().ok()
        }?;
        self.shared.lock().taken.remove(&done.0);
        Some(done)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.shared.change(|jobs| {
            jobs.waiting.clear();
            jobs.is_closed = true;
        });
    }
}
