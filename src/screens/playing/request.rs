//! What a sheet, or the player in the world, asks of the playing screen.

use crate::game::journal::Namesake;
use crate::game::rest::Report;
use crate::screens::Next;

pub enum Request {
    Stay,
    /// Back to the world.
    Close,
    /// In place of the sheet that is open, if one is.
    Open(SheetKind),
    /// To the herbarium, or from a trial back to the editor.
    Herbarium,
    Leave(Next),
}

/// Names a sheet, without the state that it has once it is open.
pub enum SheetKind {
    Pause,
    Settings,
    Help,
    Satchel,
    Lens,
    Commissions,
    Rest,
    Report(Report),
    GoingBack,
    Naming(Namesake),
    Bench,
    Map,
    Arriving,
    Photo,
}

impl Request {
    pub fn close_if(closes: bool) -> Self {
        if closes { Self::Close } else { Self::Stay }
    }
}
