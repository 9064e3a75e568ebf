//! Reading the species folder, and reading again what has changed in it.

use super::entry::Entry;
use super::{FileStamp, Library};
use crate::botany::picture::Allowance;
use crate::store::DataDir;
use crate::store::paths::is_visible_with_extension;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// The most species files that are read from the folder.
const MAX_OWN_SPECIES: usize = 2000;

impl Library {
    /// A file with the id of a built-in species stands in for it. A bad file hides no other.
    pub fn open(data: &DataDir) -> Self {
        let builtin = Self::builtin();
        builtin.reloaded(data).unwrap_or(builtin)
    }

    /// The library as the folder is now, unless nothing has changed. A file that has become broken
    /// keeps its last good version.
    pub fn reloaded(&self, data: &DataDir) -> Option<Self> {
        let folder = data.species();
        let mut library = Self::builtin();
        match read_stamps(&folder) {
            Ok(stamps) => library.stamps = stamps,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => library
                .problems
                .push(format!("cannot read {}: {error}", folder.display())),
        }
        if library.stamps == self.stamps && library.problems_since(self).next().is_none() {
            return None;
        }
        library.read_files(&folder, self);
        for problem in library.problems_since(self) {
            tracing::warn!("{problem}");
        }
        Some(library)
    }

    fn problems_since(&self, before: &Self) -> impl Iterator<Item = &String> {
        self.problems
            .iter()
            .filter(move |problem| !before.problems.contains(problem))
    }

    /// Adds the species files among the stamps. What has not changed is taken from `before`.
    fn read_files(&mut self, folder: &Path, before: &Self) {
        let paths = self.species_files(folder);
        let known: BTreeMap<&PathBuf, &Entry> = before
            .entries
            .iter()
            .filter_map(|entry| Some((entry.path.as_ref()?, entry)))
            .collect();

        // All that needs no new picture is done first, in parallel.
        let is_unchanged = |path: &Path| before.stamps.get(path) == self.stamps.get(path);
        let is_current = |path: &Path, entry: &Entry| {
            let pictures = [&entry.kind.leaf.image, &entry.kind.bark.image];
            before.problems.is_empty()
                && is_unchanged(path)
                && pictures.iter().all(|name| is_unchanged(&folder.join(name)))
        };
        let first_pass: Vec<Option<Entry>> = paths
            .par_iter()
            .map(|path| match known.get(path) {
                Some(&entry) if is_current(path, entry) => Some(entry.clone()),
                _ => Entry::load(path, Allowance::NONE).ok(),
            })
            .collect();

        // Pictures are read in the order of the files, so that the same ones are always left out
        // past their limit.
        let mut allowance = Allowance::FULL;
        for (path, entry) in paths.iter().zip(first_pass) {
            let fitting = entry.filter(|entry| allowance.clone().spend_on(&entry.kind).is_ok());
            let entry = match fitting.map_or_else(|| Entry::load(path, allowance), Ok) {
                Ok(entry) => Some(entry),
                Err(error) => {
                    self.problems.push(format!("{error:#}"));
                    known.get(path).map(|&last_good| last_good.clone())
                }
            };
            if let Some(entry) = entry
                && allowance.spend_on(&entry.kind).is_ok()
            {
                self.insert(entry);
            }
        }
    }

    /// In order, and no more than the limit; passing that is noted as a problem.
    fn species_files(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self
            .stamps
            .keys()
            .filter(|path| is_visible_with_extension(path, "toml"))
            .cloned()
            .collect();
        if paths.len() > MAX_OWN_SPECIES {
            self.problems.push(format!(
                "{}: only the first {MAX_OWN_SPECIES} species are read",
                folder.display()
            ));
            paths.truncate(MAX_OWN_SPECIES);
        }
        paths
    }
}

fn read_stamps(folder: &Path) -> io::Result<BTreeMap<PathBuf, FileStamp>> {
    let with_stamp = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        let stamp = FileStamp {
            modified: metadata.modified().ok(),
            bytes: metadata.len(),
        };
        Some((path, stamp))
    };
    let files = std::fs::read_dir(folder)?.flatten();
    Ok(files.filter_map(|file| with_stamp(file.path())).collect())
}
