//! The species being edited, against its file: saving it, taking in edits by hand, and the draft
//! that outlives a crash.

use super::history::History;
use crate::botany::Kind;
use crate::botany::merge::Difference;
use crate::botany::species::Species;
use crate::ecology::prospects;
use crate::services::Services;
use crate::store::drafts::{DraftFolder, Edit};
use crate::store::library::{Entry, Library};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct Document {
    /// The species as it was opened, or as its file last was.
    source: Entry,
    history: History,
    /// What to say of it, once it has been saved.
    saved: Option<&'static str>,
    /// The fields that have been changed both here and by hand in the file.
    disputed: BTreeSet<String>,
    draft_slot: Option<DraftFolder>,
    /// The species as it was when its draft was last brought up to date.
    drafted: Arc<Kind>,
}

#[derive(PartialEq)]
pub enum Saving {
    Done,
    /// The player has been told why.
    Failed,
    /// The player must first choose between their values and the file's.
    Disputed,
}

/// Whose values win in the disputed fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Winner {
    Editor,
    File,
}

impl Document {
    pub fn open(source: Entry) -> Self {
        Self {
            history: History::new(source.kind.clone()),
            saved: None,
            disputed: BTreeSet::new(),
            draft_slot: None,
            drafted: source.kind.clone(),
            source,
        }
    }

    /// Goes on with an edit that was left unsaved. Its old draft goes only once the new one is
    /// written.
    pub fn resume(services: &Services, old_slot: &DraftFolder, edit: Edit) -> Self {
        let mut document = Self::open(edit.source);
        document.history.change(edit.species);
        document.disputed.extend(edit.disputed);
        match document.write_draft(services) {
            Ok(()) => old_slot.forget(),
            Err(error) => tracing::warn!("{error:#}"),
        }
        document
    }

    pub fn now(&self) -> &Arc<Kind> {
        self.history.now()
    }

    /// The species as it was opened, or as its file last was.
    pub fn original(&self) -> &Species {
        &self.source.kind
    }

    /// Its entry in the library, once it has been saved here.
    pub fn saved(&self) -> Option<&Entry> {
        self.saved.map(|_| &self.source)
    }

    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    /// How the species stands against its file, in words.
    pub fn status(&self) -> String {
        let is_shaped = !self.now().shaping.is_empty();
        match self.source.path.as_ref().and_then(|path| path.file_name()) {
            _ if self.is_new() && is_shaped => {
                "Saving keeps this one plant apart from its species.".to_owned()
            }
            None => "Saving makes a species of your own.".to_owned(),
            Some(_) if self.is_new() => "Saving makes a new species.".to_owned(),
            Some(_) if self.is_changed() => "Not saved yet.".to_owned(),
            Some(name) => self
                .saved
                .map_or_else(|| name.to_string_lossy().into_owned(), str::to_owned),
        }
    }

    /// Whether Save would make a new file.
    pub fn is_new(&self) -> bool {
        self.source.path.is_none() || self.history.is_offshoot()
    }

    pub fn is_changed(&self) -> bool {
        // The id follows the file, and is no edit.
        Species {
            id: self.source.kind.id.clone(),
            ..Species::clone(self.now())
        } != **self.source.kind
    }

    /// Where the editor and the file have each been given another value.
    pub fn disputes(&self) -> Vec<Difference> {
        let mut differences = self.now().differences(&self.source.kind);
        differences
            .retain(|difference| !self.is_new() && self.disputed.contains(&difference.field));
        differences
    }

    pub fn settle_disputes(&mut self, winner: Winner) {
        let disputed = std::mem::take(&mut self.disputed);
        if winner == Winner::File {
            let settled = self
                .now()
                .taking(&self.source.kind, |field| disputed.contains(field));
            self.history.change(settled);
        }
    }

    /// A three-way merge of the file into every step. Where both have changed a field, the latest
    /// step keeps its value and disputes it, and the others take the file's.
    fn merge(&mut self, file: Entry) {
        if file.text == self.source.text && file.kind.pictures == self.source.kind.pictures {
            return;
        }
        self.history.rewrite(|step, is_latest| {
            let (merged, disputed) = step.merged(&self.source.kind, &file.kind);
            if !is_latest {
                return merged.taking(&file.kind, |field| {
                    disputed.iter().any(|disputed| disputed == field)
                });
            }
            self.disputed.extend(disputed);
            merged
        });
        self.source = file;
    }

