//! Listing the saved worlds, and finding the one that a name means.

use super::files::SAVE_EXTENSION;
use super::names::{MAX_NAME_CHARS, case_folded, same_name};
use super::save::Save;
use crate::store::DataDir;
use crate::store::paths::{children, first_free, is_visible_with_extension};
use crate::text_file::id_from;
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;

/// The most worlds that an error names.
const MAX_SUGGESTED: usize = 20;
/// The characters of a name that are kept free for a number, as in ` (2)`.
const NUMBER_CHARS: usize = 8;

impl Save {
    /// Every world, the last saved first.
    pub fn all(data: &DataDir) -> Vec<Self> {
        let mut saves: Vec<_> = children(&data.saves())
            .into_iter()
            .filter(|path| is_visible_with_extension(path, SAVE_EXTENSION))
            .map(Self::at)
            .collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        for save in &saves {
            *uses.entry(case_folded(&save.label.name)).or_default() += 1;
        }
        for save in &mut saves {
            save.shares_name = uses[&case_folded(&save.label.name)] > 1;
        }
        // A copy was saved at the same moment as its original, which comes first.
        saves.sort_by_cached_key(|save| {
            (
                std::cmp::Reverse(save.label.saved_at),
                !save.has_file_for(&save.label.name),
                save.path.clone(),
            )
        });
        saves
    }

    /// Whether its file is called `name`, or what a world of that name is first given.
    fn has_file_for(&self, name: &str) -> bool {
        let stem = self.file_stem();
        same_name(&stem, name) || same_name(&stem, &id_from(name))
    }

    /// The world of that name, in any letter case, or else the one in the file of that name.
    pub fn find(data: &DataDir, name: &str) -> Result<Option<Self>> {
        let saves = Self::all(data);
        let mut matching: Vec<_> = saves
            .iter()
            .filter(|save| same_name(&save.label.name, name))
            .collect();
        if matching.is_empty() {
            // A renamed world keeps its file, and its old name must be free for another.
            let goes_by_its_file = |save: &Self| save.shares_name || save.problem.is_some();
            matching.extend(saves.iter().filter(|save| {
                same_name(&save.file_name(), name)
                    || same_name(&save.title(), name)
                    || goes_by_its_file(save) && save.has_file_for(name)
            }));
        }
        if matching.iter().any(|save| save.has_file_for(name)) {
            matching.retain(|save| save.has_file_for(name));
        }
        let files: Vec<_> = matching.iter().map(|save| save.file_name()).collect();
        ensure!(
            files.len() < 2,
            "`{name}` fits more than one world in {}: {}. \
             Give the name of the file, or rename one in the start menu",
            data.saves().display(),
            files.join(" and ")
        );
        Ok(matching.pop().cloned())
    }

    /// The world in the file of that name, whatever it is called itself.
    pub fn filed_as(data: &DataDir, name: &str) -> Option<Self> {
        Self::all(data)
            .into_iter()
            .find(|save| save.has_file_for(name))
    }

    /// Like [`Self::find`], for a world that must be there already. It says what there is instead.
    pub fn named(data: &DataDir, name: &str) -> Result<Self> {
        if let Some(save) = Self::find(data, name)?.or_else(|| Self::filed_as(data, name)) {
            return Ok(save);
        }
        let titles: Vec<_> = Self::all(data)
            .iter()
            .take(MAX_SUGGESTED)
            .map(|save| format!("`{}`", save.title()))
            .collect();
        let others = match &titles[..] {
            [] => "there are none yet".to_owned(),
            [only] => format!("there is only {only}"),
            _ => format!("there are {}", titles.join(", ")),
        };
        bail!(
            "there is no save called `{name}` in {}; {others}",
            data.saves().display()
        )
    }

    /// A name that no world has: `wanted`, with a number if need be.
    pub fn unused_name(data: &DataDir, wanted: &str) -> String {
        let saves = Self::all(data);
        let wanted: String = wanted.chars().take(MAX_NAME_CHARS - NUMBER_CHARS).collect();
        let candidate = |number: u32| match number {
            1 => wanted.clone(),
            _ => format!("{wanted} ({number})"),
        };
        first_free(candidate, |name| {
            !saves.iter().any(|save| same_name(&save.label.name, name))
        })
    }
}
