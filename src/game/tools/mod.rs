//! What a click does. [`Game::offer`] says it beforehand and [`Game::use_tool`] does it, so the two
//! cannot differ.
//!
//! To add a tool:
//! 1. Add it to [`Tool`], [`Tool::ALL`] and [`Tool::name`], in `game/hands.rs`.
//! 2. Give it an [`Offer`], an arm in `offer` and in `carry_out` below, and a file like `fell.rs`.
//!    That calls an action of the `World`, and passes what it touched to `invalidate`.
//! 3. Give it an `Action` and a key in `store/keys.rs`.
//! 4. In `screens/playing`, name that action in `controls.rs`, word its offer in `hud/cursor.rs`
//!    and its note, if any, in `hud/toolbar.rs`, and list it in `sheets/help.rs`.
//! 5. Give it a sound in `audio/calls/cues.rs`.
//! 6. Describe it in `docs/playing.md` and the README.

mod fell;
mod fence;
mod pattern;
mod press;
mod scripted;
mod seed;
mod sow;
mod target;

use super::Game;
pub use super::hands::{Pattern, Ring, Tool};
use super::news::News;
use crate::ecology::Plant;
use crate::ecology::condition::Prospect;
use crate::land::fence::Fence;
use glam::DVec2;

/// What the tool in hand would do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Press(Plant),
    Gather(Plant),
    /// The first spot of the stroke that can take a seed, and how many can.
    Sow {
        count: usize,
        species: usize,
        at: DVec2,
        prospect: Prospect,
    },
    TakePollen(Plant),
    Pollinate(Plant),
    Fell(Plant),
    TakeCutting(Plant),
    Fence(Fence),
    Unfence(Fence),
}

impl Game {
    /// What the tool in hand would do now, or else why it would do nothing.
    pub fn offer(&self) -> Result<Offer, String> {
        match self.journal.hands.tool {
            Tool::Press => self.living_target().map(Offer::Press),
            Tool::Gather => self.offer_to_gather(),
            Tool::Sow => self.offer_to_sow(),
            Tool::Cross => self.offer_to_cross(),
            Tool::Fell => self.offer_to_fell(),
            Tool::Cutting => self.living_target().map(Offer::TakeCutting),
            Tool::Fence => self.offer_to_fence(),
        }
    }

    pub fn use_tool(&mut self) {
        let news = match self.offer().and_then(|offer| self.carry_out(offer)) {
            Ok(message) => News::Used(self.journal.hands.tool, message),
            Err(reason) => News::Refused(reason),
        };
        self.news.push(news);
    }

    /// Returns what there is to say about it, which may be nothing.
    fn carry_out(&mut self, offer: Offer) -> Result<String, String> {
        match offer {
            Offer::Press(plant) => Ok(self.press(&plant)),
            Offer::Gather(plant) => Ok(self.gather(&plant)),
            Offer::Sow { species, at, .. } => self.sow(species, at),
            Offer::TakePollen(plant) => Ok(self.take_pollen(&plant)),
            Offer::Pollinate(plant) => self.pollinate(&plant),
            Offer::TakeCutting(plant) => self.take_cutting(&plant),
            Offer::Fence(fence) => self.fence(fence),
            Offer::Unfence(fence) => {
                self.unfence(&fence);
                Ok(String::new())
            }
            Offer::Fell(plant) => {
                self.fell(&plant);
                Ok(String::new())
            }
        }
    }
}
