//! The tools and bench upgrades that villages give, as more of their requests are met.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Boon {
    Fiddle,
    Sieve,
    ColdFrame,
    HandLens,
}

impl Boon {
    /// Each with the thanks, from all villages together, that bring it.
    pub const ALL: [(Self, u32); 4] = [
        (Self::Fiddle, 1),
        (Self::Sieve, 3),
        (Self::ColdFrame, 6),
        (Self::HandLens, 10),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fiddle => "a seed fiddle",
            Self::Sieve => "a seed sieve",
            Self::ColdFrame => "a cold frame",
            Self::HandLens => "a hand lens",
        }
    }

    /// `{name}` stands for the key of that action.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Fiddle => {
                "It flings a packet over a whole field. With Sow in hand, {pattern} comes round to it."
            }
            Self::Sieve => "Gather and Cross now give twice the seed.",
            Self::ColdFrame => {
                "Trays and saplings at your bench now take a third of the rootstock."
            }
            Self::HandLens => "The plants on your bench now show all that they carry.",
        }
    }
}
