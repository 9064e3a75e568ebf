//! Places that are worth a walk, and the shape of their ground. `landmark_siting` finds where the
//! land would make each, and `landmark_models` builds what stands there.

pub(super) mod earthworks;
mod landmark;
pub(super) mod plans;

pub use landmark::{Holding, Landmark, LandmarkKind};
pub use plans::GARDEN_HALF_M;
