//! The animals that a player has: the built-in ones, and the files in their animals folder.

use super::DataDir;
use super::paths::is_visible_with_extension;
use crate::fauna::{AnimalKind, file};
use crate::words::nearest_ids;
use anyhow::{Result, bail};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most animal files that are read from the folder.
const MAX_OWN_ANIMALS: usize = 200;

#[derive(Clone)]
pub struct Bestiary {
    /// In order of id.
    pub kinds: Vec<Arc<AnimalKind>>,
    /// Why some files were left out.
    pub problems: Vec<String>,
}

impl Bestiary {
    /// A file with the id of a built-in animal stands in for it. A bad file hides no other.
    pub fn open(data: &DataDir) -> Self {
        let mut bestiary = Self {
            kinds: file::BUILT_IN.clone(),
            problems: Vec::new(),
        };
        for path in bestiary.files_in(&data.animals()) {
            match file::load(&path).map(AnimalKind::new) {
                Ok(kind) => match bestiary
                    .kinds
                    .binary_search_by(|known| known.id.cmp(&kind.id))
                {
                    Ok(index) => bestiary.kinds[index] = kind,
                    Err(index) => bestiary.kinds.insert(index, kind),
                },
                Err(error) => bestiary.problems.push(format!("{error:#}")),
            }
        }
        for problem in &bestiary.problems {
            tracing::warn!("{problem}");
        }
        bestiary
    }

    /// In order, and no more than the limit.
    fn files_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match std::fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                self.problems
                    .push(format!("cannot read {}: {error}", folder.display()));
                Vec::new()
            }
        };
        paths.retain(|path| is_visible_with_extension(path, "toml"));
        paths.sort();
        if paths.len() > MAX_OWN_ANIMALS {
            self.problems.push(format!(
                "{}: only the first {MAX_OWN_ANIMALS} animals are read",
                folder.display()
            ));
            paths.truncate(MAX_OWN_ANIMALS);
        }
        paths
    }

    /// The animal with this id, or else in the file at this path.
    pub fn resolve(&self, animal: &Path) -> Result<Arc<AnimalKind>> {
        let id = animal.to_string_lossy();
        if let Some(kind) = self.kinds.iter().find(|kind| kind.id == id) {
            return Ok(kind.clone());
        }
        if animal.exists() || animal.extension().is_some() {
            return file::load(animal).map(AnimalKind::new);
        }
        let ids = self.kinds.iter().map(|kind| kind.id.as_str());
        bail!(
            "there is no animal or file called `{id}`; did you mean `{}`? `wildseed animal list` shows all",
            nearest_ids(ids, &id.to_lowercase().replace(' ', "-")).join("` or `")
        )
    }
}
