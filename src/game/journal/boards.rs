//! What follows from the notice boards that a journal holds.

use super::Journal;
use crate::ecology::soil::Builder;
use crate::game::requests::Repute;
use crate::land::atlas::Atlas;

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
