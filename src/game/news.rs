//! What has just happened in a world, for the screen to say and the speaker to sound.

use super::hands::Tool;

/// The ground that a footstep falls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Underfoot {
    Grass,
    Litter,
    Stone,
    Sand,
    Snow,
    Water,
}

/// In its words, `{name}` stands for the key of that action.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Footstep(Underfoot),
    /// With what there is to say about it, which may be nothing.
    Used(Tool, String),
    Refused(String),
    Achieved(String),
    Told(String),
}
