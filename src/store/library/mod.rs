//! The species that a player has: the built-in ones, and the files in their species folder.
//!
//! This file looks species up. `reading` follows the folder, and `editing` changes it.

mod editing;
mod entry;
mod reading;

use crate::botany::Kind;
use crate::botany::picture::Allowance;
use crate::text_file::id_from;
use crate::words::nearest_ids;
use anyhow::{Result, bail};
pub(super) use entry::BUILT_IN;
pub use entry::Entry;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

#[derive(Clone)]
pub struct Library {
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Why some files were left out.
    pub problems: Vec<String>,
    /// Of each file in the folder, when that was last read.
    stamps: BTreeMap<PathBuf, FileStamp>,
}

/// Tells that a file has changed, without reading it.
#[derive(Clone, PartialEq)]
struct FileStamp {
    modified: Option<SystemTime>,
    bytes: u64,
}

impl Library {
    pub fn builtin() -> Self {
        Self {
            entries: BUILT_IN.clone(),
            problems: Vec::new(),
            stamps: BTreeMap::new(),
        }
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.search(id).ok().map(|index| &self.entries[index])
    }

    pub fn is_builtin(id: &str) -> bool {
        BUILT_IN.iter().any(|entry| entry.kind.id == id)
    }

    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        self.entries
            .iter()
            .map(|entry| entry.kind.clone())
            .collect()
    }

    /// The species with this id, or else in the file at this path.
    pub fn resolve(&self, plant: &Path) -> Result<Entry> {
        let id = plant.to_string_lossy();
        if let Some(entry) = self.get(&id) {
            return Ok(entry.clone());
        }
        if plant.exists() || plant.extension().is_some() {
            return Entry::load(plant, Allowance::FULL);
        }
        let ids = self.entries.iter().map(|entry| entry.kind.id.as_str());
        bail!(
            "there is no species or file called `{id}`; did you mean `{}`? \
             `wildseed plant list` shows all",
            nearest_ids(ids, &id_from(&id)).join("` or `")
        )
    }

    /// The index of an id, or else the one at which it would be inserted.
    fn search(&self, id: &str) -> Result<usize, usize> {
        self.entries
            .binary_search_by(|entry| entry.kind.id.as_str().cmp(id))
    }

    /// Replaces any entry of the same id.
    fn insert(&mut self, entry: Entry) {
        match self.search(&entry.kind.id) {
            Ok(index) => self.entries[index] = entry,
            Err(index) => self.entries.insert(index, entry),
        }
    }
}
