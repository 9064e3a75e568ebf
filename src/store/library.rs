//! The species that a player has: the built-in ones, and the files in their species folder.

use super::DataDir;
use crate::botany::picture::{self, Allowance};
use crate::botany::species::Species;
use crate::botany::{Kind, builtin, file};
use crate::exchange::Imported;
use crate::output;
use crate::text_file::{self, id_from};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// The most species files that are read from the folder.
pub const MAX_OWN_SPECIES: usize = 2000;

#[derive(Clone)]
pub struct Entry {
    pub kind: Arc<Kind>,
    /// The text of its file.
    pub text: Arc<str>,
    /// Built-in species have none.
    pub path: Option<PathBuf>,
}

impl Entry {
    /// A species that has no file yet.
    pub fn blank() -> Self {
        let mut species = Species::default();
        (species.id, species.about.name) = ("new-plant".to_owned(), "New plant".to_owned());
        Self {
            kind: Kind::new(species),
            text: "".into(),
            path: None,
        }
    }

    fn load(path: &Path, allowance: Allowance) -> Result<Self> {
        let (species, text) = file::load_within(path, allowance)?;
        Ok(Self {
            kind: Kind::new(species),
            text: text.into(),
            path: Some(path.to_owned()),
        })
    }
}

static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    builtin::all()
        .into_iter()
        .map(|(species, text)| Entry {
            kind: Kind::new(species),
            text: text.into(),
            path: None,
        })
        .collect()
});

#[derive(Clone)]
pub struct Library {
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Why some files were left out.
    pub problems: Vec<String>,
    /// When each file in the folder was changed, and its size.
    stamps: BTreeMap<PathBuf, (Option<std::time::SystemTime>, u64)>,
}

