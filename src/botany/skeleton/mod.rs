//! Grows a plant's stems, one order at a time (Weber and Penn 1995).
//!
//! The trunk follows one path for life, and a young plant is the first part of that path. Limbs
//! have fixed insertions on it: each is born when the leader passes its insertion, and shed when
//! the crown's base passes or its neighbours crowd it out. Every roll is keyed by the stem's path
//! from the root.

mod apex;
mod axis;
mod boughs;
mod branching;
mod climbing;
mod frames;
mod growth;
mod insertions;
mod laterals;
mod mound;
mod outlining;
mod path;
mod prop_roots;
mod roots;
mod scaffold;
mod state;
mod stubs;
mod training;
mod trunks;

pub use axis::{Axis, Joint, Node, Role, Skeleton};
pub(super) use axis::{LIMB, TRUNK};
pub use frames::GOLDEN_ANGLE;
pub(super) use frames::levelled;
pub(super) use growth::climb;
pub use growth::{STEM_BUDGET, grow};
pub(super) use scaffold::{Route, Scaffold, Station};
