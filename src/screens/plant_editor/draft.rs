//! The species being edited, its history, and the copy on disk that outlives a crash.

use crate::botany::species::Species;
use crate::botany::{Kind, file};
use crate::screens::Kit;
use crate::store::library::Entry;
use crate::text_file;
use std::sync::Arc;

const MOST_STEPS: usize = 500;
/// The first line of a draft's file, before the id of what it is an edit of.
const MARK: &str = "# An unsaved edit of: ";

pub struct Draft {
    pub now: Arc<Kind>,
    /// As it was at the end of the last step.
    settled: Arc<Kind>,
    undo: Vec<Arc<Kind>>,
    redo: Vec<Arc<Kind>>,
}

impl Draft {
    pub fn new(kind: Arc<Kind>) -> Self {
        Self { now: kind.clone(), settled: kind, undo: Vec::new(), redo: Vec::new() }
    }

    /// All changes until [`Self::settle`] make one step.
    pub fn change(&mut self, species: Species) {
        if species != **self.now {
            self.now = Kind::new(species);
        }
    }

    pub fn settle(&mut self) {
        if !Arc::ptr_eq(&self.now, &self.settled) {
            self.undo.push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
            self.redo.clear();
        }
    }

    /// Whether it can be undone, and redone.
    pub fn can_step(&self) -> [bool; 2] {
        [!self.undo.is_empty() || !Arc::ptr_eq(&self.now, &self.settled), !self.redo.is_empty()]
    }

    pub fn step(&mut self, back: bool) {
        self.settle();
        let (from, to) = if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        if let Some(kind) = from.pop() {
            to.push(std::mem::replace(&mut self.settled, kind.clone()));
            self.now = kind;
        }
    }
}

/// A species that has no file yet.
pub fn blank() -> Entry {
    let mut species = Species::default();
    (species.id, species.about.name) = ("new-plant".to_owned(), "New plant".to_owned());
    Entry { kind: Kind::new(species), text: "".into(), path: None }
}

pub fn keep(kit: &Kit, source: &Entry, draft: &Species) -> anyhow::Result<()> {
    text_file::write(
        &kit.data.draft(),
        &format!("{MARK}{}\n{}", source.kind.id.replace(char::is_control, " "), file::rewritten_in_full(draft)),
    )
}

pub fn forget_draft(kit: &Kit) {
    // There may be none.
    let _ = std::fs::remove_file(kit.data.draft());
}

/// The draft that was left, with what it is an edit of.
pub fn left_over(kit: &Kit) -> Option<(Entry, Species)> {
    let text = text_file::read(&kit.data.draft()).ok()?;
    let source =
        text.lines().next()?.strip_prefix(MARK).and_then(|id| kit.library.get(id)).cloned().unwrap_or_else(blank);
    let draft = file::parse(&text, "the draft", Some(&kit.data.species()))
        .inspect_err(|error| tracing::warn!("{error:#}"))
        .ok()?;
    Some((source.clone(), Species { id: source.kind.id.clone(), ..draft }))
}
