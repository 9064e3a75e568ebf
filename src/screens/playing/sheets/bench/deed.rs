//! What the parts of the bench are given, and what they can ask for.

use crate::game::Game;
use crate::game::bench::Job;
use crate::game::pedigree::Genet;
use crate::services::portraits::Portraits;
use crate::store::keys::Keys;

pub enum Deed {
    /// As a parent, or no longer as one.
    Choose(Genet),
    Do(Job),
    /// A tray from the packet with this index.
    Raise(usize),
    /// Each with the seedling's place in the tray.
    Inspect(usize),
    Keep(usize),
    Name(Genet),
    Compost(Genet),
}

pub struct Context<'a> {
    pub game: &'a Game,
    pub portraits: &'a mut Portraits,
    pub keys: &'a Keys,
    /// What has been asked for in this frame.
    pub deed: Option<Deed>,
}

impl Context<'_> {
    pub fn ask_if(&mut self, is_asked: bool, deed: Deed) {
        if is_asked {
            self.deed = Some(deed);
        }
    }
}
