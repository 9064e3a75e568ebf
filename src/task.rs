//! Work that a screen hands to a worker, and looks in on each frame.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub struct Task<T>(Option<Receiver<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Whatever it was doing before is forgotten.
    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        rayon::spawn(move || drop(sender.send(work())));
        self.0 = Some(receiver);
    }

    /// For work that waits on a person or a disk, and must not hold up a worker.
    pub fn start_apart(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        std::thread::spawn(move || drop(sender.send(work())));
        self.0 = Some(receiver);
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        self.0
            .take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}
