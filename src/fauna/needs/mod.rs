//! What land offers animals, and how many of a kind that is enough for. Plants provide by their
//! traits, so a modder's plant feeds a modder's animal.

mod offer;
mod provender;
mod verdict;
mod wording;

pub use offer::{Offer, Resource};
pub use provender::Provender;
pub use verdict::{Lack, Verdict};
