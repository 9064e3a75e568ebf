//! What villages ask for. A [`Request`] is made from the state of a world, and judged by it.
//! Nothing here knows the player: `game/villages.rs` posts them and pays the thanks.

mod judging;
mod plots;
mod posting;
mod request;
mod stock;
mod tint;
mod want;
mod wishes;

pub use judging::{Standing, Tally};
pub use posting::{Poster, Repute};
pub use request::{Board, Gift, Goal, Kind, Plot, Request};
pub use stock::builders_for;
pub use want::{Sort, Want};
