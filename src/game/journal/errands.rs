//! What the journal keeps of scars, and of the errand in hand.

use super::Journal;
use crate::ecology::soil::Builder;
use crate::game::requests::Repute;
use crate::land::atlas::Atlas;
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

impl Journal {
    /// What a village knows of the player, when it thinks what to ask.
    pub fn repute(&self) -> Repute {
        let asked = self
            .boards
            .values()
            .flat_map(|board| board.open.iter().chain(board.thanked.last()));
        Repute {
            at_hand: self
                .satchel
                .iter()
                .map(|packet| packet.species.clone())
                .collect(),
            asked: asked.map(|request| request.kind).collect(),
        }
    }

    /// Whether its boards and its notes are of villages and scars that a land has.
    pub fn fits(&self, atlas: &Atlas) -> bool {
        const WIDEST_PLOT_M: f64 = 500.0;

        let mut requests = self.boards.values().flat_map(|board| &board.open);
        self.boards
            .keys()
            .all(|village| *village < atlas.villages.len())
            && requests.all(|request| (0.0..WIDEST_PLOT_M).contains(&request.plot.radius_m()))
            && self
                .scars
                .iter()
                .all(|(scar, note)| *scar < atlas.scars.len() && note.stage <= Builder::ALL.len())
    }
}
