//! Plants in from other tools, and out as glTF.

mod arbaro;
mod entities;
mod ez_tree;
mod fitting;
mod floraforge;
pub mod gltf;
mod json;
mod size;

use crate::botany::species::Species;
use crate::botany::{file, picture};
use crate::text_file::{self, id_from};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// The most plants that one file may hold.
pub const MAX_PLANTS: usize = 500;

pub struct Imported {
    pub species: Species,
    /// What did not carry over, in words.
    pub lost: Vec<String>,
    /// The text of one of our own files, which is kept as it is.
    text: Option<String>,
}

/// The plants in a file of any kind that is known. The kinds are told apart by what is in them.
pub fn read(path: &Path) -> Result<Vec<Imported>> {
    let (text, stem) = (
        text_file::read(path)?,
        path.file_stem().unwrap_or_default().to_string_lossy(),
    );
    let name = stem.replace(['_', '-'], " ");
    let converted = match text.trim_start().chars().next() {
        Some('<') => entities::check(&text).and_then(|()| arbaro::read(text.trim_start(), &name)),
        None => bail!("{} is empty", path.display()),
        Some('{' | '/') => from_json(&text, &name),
        _ => {
            return file::load(path).map(|(species, text)| {
                vec![Imported {
                    species,
                    lost: Vec::new(),
                    text: Some(text),
                }]
            });
        }
    };
    converted.with_context(|| path.display().to_string())
}

fn from_json(text: &str, name: &str) -> Result<Vec<Imported>> {
    let top = text_file::parse_json(text)?;
    if let Some(plants) = top["plants"].as_array() {
        ensure!(
            (1..=MAX_PLANTS).contains(&plants.len()),
            "plants: expected from 1 to {MAX_PLANTS}, found {}",
            plants.len()
        );
        let read = |(index, plant)| {
            floraforge::read(plant, name).with_context(|| format!("plants[{index}]"))
        };
        plants.par_iter().enumerate().map(read).collect()
    } else if top["body_plan"].is_object() || top["species"].is_object() {
        Ok(vec![floraforge::read(&top, name)?])
    } else if top["branch"].is_object() {
        Ok(vec![ez_tree::read(&top, name)?])
    } else {
        bail!(
            "this is neither an EZ-Tree preset, which has `branch`, nor a FloraForge file, which has `body_plan` or `plants`"
        )
    }
}

impl Imported {
    fn converted(mut species: Species, mut lost: Vec<String>, source: &str) -> Self {
        let mut letters = species
            .about
            .name
            .trim()
            .chars()
            .take(200)
            .map(|letter| if letter.is_control() { ' ' } else { letter });
        let name = letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect();
        species.about.name = name;
        species.about.notes = format!("Imported from {source}.");
        species.id = id_from(&species.about.name);
        lost.extend(species.hold_to_ranges());
        Self {
            species,
            lost,
            text: None,
        }
    }

    /// Writes it as a new file in `folder`, under a name that no file has and that `is_taken` allows.
    pub fn write(&self, folder: &Path, is_taken: impl Fn(&str) -> bool) -> Result<PathBuf> {
        let stem = id_from(&self.species.id);
        let ids = (1..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem}-{number}")
            }
        });
        let mut paths = ids
            .filter(|id| !is_taken(id))
            .map(|id| folder.join(id + ".toml"));
        let path = paths
            .find(|path| path.symlink_metadata().is_err())
            .expect("the numbers do not run out");
        let placed = picture::place_beside(&self.species, folder)?;
        let text = match &self.text {
            Some(text) if placed == self.species => text.clone(),
            text => file::rewritten(text.as_deref().unwrap_or_default(), &placed)?,
        };
        crate::output::write(&path, text)?;
        Ok(path)
    }

    /// Says where it was written, and what was lost.
    pub fn account(&self, path: &Path) -> String {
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