fn is_species_file(path: &Path) -> bool {
    // Some systems put a hidden companion beside each file.
    let hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// A free name for a version of a species that is put away in `folder`.
fn next_version(folder: &Path, id: &str) -> PathBuf {
    let mut paths = (1..).map(|number| folder.join(format!("{id}.{number}.toml")));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .expect("the numbers do not run out")
}

impl Library {
    pub fn builtin() -> Self {
        Self {
            entries: BUILT_IN.clone(),
            problems: Vec::new(),
            stamps: BTreeMap::new(),
        }
    }

    /// A file with the id of a built-in species stands in for it. A bad file hides no other.
    pub fn open(data: &DataDir) -> Self {
        let builtin = Self::builtin();
        builtin.reloaded(data).unwrap_or(builtin)
    }

    /// The library as the folder is now, unless nothing has changed. A file that has become broken
    /// keeps its last good version.
    pub fn reloaded(&self, data: &DataDir) -> Option<Self> {
        let (mut library, folder) = (Self::builtin(), data.species());
        match std::fs::read_dir(&folder) {
            Ok(files) => {
                let stamp = |path: PathBuf| {
                    path.metadata()
                        .ok()
                        .map(|file| (path, (file.modified().ok(), file.len())))
                };
                library.stamps = files
                    .flatten()
                    .filter_map(|file| stamp(file.path()))
                    .collect();
            }
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
            Err(error) => library
                .problems
                .push(format!("cannot read {}: {error}", folder.display())),
        }
        if library.stamps == self.stamps
            && library
                .problems
                .iter()
                .all(|problem| self.problems.contains(problem))
        {
            return None;
        }
        let paths: Vec<_> = library
            .stamps
            .keys()
            .filter(|path| is_species_file(path))
            .collect();
        if paths.len() > MAX_OWN_SPECIES {
            library.problems.push(format!(
                "{}: only the first {MAX_OWN_SPECIES} species are read",
                folder.display()
            ));
        }
        let known: BTreeMap<_, _> = self
            .entries
            .iter()
            .filter_map(|entry| Some((entry.path.as_ref()?, entry)))
            .collect();
        let is_unchanged = |path: &Path| self.stamps.get(path) == library.stamps.get(path);
        let without_new_pictures = |&path: &&PathBuf| {
            let is_current = |entry: &&&Entry| {
                let pictures = [&entry.kind.leaf.image, &entry.kind.bark.image];
                is_unchanged(path) && pictures.iter().all(|name| is_unchanged(&folder.join(name)))
            };
            let unchanged = known
                .get(path)
                .filter(|_| self.problems.is_empty())
                .filter(is_current);
            unchanged
                .map(|&entry| entry.clone())
                .or_else(|| Entry::load(path, Allowance::NONE).ok())
        };
        let quickly_read: Vec<_> = paths
            .par_iter()
            .take(MAX_OWN_SPECIES)
            .map(without_new_pictures)
            .collect();
        // Pictures are read in the order of the files, so that the same ones are always left out past their limit.
        let mut allowance = Allowance::FULL;
        let mut entries = Vec::new();
        for (path, entry) in paths.into_iter().zip(quickly_read) {
            let fitting = entry.filter(|entry| allowance.clone().spend_on(&entry.kind).is_ok());
            let entry = fitting.map_or_else(|| Entry::load(path, allowance), Ok);
            let entry = entry.inspect_err(|error| library.problems.push(format!("{error:#}")));
            let entry = entry
                .ok()
                .or_else(|| known.get(path).map(|&last| last.clone()));
            entries.extend(entry.filter(|entry| allowance.spend_on(&entry.kind).is_ok()));
        }
        entries.into_iter().for_each(|entry| library.insert(entry));
        library
            .problems
            .iter()
            .filter(|problem| !self.problems.contains(problem))
            .for_each(|problem| tracing::warn!("{problem}"));
        Some(library)
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.place(id).ok().map(|index| &self.entries[index])
    }

    pub fn is_builtin(id: &str) -> bool {
        BUILT_IN.iter().any(|entry| entry.kind.id == id)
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
            let written = plant.write(&data.species(), |id| self.place(id).is_ok())?;
            self.insert(Entry::load(&written, Allowance::FULL)?);
            accounts.push(plant.account(written.file_name().unwrap_or_default().as_ref()));
        }
        Ok(accounts.join("\n"))
    }

    /// A copy under a new name, with the comments of the first.
    pub fn duplicate(&mut self, data: &DataDir, entry: &Entry) -> Result<Entry> {
        let mut copy = Species::clone(&entry.kind);
        copy.about.name = format!("{:.200} (copy)", copy.about.name);
        self.save(
            data,
            &Entry {
                path: None,
                ..entry.clone()
            },
            &copy,
        )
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
        BUILT_IN
            .iter()
            .filter(|builtin| builtin.kind.id == entry.kind.id)
            .for_each(|builtin| self.insert(builtin.clone()));
        Ok(())
    }

    fn place(&self, id: &str) -> Result<usize, usize> {
        self.entries
            .binary_search_by(|entry| entry.kind.id.as_str().cmp(id))
    }

    fn insert(&mut self, entry: Entry) {
        match self.place(&entry.kind.id) {
            Ok(index) => self.entries[index] = entry,
            Err(index) => self.entries.insert(index, entry),
        }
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
        if let Ok(index) = self.place(&id) {
            return Ok(self.entries[index].clone());
        }
        if plant.exists() || plant.extension().is_some() {
            return Entry::load(plant, Allowance::FULL);
        }
        let wanted = id_from(&id);
        let likeness =
            |id: &str| strsim::jaro_winkler(id, &wanted) + f64::from(id.contains(&wanted));
        let nearest = self
            .entries
            .iter()
            .map(|entry| &entry.kind.id)
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        bail!(
            "there is no species or file called `{id}`; did you mean `{}`? `wildseed plant list` shows all",
            nearest.map_or("", |id| id)
        )
    }

    /// What is left for pictures, apart from those of the species in one file.
    fn allowance_beside(&self, path: Option<&Path>) -> Allowance {
        Allowance::after(
            self.entries
                .iter()
                .filter(|entry| path.is_none() || entry.path.as_deref() != path)
                .map(|entry| &**entry.kind),
        )
    }

    /// Reads one file again, without waiting for the next look at the folder.
    pub fn reread(&mut self, path: &Path) -> Result<Entry> {
        let entry = Entry::load(path, self.allowance_beside(Some(path)))?;
        self.insert(entry.clone());
        Ok(entry)
    }

    /// Saves `species`, an edit of `source`. The player's own file is rewritten with its comments kept, and the version
    /// that was there goes to the folder `replaced`. Any other edit becomes a new file, named after the plant.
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
        let placed = picture::place_beside(species, path.parent().unwrap_or(Path::new("")))?;
        let replaced = path.exists().then(|| text_file::read(&path)).transpose()?;
        let text = file::rewritten(replaced.as_deref().unwrap_or(&source.text), &placed)
            .with_context(|| format!("cannot update {}", path.display()))?;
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

    fn unused_path(&self, data: &DataDir, name: &str) -> PathBuf {
        let stem = id_from(name);
        let ids = (1..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem}-{number}")
            }
        });
        let mut paths = ids
            .filter(|id| self.place(id).is_err())
            .map(|id| data.species().join(id + ".toml"));
        paths
            .find(|path| path.symlink_metadata().is_err())
            .expect("the numbers do not run out")
    }
}
