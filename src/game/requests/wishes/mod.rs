//! Each kind of request, as a village comes to wish for it. A wish that the world could not grant
//! is not made.

mod animal;
mod invader;
mod plantings;
mod scar;
mod wisher;

use super::request::Kind;
use wisher::Wish;
pub use wisher::Wisher;

impl Wisher<'_> {
    pub fn wish_for(&self, kind: Kind) -> Option<Wish> {
        match kind {
            Kind::Flowers => self.flowers(),
            Kind::Windbreak => self.windbreak(),
            Kind::Orchard => self.orchard(),
            Kind::Pond => self.pond(),
            Kind::Hives => self.hives(),
            Kind::Animal => self.animal(),
            Kind::Scar => self.scar(),
            Kind::Sport => self.sport(),
            Kind::Invader => self.own_invader().or_else(|| self.wild_invader()),
        }
    }
}
