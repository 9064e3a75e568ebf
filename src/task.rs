//! Work that a screen hands to a worker, and polls in each frame.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub struct Task<T> {
    /// From the start of the work until its result is taken.
    receiver: Option<Receiver<T>>,
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self { receiver: None }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Whatever it was doing before is forgotten.
    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        rayon::spawn(move || drop(sender.send(work())));
        self.receiver = Some(receiver);
    }

    /// For work that waits on a person or a disk, and must not hold up a worker.
    pub fn start_on_thread(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        std::thread::spawn(move || drop(sender.send(work())));
        self.receiver = Some(receiver);
    }

    pub fn is_running(&self) -> bool {
        self.receiver.is_some()
    }

    /// The same as [`Self::take`], once the work is done.
    pub fn wait(&mut self) -> Option<T> {
        self.receiver.take()?.recv().ok()
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        let result = self.receiver.as_ref()?.try_recv();
        if !matches!(result, Err(TryRecvError::Empty)) {
            self.receiver = None;
        }
        result.ok()
    }
}