    /// Takes in what another program has changed in the file.
    pub fn follow_the_file(&mut self, services: &Services) {
        let listed = services.library.get(&self.source.kind.id);
        if let Some(file) =
            listed.filter(|entry| entry.path.is_some() && entry.path == self.source.path)
        {
            self.merge(file.clone());
        }
    }

    pub fn save(&mut self, services: &mut Services) -> Saving {
        if self.is_new() {
            let name = self.name_for_new_file(&services.library);
            return self.save_as(services, &name);
        }
        // The file may have been edited since the folder was last looked at.
        if let Some(path) = self.source.path.clone().filter(|path| path.exists()) {
            let advice = "Not saved, since that would undo an edit to the file. Mend the file, \
                or use Save As";
            let Some(file) =
                services.change_library(|library, _| library.reread(&path).context(advice))
            else {
                return Saving::Failed;
            };
            self.merge(file);
        }
        if !self.disputes().is_empty() {
            return Saving::Disputed;
        }
        self.write(services, &self.source.clone(), &Species::clone(self.now()))
    }

    fn name_for_new_file(&self, library: &Library) -> String {
        let name = &self.now().about.name;
        let is_free = |name: &String| {
            library
                .entries
                .iter()
                .all(|entry| entry.kind.about.name != *name)
        };
        let mark = if self.now().shaping.is_empty() {
            "mine"
        } else {
            "shaped"
        };
        let numbered = (2..).map(|number| format!("{name} ({mark} {number})"));
        let mut names = [name.clone(), format!("{name} ({mark})")]
            .into_iter()
            .chain(numbered);
        names.find(is_free).expect("the numbers do not run out")
    }

    /// Saves a new species, and goes on with that.
    pub fn save_as(&mut self, services: &mut Services, name: &str) -> Saving {
        let mut species = Species::clone(self.now());
        name.trim().clone_into(&mut species.about.name);
        // The comments in a parent's file are not about its offspring.
        let text = if self.history.is_offshoot() {
            "".into()
        } else {
            self.source.text.clone()
        };
        let left_behind = self.parents_edit();
        let source = Entry {
            kind: self.source.kind.clone(),
            text,
            path: None,
        };
        let saving = self.write(services, &source, &species);
        if let Some(edit) = left_behind.filter(|_| saving == Saving::Done)
            && let Err(error) = DraftFolder::fresh(&services.data).and_then(|slot| slot.keep(&edit))
        {
            services.report(&error);
        }
        saving
    }

    /// What had been changed and not saved in the player's own species, before a cross or a fresh
    /// start.
    fn parents_edit(&self) -> Option<Edit> {
        let parent = self
            .history
            .before_branching()
            .filter(|_| self.history.is_offshoot() && self.source.path.is_some())?;
        (***parent != **self.source.kind).then(|| Edit {
            source: self.source.clone(),
            species: Species::clone(parent),
            disputed: self.disputed.iter().cloned().collect(),
        })
    }

    fn write(&mut self, services: &mut Services, source: &Entry, species: &Species) -> Saving {
        let Some(entry) =
            services.change_library(|library, data| library.save(data, source, species))
        else {
            return Saving::Failed;
        };
        services.notices.dismiss();
        self.history.adopt_saved(Species::clone(&entry.kind));
        self.saved = Some(match prospects::grows_wild(&entry.kind) {
            true => "Saved. It grows wild in new worlds.",
            false if entry.kind.habitat.abundance == 0.0 => "Saved. Plant it from your satchel.",
            false => "Saved, but it will not last in the wild.",
        });
        self.source = entry;
        self.disputed.clear();
        self.forget_draft();
        Saving::Done
    }

    fn write_draft(&mut self, services: &Services) -> Result<()> {
        let source = Entry {
            path: self.source.path.clone().filter(|_| !self.is_new()),
            ..self.source.clone()
        };
        let edit = Edit {
            source,
            species: Species::clone(self.now()),
            disputed: self.disputed.iter().cloned().collect(),
        };
        let slot = self
            .draft_slot
            .take()
            .map_or_else(|| DraftFolder::fresh(&services.data), Ok)?;
        self.draft_slot.insert(slot).keep(&edit)
    }

    /// Brings the draft up to date, if the species has changed.
    pub fn keep_draft(&mut self, services: &Services) {
        if Arc::ptr_eq(&self.drafted, self.history.now()) {
            return;
        }
        self.drafted = self.now().clone();
        if !self.is_changed() {
            self.forget_draft();
        } else if let Err(error) = self.write_draft(services) {
            tracing::warn!("{error:#}");
        }
    }

    pub fn forget_draft(&mut self) {
        if let Some(slot) = self.draft_slot.take() {
            slot.forget();
        }
    }
}
