//! What a player keeps on disk, all in one [`DataDir`]: saved worlds, the library of species,
//! their animals, settings with their keys, the window's place, and the editor's drafts.

pub mod bestiary;
pub mod drafts;
mod format;
pub mod keys;
pub mod library;
mod paths;
pub mod placement;
pub mod saves;
pub mod settings;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::path::PathBuf;

/// The folder that holds settings, species and saves. It is made at the first write.
#[derive(Clone, Debug)]
pub struct DataDir(pub PathBuf);

impl DataDir {
    /// `chosen`, or else the platform's folder for a user's data.
    pub fn find(chosen: Option<PathBuf>) -> Result<Self> {
        let usual = || {
            etcetera::base_strategy::choose_native_strategy()
                .map(|folders| folders.data_dir().join("wildseed"))
        };
        chosen
            .map_or_else(usual, Ok)
            .map(Self)
            .context("there is no home folder; name a folder with --data-dir")
    }

    pub fn species(&self) -> PathBuf {
        self.0.join("species")
    }

    pub fn animals(&self) -> PathBuf {
        self.0.join("animals")
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn crash_log(&self) -> PathBuf {
        self.0.join("crash.log")
    }

    /// Why the game stopped, until the player has been told.
    pub fn crash_notice(&self) -> PathBuf {
        self.0.join("stopped.txt")
    }

    /// As a whole path, since it is shown in a field that relative paths are typed into.
    pub fn exports(&self) -> PathBuf {
        std::path::absolute(self.0.join("exports")).unwrap_or_default()
    }

    pub fn photos(&self) -> PathBuf {
        self.0.join("photos")
    }

    pub fn films(&self) -> PathBuf {
        self.0.join("films")
    }

    /// What the editor had not saved.
    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn placement(&self) -> PathBuf {
        self.0.join("window.json")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }
}
