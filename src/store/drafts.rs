//! What the editor has not saved, kept against a crash. Each edit has a numbered folder in
//! `drafts`, which holds the species as it is, as it was when the edit began, and their pictures.

use super::DataDir;
use super::library::{Entry, Library};
use super::paths::{children, first_free};
use crate::botany::species::Species;
use crate::botany::{Kind, file, species_pictures};
use crate::output::{self, cannot_write};
use crate::text_file;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const DRAFT_FILE: &str = "draft.toml";
const BASE_FILE: &str = "base.toml";
/// Comment lines at the top of a draft. The first is followed by an id, unless the species has no
/// file yet.
const EDIT_OF: &str = "# An unsaved edit of: ";
const DISPUTED: &str = "# Also changed in its file: ";
const HEADING_LINES: usize = 2;

pub struct Edit {
    /// What it began from. Without a path, saving makes a new species.
    pub source: Entry,
    pub species: Species,
    /// The fields that were changed both here and by hand in the file.
    pub disputed: Vec<String>,
}

/// Where one edit is kept.
#[derive(Clone, PartialEq)]
pub struct DraftFolder(PathBuf);

fn write_species(species: &Species, heading: &str, path: &Path) -> Result<()> {
    let placed = species_pictures::place_beside(species, path.parent().unwrap_or(Path::new("")))?;
    output::write(
        path,
        format!("{heading}{}", file::rewritten_in_full(&placed)),
    )
}

/// What follows `mark` in the comment lines at the top of a draft.
fn heading_value<'a>(text: &'a str, mark: &str) -> &'a str {
    text.lines()
        .take(HEADING_LINES)
        .find_map(|line| line.strip_prefix(mark))
        .unwrap_or_default()
}

impl DraftFolder {
    pub fn fresh(data: &DataDir) -> Result<Self> {
        let folder = first_free(
            |number| data.drafts().join(number.to_string()),
            |folder| !folder.exists(),
        );
        std::fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
        Ok(Self(folder))
    }

    pub fn keep(&self, edit: &Edit) -> Result<()> {
        let source = &edit.source;
        let id = if source.path.is_some() {
            source.kind.id.replace(char::is_control, " ")
        } else {
            String::new()
        };
        write_species(&source.kind, "", &self.0.join(BASE_FILE))?;
        let heading = format!("{EDIT_OF}{id}\n{DISPUTED}{}\n", edit.disputed.join(" "));
        write_species(&edit.species, &heading, &self.0.join(DRAFT_FILE))
    }

    pub fn forget(&self) {
        let removed = if self.0.is_dir() {
            std::fs::remove_dir_all(&self.0)
        } else {
            std::fs::remove_file(&self.0)
        };
        if let Err(error) = removed {
            tracing::warn!("cannot delete {}: {error}", self.0.display());
        }
    }

    fn read(&self, library: &Library) -> Result<Edit> {
        let (species, text) = file::load(&self.0.join(DRAFT_FILE))?;
        let (base, _) = file::load(&self.0.join(BASE_FILE))?;
        let listed = library
            .get(heading_value(&text, EDIT_OF))
            .filter(|entry| entry.path.is_some());
        let id = listed.map_or_else(
            || text_file::id_from(&base.about.name),
            |entry| entry.kind.id.clone(),
        );
        // With no text, the source counts as older than its file, and the editor merges what has
        // changed there since.
        let source = Entry {
            kind: Kind::new(Species {
                id: id.clone(),
                ..base
            }),
            text: "".into(),
            path: listed.and_then(|entry| entry.path.clone()),
        };
        let disputed = heading_value(&text, DISPUTED)
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        Ok(Edit {
            source,
            species: Species { id, ..species },
            disputed,
        })
    }

    /// The first release kept one draft in one file, with no base, and took its pictures from the
    /// species folder.
    fn read_lone_file(&self, data: &DataDir, library: &Library) -> Result<Edit> {
        let text = text_file::read(&self.0)?;
        let species = file::parse(&text, &self.0.display().to_string(), Some(&data.species()))?;
        let source = library
            .get(heading_value(&text, EDIT_OF))
            .cloned()
            .unwrap_or_else(Entry::blank);
        Ok(Edit {
            species: Species {
                id: source.kind.id.clone(),
                ..species
            },
            source,
            disputed: Vec::new(),
        })
    }
}

/// Every edit that was left unsaved. One that cannot be read is left where it is, with a warning.
pub fn left_over(data: &DataDir, library: &Library) -> Vec<(DraftFolder, Edit)> {
    let mut folders = children(&data.drafts());
    folders.retain(|folder| folder.join(DRAFT_FILE).exists());
    folders.sort();
    let lone_file = Some(data.0.join(DRAFT_FILE)).filter(|path| path.exists());
    let read = |slot: DraftFolder| {
        let edit = if slot.0.is_dir() {
            slot.read(library)
        } else {
            slot.read_lone_file(data, library)
        };
        let edit = edit.inspect_err(|error| tracing::warn!("{error:#}")).ok()?;
        Some((slot, edit))
    };
    lone_file
        .into_iter()
        .chain(folders)
        .map(DraftFolder)
        .filter_map(read)
        .collect()
}
