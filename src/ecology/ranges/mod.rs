//! The continent's populations, on a coarse grid and a decade at a time: where each grows, how
//! densely, and with what genes. Wild patches take their seed from these.
//!
//! A *population* is a native species, or one of the player's lineages that has gone wild. Start
//! with `decade.rs`, which is a step, and `history.rs`, which is what patches read.

mod annals;
pub mod chronicle;
mod continent;
mod country;
mod decade;
mod dispersal;
mod endemics;
mod feats;
mod flora;
mod founding;
mod grid;
mod habitat;
mod heritage;
mod history;
mod range;
mod reading;
mod summary;
mod vitals;

pub use continent::{MOST_NATURALISED, Ranges, STEP_YEARS};
pub(super) use decade::{Escapes, SeedTrees};
pub use feats::Story;
pub(super) use flora::Flora;
pub use grid::{CELL_M, DEME_CELLS, DemeSet, cell_at, middle_of};
pub use heritage::{Heritage, showing};
pub use history::{Frame, History, NATIVE_YEARS, SPELL_YEARS, next_spell, spell_of};
pub use range::{Deme, HOLDING, Population, Range};
pub use reading::{Local, Reading};
pub use summary::{Extent, TreeLine, shannon};
pub use vitals::abundance;
