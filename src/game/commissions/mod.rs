//! What the player is asked to do. Each can be done at any time, and stays done.

mod commission;
mod list;
mod needs;

pub use commission::{Commission, Step};
pub use list::ALL;

use super::Game;
use super::news::News;
use super::satchel::Packet;

impl Game {
    /// Those that can be done on its land.
    pub fn commissions(&self) -> Vec<&'static Commission> {
        let suited = self.commissions.get_or_init(|| {
            let countries = needs::Countries::of(&self.world);
            (0..ALL.len())
                .filter(|&index| countries.meet(ALL[index].needs, &self.world))
                .collect()
        });
        suited.iter().map(|&index| &ALL[index]).collect()
    }

    /// The one that the player follows, or else the first that is not done.
    pub fn commission(&self) -> Option<&'static Commission> {
        let mut open = self
            .commissions()
            .into_iter()
            .filter(|commission| !self.journal.done.contains_key(commission.id));
        open.clone()
            .find(|commission| self.journal.followed.as_deref() == Some(commission.id))
            .or(open.next())
    }

    pub(super) fn check_commissions(&mut self) {
        if self.journal.is_trial {
            return;
        }
        for commission in self.commissions() {
            if !self.journal.done.contains_key(commission.id)
                && commission.steps.iter().all(|step| step.is_done(self))
            {
                self.complete(commission);
            }
        }
    }

    fn complete(&mut self, commission: &Commission) {
        let year = self.world.calendar().year();
        self.journal.done.insert(commission.id.to_owned(), year);
        let wilds = self.world.wilds();
        let mut thanks = String::new();
        if let Some(index) = wilds.find(commission.gift) {
            let gift = &wilds.species[index];
            self.journal.stow(Packet::new(&gift.id, Vec::new()));
            thanks = format!(" With thanks, a packet of {}.", gift.about.name);
        }
        let message = format!("Done: {}.{thanks}", commission.title);
        self.news.push(News::Achieved(message));
    }
}
