//! Keeps the library of species in step with its folder, and imports plants into it.

use super::Services;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::task::Task;
use anyhow::Result;
use std::path::PathBuf;

/// The species folder is checked for changes this often.
const RELOAD_INTERVAL_S: f64 = 0.6;

impl Services {
    /// Takes in changes to the species folder, a moment after they are made.
    pub fn watch_library(&mut self, dt: f64) {
        if let Some(library) = self.reloading.take().flatten() {
            self.library = library;
        }
        self.reload_in_s -= dt;
        if self.reload_in_s <= 0.0 && !self.reloading.is_running() {
            let library = self.library.clone();
            let data = self.data.clone();
            self.reloading.start(move || library.reloaded(&data));
            self.reload_in_s = RELOAD_INTERVAL_S;
        }
    }

    /// Changes the library and its folder, and reports a failure.
    pub fn change_library<T>(
        &mut self,
        change: impl FnOnce(&mut Library, &DataDir) -> Result<T>,
    ) -> Option<T> {
        // A reload that began before this would undo it.
        self.reloading = Task::default();
        change(&mut self.library, &self.data)
            .inspect_err(|error| self.report(error))
            .ok()
    }

    /// Starts to read the plants in a file.
    pub fn import(&mut self, path: PathBuf) {
        let mut task = Task::default();
        task.start(move || crate::exchange::read(&path));
        self.imports.push_back(task);
    }

    /// Adds the plants that have been read to the library.
    pub fn finish_imports(&mut self) {
        if let Some(plants) = self.imports.front_mut().and_then(Task::take)
            && let Some(summary) =
                self.change_library(|library, data| library.import(data, plants?))
        {
            self.tell(summary);
        }
        self.imports.retain(Task::is_running);
    }
}
