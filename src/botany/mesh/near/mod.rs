//! The nearest level of detail, for what is within a few metres of the eye.
//!
//! A tree has too many leaves to model whole, so this level is a kit: a few pieces, and many
//! placements of them. A shoot, a flower and a bunch of fruit are each modelled once, and placed
//! wherever the other levels have a card. Wood, stalks and large leaves are modelled where they
//! stand, and cut into blocks. The renderer draws only the placements that are near, and hides the
//! ordinary mesh there.

mod blocks;
mod flatten;
mod kit;
mod leaf;
mod model;
mod shoot;

pub use flatten::nearest_triangles;
pub use kit::{NearPiece, Placement};
pub use model::NearModel;
