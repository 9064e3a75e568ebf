//! What the journal keeps of scars, and of the errand in hand.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Something to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    /// By its id.
    Commission(String),
    Request {
        village: usize,
        serial: u32,
    },
    Scar(usize),
}

/// A scar that has begun to heal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScarNote {
    /// The last that the player has been told of, and the year in which it was reached.
    pub stage: usize,
    pub year: i32,
    /// The ids of those that have come back.
    pub animals: BTreeSet<String>,
    /// Whether the player has seen its picture of before and after.
    pub is_pictured: bool,
}
