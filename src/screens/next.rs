//! What a screen can ask the app for.

use crate::botany::Kind;
use crate::land::Seed;
use crate::store::drafts::{DraftFolder, Edit};
use crate::store::library::Entry;
use crate::store::saves::Save;
use std::sync::Arc;

pub enum Next {
    Stay,
    /// To the screen that this one was opened from.
    Back,
    /// Closes the world first, so that the menu lists it as it was left.
    StartMenu(Seed),
    Quit,
    NewWorld {
        seed: Seed,
        options: WorldOptions,
    },
    SavedWorld(Box<Save>),
    /// Takes the open world back to before its last long rest.
    RestorePoint(Box<Save>),
    /// Plants a species in a scratch world.
    Trial(Arc<Kind>),
    /// The world has been loaded.
    Play,
    /// The scratch world has.
    PlayTrial,
    Herbarium,
    Editor(Entry),
    /// The editor, with an edit that was left unsaved.
    Draft(DraftFolder, Box<Edit>),
}

/// What the player can choose of a new world, besides its seed.
#[derive(Clone, Copy, Default)]
pub struct WorldOptions {
    pub is_creative: bool,
    pub has_steady_climate: bool,
    /// Where they would begin, if not in the usual meadow.
    pub start: Option<glam::DVec2>,
}

impl Next {
    /// Whether it closes this screen and all those that wait under it.
    pub fn closes_all(&self) -> bool {
        matches!(
            self,
            Self::StartMenu(_)
                | Self::Quit
                | Self::NewWorld { .. }
                | Self::SavedWorld(_)
                | Self::Play
        )
    }
}
