//! What has just happened in a world, for the screen to say and the speaker to sound.

use super::hands::Tool;
use crate::fauna::animal::Call;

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

/// An animal's call, as it reaches the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    /// The animal's id, and its name.
    pub id: String,
    pub name: String,
    pub call: Call,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub is_behind: bool,
}

/// In its words, `{name}` stands for the key of that action, and places have the land's names.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Footstep(Underfoot),
    Call(Heard),
    /// With what there is to say about it, which may be nothing.
    Used(Tool, String),
    Refused(String),
    Achieved(String),
    Told(String),
}
