//! Flowers and fruit as pieces, at any grain.
//!
//! A floret is modelled 1 wide, with Y out of its face and Z toward its upper side. A cluster and a
//! bunch of fruit are in metres, with Y along their stalk. Every level of detail, and the pictures
//! on cards, come from these same pieces.

mod cards;
mod cluster;
mod corolla;
mod floret;
mod fruit;
mod fungus;
mod heart;
mod layout;
mod petal;
mod tube;

pub use cards::FlowerCards;
pub use cluster::cluster;
pub use floret::Phase;
pub use fruit::bunch;
pub use tube::LIMB_START;
