//! One thing that is asked, in steps that are counted from the state of the game.

use crate::game::Game;

/// In its words, `{name}` stands for the key of that action.
pub struct Commission {
    pub id: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
    pub steps: &'static [Step],
    /// The species of a packet that comes with the thanks.
    pub gift: &'static str,
}

pub struct Step {
    pub text: &'static str,
    pub needed: u32,
    count: fn(&Game) -> u32,
}

pub(super) const fn step(text: &'static str, needed: u32, count: fn(&Game) -> u32) -> Step {
    Step {
        text,
        needed,
        count,
    }
}

impl Step {
    pub fn reached(&self, game: &Game) -> u32 {
        (self.count)(game).min(self.needed)
    }

    pub fn is_done(&self, game: &Game) -> bool {
        self.reached(game) == self.needed
    }
}
