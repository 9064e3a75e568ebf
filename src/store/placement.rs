//! Where the window was when the game last ended.

use super::DataDir;
use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placement {
    /// In points, while it is neither maximised nor fullscreen.
    pub size: [u32; 2],
    /// Of its top left corner, in the desktop's pixels. Wayland does not tell.
    pub position: Option<[i32; 2]>,
    pub maximised: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            position: None,
            maximised: false,
        }
    }
}

impl Placement {
    /// The usual one, if the file is missing or broken.
    pub fn load(data: &DataDir) -> Self {
        let path = data.placement();
        let Ok(text) = crate::text_file::read(&path) else {
            return Self::default();
        };
        serde_json::from_str(&text)
            .inspect_err(|error| tracing::warn!("{} is passed over: {error}", path.display()))
            .unwrap_or_default()
    }

    pub fn save(&self, data: &DataDir) -> Result<()> {
        crate::output::write(&data.placement(), serde_json::to_string(self)?)
    }
}
