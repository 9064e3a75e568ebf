//! Saving, copying, importing and deleting species. No version of a player's file is ever lost.

use super::Library;
use super::entry::{BUILT_IN, Entry};
use crate::botany::file;
use crate::botany::picture::Allowance;
use crate::botany::species::Species;
use crate::botany::species_pictures;
use crate::exchange::Imported;
use crate::output;
use crate::store::DataDir;
use crate::store::paths::{first_free, numbered_stem};
use crate::text_file::{self, id_from};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// The name of a copy is cut to this length before its suffix is added.
const MAX_COPIED_NAME_CHARS: usize = 200;

impl Library {
    /// Saves `species`, an edit of `source`. The player's own file is rewritten with its comments
    /// kept, and the version that was there goes to the folder `replaced`. Any other edit becomes a
    /// new file, named after the plant.
    pub fn save(&mut self, data: &DataDir, source: &Entry, species: &Species) -> Result<Entry> {
        ensure!(
            !species.about.name.trim().is_empty(),
            "give the plant a name before you save it"
        );
        let path = source
            .path
            .clone()
            .unwrap_or_else(|| self.unused_path(data, &species.about.name));
        self.allowance_beside(Some(&path)).spend_on(species)?;
        let placed =
            species_pictures::place_beside(species, path.parent().unwrap_or(Path::new("")))?;
        let replaced = path.exists().then(|| text_file::read(&path)).transpose()?;
        let text = file::rewritten(replaced.as_deref().unwrap_or(&source.text), &placed)
            .with_context(|| format!("cannot update {}", path.display()))?;
        // What could not be read back is never written.
        file::parse(&text, "not saved", path.parent())?;
        if let Some(replaced) = replaced.filter(|replaced| *replaced != text) {
            output::write(
                &next_version(&data.species().join("replaced"), &source.kind.id),
                replaced,
            )?;
        }
        output::write(&path, &text)?;
        tracing::info!("saved {}", path.display());
        self.reread(&path)
    }

    /// Reads one file again, without waiting for the next look at the folder.
    pub fn reread(&mut self, path: &Path) -> Result<Entry> {
        let entry = Entry::load(path, self.allowance_beside(Some(path)))?;
        self.insert(entry.clone());
        Ok(entry)
    }

    /// Fails if their pictures would push another species out of the library.
    pub fn check_room_for(&self, plants: &[Imported]) -> Result<()> {
        let mut allowance = self.allowance_beside(None);
        plants.iter().try_for_each(|plant| {
            allowance
                .spend_on(&plant.species)
                .with_context(|| format!("{} was not imported", plant.species.about.name))
        })
    }

    /// Adds plants that have been read from a file, and says what was done.
    pub fn import(&mut self, data: &DataDir, plants: Vec<Imported>) -> Result<String> {
        self.check_room_for(&plants)?;
        let mut accounts = Vec::new();
        for plant in plants {
            let written = plant.write(&data.species(), |id| self.get(id).is_some())?;
            self.insert(Entry::load(&written, Allowance::FULL)?);
            accounts.push(plant.report(written.file_name().unwrap_or_default().as_ref()));
        }
        Ok(accounts.join("\n"))
    }

    /// A copy under a new name, with the comments of the first.
    pub fn duplicate(&mut self, data: &DataDir, entry: &Entry) -> Result<Entry> {
        let mut copy = Species::clone(&entry.kind);
        copy.about.name = format!("{:.MAX_COPIED_NAME_CHARS$} (copy)", copy.about.name);
        let source = Entry {
            path: None,
            ..entry.clone()
        };
        self.save(data, &source, &copy)
    }

    /// Moves a species' file into the folder `deleted`. A built-in that it stood in for comes back.
    pub fn delete(&mut self, data: &DataDir, entry: &Entry) -> Result<()> {
        let path = entry
            .path
            .as_ref()
            .context("a built-in species cannot be deleted")?;
        let bin = data.species().join("deleted");
        std::fs::create_dir_all(&bin)
            .and_then(|()| std::fs::rename(path, next_version(&bin, &entry.kind.id)))
            .with_context(|| format!("cannot move {}", path.display()))?;
        self.entries.retain(|other| other.kind.id != entry.kind.id);
        if let Some(builtin) = BUILT_IN
            .iter()
            .find(|builtin| builtin.kind.id == entry.kind.id)
        {
            self.insert(builtin.clone());
        }
        Ok(())
    }

    /// What is left for pictures, apart from those of the species in one file.
    fn allowance_beside(&self, path: Option<&Path>) -> Allowance {
        let others = self
            .entries
            .iter()
            .filter(|entry| path.is_none() || entry.path.as_deref() != path);
        Allowance::after(others.map(|entry| &**entry.kind))
    }

    /// A file for a new species, whose id no other has.
    fn unused_path(&self, data: &DataDir, name: &str) -> PathBuf {
        let stem = id_from(name);
        let path_of = |id: &str| data.species().join(format!("{id}.toml"));
        let id = first_free(
            |number| numbered_stem(&stem, number),
            |id| self.get(id).is_none() && is_free(&path_of(id)),
        );
        path_of(&id)
    }
}

/// Even a broken link takes up a name.
fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// A free name for a version of a species that is put away in `folder`.
fn next_version(folder: &Path, id: &str) -> PathBuf {
    first_free(
        |number| folder.join(format!("{id}.{number}.toml")),
        |path| is_free(path),
    )
}
