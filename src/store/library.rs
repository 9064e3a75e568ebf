//! The species that a player has: the built-in ones, and the files in their species folder.

use super::DataDir;
use crate::botany::species::Species;
use crate::botany::{Kind, builtin, file};
use crate::text_file;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most species files that are read from the folder.
pub const MAX_OWN_SPECIES: usize = 2000;

#[derive(Clone)]
pub struct Entry {
    pub kind: Arc<Kind>,
    /// The text of its file.
    pub text: String,
    /// Built-in species have none.
    pub path: Option<PathBuf>,
}

impl Entry {
    fn load(path: &Path) -> Result<Self> {
        let (species, text) = file::load(path)?;
        Ok(Self { kind: Kind::new(species), text, path: Some(path.to_owned()) })
    }
}

pub struct Library {
    /// In order of id.
    pub entries: Vec<Entry>,
    /// Why some files were left out.
    pub problems: Vec<String>,
}

fn is_species_file(path: &Path) -> bool {
    // Some systems put a hidden companion beside each file.
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

impl Library {
    pub fn builtin() -> Self {
        let entry =
            |(species, text): (Species, &str)| Entry { kind: Kind::new(species), text: text.to_owned(), path: None };
        Self { entries: builtin::all().into_iter().map(entry).collect(), problems: Vec::new() }
    }

    /// A file with the id of a built-in species stands in for it. A bad file hides no other.
    pub fn open(data: &DataDir) -> Self {
        let (mut library, folder) = (Self::builtin(), data.species());
        let mut paths: Vec<_> = match std::fs::read_dir(&folder) {
            Ok(files) => files.flatten().map(|file| file.path()).filter(|path| is_species_file(path)).collect(),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                library.problems.push(format!("cannot read {}: {error}", folder.display()));
                Vec::new()
            }
        };
        paths.sort();
        if paths.len() > MAX_OWN_SPECIES {
            library.problems.push(format!("{}: only the first {MAX_OWN_SPECIES} species are read", folder.display()));
        }
        for path in paths.iter().take(MAX_OWN_SPECIES) {
            match Entry::load(path) {
                Ok(entry) => library.insert(entry),
                Err(error) => library.problems.push(format!("{error:#}")),
            }
        }
        library.problems.iter().for_each(|problem| tracing::warn!("{problem}"));
        library
    }

    fn place(&self, id: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|entry| entry.kind.id.as_str().cmp(id))
    }

    fn insert(&mut self, entry: Entry) {
        match self.place(&entry.kind.id) {
            Ok(index) => self.entries[index] = entry,
            Err(index) => self.entries.insert(index, entry),
        }
    }

    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        self.entries.iter().map(|entry| entry.kind.clone()).collect()
    }

    /// The species with this id, or else in the file at this path.
    pub fn resolve(&self, plant: &Path) -> Result<Entry> {
        let id = plant.to_string_lossy();
        if let Ok(index) = self.place(&id) {
            return Ok(self.entries[index].clone());
        }
        if plant.exists() || plant.extension().is_some() {
            return Entry::load(plant);
        }
        let wanted = id_from(&id);
        let likeness = |id: &str| strsim::jaro_winkler(id, &wanted) + f64::from(id.contains(&wanted));
        let nearest =
            self.entries.iter().map(|entry| &entry.kind.id).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        bail!(
            "there is no species or file called `{id}`; did you mean `{}`? `wildseed plant list` shows all",
            nearest.map_or("", |id| id)
        )
    }

    /// Saves `species`, an edit of `source`. The player's own file is rewritten with its comments kept;
    /// an edit of a built-in species becomes a new file, named after the plant.
    pub fn save(&mut self, data: &DataDir, source: &Entry, species: &Species) -> Result<Entry> {
        let path = source.path.clone().unwrap_or_else(|| self.unused_path(data, &species.about.name));
        // The file may have been edited by hand since it was read.
        let original = if path.exists() { text_file::read(&path)? } else { source.text.clone() };
        let text = file::rewritten(&original, species).with_context(|| format!("cannot update {}", path.display()))?;
        let checked = file::parse(&text, "not saved", path.parent())?;
        ensure!(!checked.about.name.trim().is_empty(), "give the plant a name before you save it");
        text_file::write(&path, &text)?;
        tracing::info!("saved {}", path.display());
        let entry = Entry::load(&path)?;
        self.insert(entry.clone());
        Ok(entry)
    }

    fn unused_path(&self, data: &DataDir, name: &str) -> PathBuf {
        let stem = id_from(name);
        let ids = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        let mut paths = ids.filter(|id| self.place(id).is_err()).map(|id| data.species().join(id + ".toml"));
        paths.find(|path| !path.exists()).expect("the numbers do not run out")
    }
}

/// A name as an id that is a safe file name everywhere.
pub fn id_from(name: &str) -> String {
    let lower: String = name.to_lowercase().chars().take(48).collect();
    let id = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    // Windows keeps these names for devices.
    let reserved =
        ["con", "prn", "aux", "nul", "com", "lpt", ""].contains(&id.trim_end_matches(|c: char| c.is_ascii_digit()));
    if reserved { format!("plant-{id}").trim_end_matches('-').to_owned() } else { id }
}
