//! What a sheet, or the player in the world, asks of the playing screen.

use crate::exchange::film::Format;
use crate::game::journal::Namesake;
use crate::game::rest::{Report, Span, Vantage};
use crate::game::tidings::Tiding;
use crate::screens::Next;

pub enum Request {
    Stay,
    /// Back to the world.
    Close,
    /// In place of the sheet that is open, if one is.
    Open(SheetKind),
    /// To the herbarium, or from a trial back to the editor.
    Herbarium,
    Rest(RestPlan),
    /// To the map, which shows an event.
    MapOf(Tiding),
    Leave(Next),
}

pub struct RestPlan {
    pub span: Span,
    pub vantage: Vantage,
    pub film: Option<Format>,
}

/// Names a sheet, without the state that it has once it is open.
pub enum SheetKind {
    Pause,
    Settings,
    Help,
    Satchel,
    Lens,
    /// At the board of a village, if one is given.
    Errands(Option<usize>),
    /// Of a scar.
    Healed(usize),
    FieldGuide,
    Rest,
    Report(Report),
    Chronicle,
    GoingBack,
    Naming(Namesake),
    Bench,
    Map,
    Arriving,
    Photo,
}

impl Request {
    /// `other`, unless this asks for something.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        match self {
            Self::Stay => other,
            asked => asked,
        }
    }

    pub fn close_if(closes: bool) -> Self {
        if closes { Self::Close } else { Self::Stay }
    }
}
