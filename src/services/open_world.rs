//! Saves and closes the open world, and parks it while a plant is tried in another.

use super::autosave::Autosave;
use super::{Parked, Services};
use crate::loader::OpenWorld;
use crate::render::Renderer;
use anyhow::{Context, Result};

const LEAVE_ANYWAY: &str = "To leave without saving, ask again while this is shown.";

impl Services {
    /// Whether there is a world, open or parked, that has a save.
    pub fn is_saving(&self) -> bool {
        self.autosave.is_some()
            || self
                .parked
                .as_ref()
                .is_some_and(|parked| parked.autosave.is_some())
    }

    pub fn begin_trial(&mut self, trial: OpenWorld) {
        self.parked = Some(Parked {
            open: self.open.replace(trial),
            autosave: self.autosave.take(),
        });
    }

    /// Drops the trial, if there is one, and brings the player's own world back as it was.
    pub fn end_trial(&mut self) {
        if let Some(Parked { open, autosave }) = self.parked.take() {
            self.open = open;
            self.autosave = autosave;
        }
    }

    /// Does something with the world that is being saved, if there is one. That is never a trial.
    fn with_saved_world(
        &mut self,
        act: impl FnOnce(&mut Autosave, &OpenWorld, &Renderer) -> Result<()>,
    ) -> Result<()> {
        let (open, autosave) = match &mut self.parked {
            Some(parked) => (&parked.open, &mut parked.autosave),
            None => (&self.open, &mut self.autosave),
        };
        match (autosave, open) {
            (Some(autosave), Some(open)) => act(autosave, open, &self.renderer),
            _ => Ok(()),
        }
    }

    /// Saves the open world when that is due. `now_s` is by the wall clock.
    pub fn keep_saving(&mut self, now_s: f64) {
        let outcome = self
            .with_saved_world(|autosave, open, renderer| autosave.update(open, renderer, now_s));
        if let Err(error) = outcome {
            self.report(
                &error.context("the world was not saved, and Wildseed will try again in a minute"),
            );
        }
    }

    fn drop_world(&mut self) {
        self.open = None;
        self.autosave = None;
        self.parked = None;
    }

    /// Saves the open world and closes it. If it cannot be saved, it stays open.
    pub fn close_world(&mut self) -> Result<()> {
        self.with_saved_world(Autosave::save_now)
            .context("the world was not saved")?;
        self.drop_world();
        Ok(())
    }

    /// Whether the player may leave the world: it is saved, or they have been told that it cannot
    /// be, and ask again.
    pub fn may_leave(&mut self) -> bool {
        let Err(error) = self.close_world() else {
            return true;
        };
        let was_warned = self
            .notices
            .words()
            .is_some_and(|words| words.ends_with(LEAVE_ANYWAY));
        self.report(&anyhow::anyhow!("{error:#}. {LEAVE_ANYWAY}"));
        if was_warned {
            self.drop_world();
            self.notices.dismiss();
        }
        was_warned
    }
}
