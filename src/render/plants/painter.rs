//! Paints the textures of species before they are asked for. It needs no GPU, so it can begin
//! before one is open.

use crate::botany::Kind;
use crate::botany::paint::{self, Skin};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};

/// Making a land leaves about so many of four cores idle. They are threads of its own, since a
/// worker that took a job would hold up the land's short parallel steps.
const THREADS: usize = 2;

type Queue = Mutex<VecDeque<Arc<Kind>>>;

/// Dropping it stops the work.
pub struct Painter {
    queue: Arc<Queue>,
    sender: Sender<(u64, Skin)>,
    painted: Receiver<(u64, Skin)>,
}

impl Painter {
    /// Begins on them, in their order.
    pub fn new(kinds: Vec<Arc<Kind>>) -> Self {
        let queue = Arc::new(Mutex::new(VecDeque::from(kinds)));
        let (sender, painted) = channel();
        for _ in 0..THREADS {
            let (queue, sender) = (queue.clone(), sender.clone());
            std::thread::spawn(move || while paint_next(&queue, &sender) {});
        }
        Self {
            queue,
            sender,
            painted,
        }
    }

    /// Has the workers paint too, between their other jobs. That pays where all will be needed.
    #[must_use]
    pub fn with_workers(self) -> Self {
        for _ in 0..rayon::current_num_threads() {
            let (queue, sender) = (self.queue.clone(), self.sender.clone());
            // From a thread outside the pool, each waits its turn there.
            std::thread::spawn(move || while rayon::scope(|_| paint_next(&queue, &sender)) {});
        }
        self
    }

    pub(super) fn skip(&self, mut is_needless: impl FnMut(&Kind) -> bool) {
        locked(&self.queue).retain(|kind| !is_needless(kind));
    }

    /// The textures finished since the last call, each with the hash of its species' skin.
    pub(super) fn take_painted(&self) -> impl Iterator<Item = (u64, Skin)> {
        self.painted.try_iter()
    }
}

fn locked(queue: &Queue) -> MutexGuard<'_, VecDeque<Arc<Kind>>> {
    queue.lock().expect("nothing panics with the queue in hand")
}

fn next_in(queue: &Queue) -> Option<Arc<Kind>> {
    locked(queue).pop_front()
}

/// Returns whether there was one, and it is still wanted.
fn paint_next(queue: &Queue, sender: &Sender<(u64, Skin)>) -> bool {
    next_in(queue).is_some_and(|kind| sender.send((kind.skin_hash, paint::skin(&kind))).is_ok())
}
