//! One thing that is asked, in steps that are counted from the state of the game.

use super::needs::Needs;
use crate::game::Game;
use crate::game::requests::{Standing, Tally};

/// In its words, `{name}` stands for the key of that action.
pub struct Commission {
    pub id: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
    pub steps: &'static [Step],
    pub needs: Needs,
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

impl Commission {
    pub fn standing(&self, game: &Game) -> Standing {
        let tally = |step: &Step| Tally {
            is_a_count: false,
            ..Tally::new(step.text, (step.count)(game), step.needed)
        };
        Standing {
            tallies: self.steps.iter().map(tally).collect(),
            ..Standing::default()
        }
    }
}

impl Step {
    pub fn is_done(&self, game: &Game) -> bool {
        (self.count)(game) >= self.needed
    }
}
