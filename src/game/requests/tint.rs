//! The colours that a villager has words for.

use crate::botany::species::Species;
use crate::genetics::{Hue, Palette};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tint {
    White,
    Yellow,
    Orange,
    Red,
    Pink,
    Purple,
    Blue,
    Dark,
}

impl Tint {
    /// Nothing, for a drab one.
    pub fn of(species: &Species, hue: Hue) -> Option<Self> {
        Some(match Palette::of(species).name(hue) {
            "white" | "cream" => Self::White,
            "lemon" | "yellow" => Self::Yellow,
            "apricot" | "orange" | "copper" => Self::Orange,
            "coral" | "red" | "crimson" => Self::Red,
            "blush" | "pink" | "rose" | "magenta" => Self::Pink,
            "mauve" | "lilac" | "violet" | "purple" => Self::Purple,
            "indigo" | "blue" | "sky-blue" => Self::Blue,
            "plum" | "wine" | "chocolate" | "black" => Self::Dark,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Yellow => "yellow",
            Self::Orange => "orange",
            Self::Red => "red",
            Self::Pink => "pink",
            Self::Purple => "purple",
            Self::Blue => "blue",
            Self::Dark => "nearly black",
        }
    }
}
