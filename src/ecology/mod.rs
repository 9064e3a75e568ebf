//! A forest gap model. The unit is a [`Patch`], and one step is one year. A wild patch is replayed
//! from its last disturbance; a tended one is stored. Both get wild seed from the continent's
//! [`ranges`]. `docs/ecology.md` explains the rules.
//!
//! Start with `step.rs`, which is a patch's year, and `growth.rs`, which is a plant's.

mod browsing;
pub mod calamities;
mod canopy;
mod chunk;
pub mod condition;
mod crops;
mod disturbance;
mod dormant;
mod drifts;
mod escapes;
pub mod favours;
mod felling;
pub mod field_figures;
mod finds;
mod gardens;
mod grid;
mod growth;
pub mod guests;
pub mod healing;
mod herbs;
pub mod member;
mod neighbourhood;
pub mod niche;
mod offers;
mod patch;
mod plant;
mod planting;
mod plantings;
mod plot;
pub mod prospects;
pub mod proving;
pub mod ranges;
mod refuges;
mod room;
mod seeds;
mod set_plants;
pub mod soil;
mod spell;
mod step;
mod survey;
mod tended;
mod traits;
pub mod trial;
mod veteran;
mod visitors;
mod visits;
mod wild_alleles;
mod wild_seed;
mod wilds;
mod years;

pub use crate::botany::storey::Storey;
pub use canopy::Canopy;
pub use dormant::DormantPatch;
pub use drifts::{Flowering, showiness};
pub use gardens::can_be_grown;
pub use grid::{PATCH_M, patch_at, patches_within};
pub use neighbourhood::{Neighbourhood, Present, Suited};
pub use offers::{TRACT_M, Tract, offer_around, plant_area_m2};
pub use patch::{Dead, Patch};
pub use plant::Plant;
pub use planting::{MOST_LINEAGES, Stock, on_spiral};
pub use tended::{AT_THE_CAP, TENDED_CAP, Tended};
pub use visitors::Visitors;
pub use visits::{Visit, Visits};
pub use wilds::Wilds;
pub use years::grow_to;

/// The last year that a world can reach.
pub const LAST_YEAR: i32 = 1_000_000;
