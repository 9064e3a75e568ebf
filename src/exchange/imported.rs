//! A plant that has been read from a file, and how it is written as a species file.

use crate::botany::species::Species;
use crate::botany::{file, species_pictures};
use crate::text_file::id_from;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The most plants that one file may hold.
pub const MAX_PLANTS: usize = 500;
const MAX_NAME_CHARS: usize = 200;

pub struct Imported {
    pub species: Species,
    /// What did not carry over, in words.
    pub lost: Vec<String>,
    /// The text of one of our own files, which is kept as it is.
    text: Option<String>,
}

impl Imported {
    /// One of our own files, with its text.
    pub(super) fn our_own((species, text): (Species, String)) -> Self {
        Self {
            species,
            lost: Vec::new(),
            text: Some(text),
        }
    }

    /// Finishes a species that was made from a file of another `tool`.
    pub(super) fn converted(mut species: Species, mut lost: Vec<String>, tool: &str) -> Self {
        species.about.name = tidy_name(&species.about.name);
        species.about.notes = format!("Imported from {tool}.");
        species.id = id_from(&species.about.name);
        lost.extend(species.hold_to_ranges());
        Self {
            species,
            lost,
            text: None,
        }
    }

    /// Writes it as a new file in `folder`, under a name that no file has and that `is_taken`
    /// allows.
    pub fn write(&self, folder: &Path, is_taken: impl Fn(&str) -> bool) -> Result<PathBuf> {
        let path = free_path(folder, &id_from(&self.species.id), is_taken);
        let placed = species_pictures::place_beside(&self.species, folder)?;
        let text = match &self.text {
            Some(text) if placed == self.species => text.clone(),
            text => file::rewritten(text.as_deref().unwrap_or_default(), &placed)?,
        };
        crate::output::write(&path, text)?;
        Ok(path)
    }

    /// Says where it was written, and what was lost.
    pub fn report(&self, path: &Path) -> String {
        let is_renamed = path
            .file_stem()
            .is_some_and(|stem| *stem != *id_from(&self.species.id));
        let renamed = if is_renamed {
            ", since the plain name was taken"
        } else {
            ""
        };
        let lost: String = self
            .lost
            .iter()
            .map(|what| format!("\n  not carried over: {what}"))
            .collect();
        format!(
            "{}: wrote {}{renamed}{lost}",
            self.species.about.name,
            path.display()
        )
    }
}

/// A name cut to length, with a capital and no control characters.
fn tidy_name(name: &str) -> String {
    let mut letters = name
        .trim()
        .chars()
        .take(MAX_NAME_CHARS)
        .map(|letter| if letter.is_control() { ' ' } else { letter });
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// The first of `id.toml`, `id-2.toml` and so on that is free.
fn free_path(folder: &Path, id: &str, is_taken: impl Fn(&str) -> bool) -> PathBuf {
    let numbered = |number: u32| {
        if number == 1 {
            id.to_owned()
        } else {
            format!("{id}-{number}")
        }
    };
    (1..)
        .map(numbered)
        .filter(|candidate| !is_taken(candidate))
        .map(|candidate| folder.join(candidate + ".toml"))
        .find(|path| path.symlink_metadata().is_err())
        .expect("the numbers do not run out")
}
