//! The species being edited, and the steps that Undo and Redo go through.

use crate::botany::Kind;
use crate::botany::species::Species;
use std::sync::Arc;

const MAX_STEPS: usize = 500;

#[derive(Clone)]
struct Step {
    kind: Arc<Kind>,
    /// Whether a cross or a fresh start has made it another species than the one that was opened.
    is_offshoot: bool,
}

pub struct History {
    now: Step,
    /// As it was at the end of the last step.
    settled: Step,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl History {
    pub fn new(kind: Arc<Kind>) -> Self {
        let first = Step {
            kind,
            is_offshoot: false,
        };
        Self {
            now: first.clone(),
            settled: first,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn now(&self) -> &Arc<Kind> {
        &self.now.kind
    }

    pub fn is_offshoot(&self) -> bool {
        self.now.is_offshoot
    }

    /// All changes until [`Self::settle`] make one step.
    pub fn change(&mut self, species: Species) {
        if species != **self.now.kind {
            self.now.kind = Kind::new(species);
        }
    }

    /// Goes on with a cross or a fresh start.
    pub fn branch_off(&mut self, species: Species) {
        self.now = Step {
            kind: Kind::new(species),
            is_offshoot: true,
        };
    }

    fn is_settled(&self) -> bool {
        Arc::ptr_eq(&self.now.kind, &self.settled.kind)
    }

    /// Ends the step.
    pub fn settle(&mut self) {
        if !self.is_settled() {
            self.undo
                .push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.undo.drain(..self.undo.len().saturating_sub(MAX_STEPS));
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || !self.is_settled()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        if let Some(step) = self.undo.pop() {
            let left = self.go_to(step);
            self.redo.push(left);
        }
    }

    pub fn redo(&mut self) {
        self.settle();
        if let Some(step) = self.redo.pop() {
            let left = self.go_to(step);
            self.undo.push(left);
        }
    }

    /// Returns the step that is left.
    fn go_to(&mut self, step: Step) -> Step {
        self.now = step.clone();
        std::mem::replace(&mut self.settled, step)
    }

    /// The latest step of the species that was opened.
    pub fn before_branching(&self) -> Option<&Arc<Kind>> {
        let mut steps = self.undo.iter().chain([&self.settled, &self.now]);
        steps.rfind(|step| !step.is_offshoot).map(|step| &step.kind)
    }

    /// Changes every step of the species that was opened, so that Undo cannot take the change
    /// back. `change` is also told whether the step is the latest.
    pub fn rewrite(&mut self, mut change: impl FnMut(&Species, bool) -> Species) {
        self.settle();
        let latest = self.before_branching().cloned();
        let steps = self
            .undo
            .iter_mut()
            .chain(&mut self.redo)
            .chain([&mut self.settled]);
        for step in steps.filter(|step| !step.is_offshoot) {
            let is_latest = latest
                .as_ref()
                .is_some_and(|latest| Arc::ptr_eq(latest, &step.kind));
            step.kind = Kind::new(change(&step.kind, is_latest));
        }
        self.now = self.settled.clone();
    }

    /// For when the species has been saved. Only the steps that belong to its file can be gone
    /// back to.
    pub fn adopt_saved(&mut self, saved: Species) {
        self.change(saved);
        self.settle();
        let is_offshoot = self.now.is_offshoot;
        self.undo.retain(|step| step.is_offshoot == is_offshoot);
        self.redo.retain(|step| step.is_offshoot || !is_offshoot);
        if is_offshoot {
            let steps = self
                .undo
                .iter_mut()
                .chain(&mut self.redo)
                .chain([&mut self.now, &mut self.settled]);
            steps.for_each(|step| step.is_offshoot = false);
        }
    }
}
