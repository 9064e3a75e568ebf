//! What the player knows of the animals.

use serde::{Deserialize, Serialize};

/// One animal's entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// When it was first watched or photographed, and where.
    pub seen: Option<Occasion>,
    pub is_photographed: bool,
    /// When it first came to one of the player's plantings, and to which.
    pub arrived: Option<Occasion>,
    pub came_to: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Occasion {
    pub year: i32,
    pub at: [f32; 2],
}

impl Occasion {
    pub fn new(year: i32, at: glam::DVec2) -> Self {
        Self {
            year,
            at: at.as_vec2().into(),
        }
    }

    pub fn place(&self) -> glam::DVec2 {
        glam::Vec2::from(self.at).as_dvec2()
    }
}
