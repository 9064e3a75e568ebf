//! The bytes of a save: a mark, a format number, and six sections.
//!
//! | Section | Type | File |
//! |---|---|---|
//! | Label | `Label` | `head.rs`, with the mark and the format number |
//! | Atlas | `StoredAtlas` | `land.rs` |
//! | Additions | `StoredAdditions` | `additions.rs`. Format 1 had none |
//! | Species | `StoredFlora` | `species.rs` |
//! | Ranges | `StoredRanges` | `ranges.rs`, with fences, soil, visiting animals and villages' favours in `tending.rs`. Format 1 had none |
//! | State | `StoredState` | `state.rs`, with its tended patches in `patches.rs` |
//!
//! These types stand apart from the game's own, so that those can change. `section.rs` writes them
//! with postcard, which stores no names: only the values, in the order of the fields. So a field
//! can be renamed, but to add, remove, move or retype one makes every released save unreadable,
//! and `#[serde(default)]` does not help.
//!
//! # Adding a saved field
//!
//! Two things are stored as text, and need no new format. A field of `game::journal::Journal` is
//! JSON, and takes its default when it is missing. A field of a species is in a species file.
//! For anything else:
//!
//! 1. **Keep the old layout.** Copy the stored type to a file such as `format_1.rs`, with
//!    `Deserialize` only. Do the same for each stored type that holds it, unless that is generic.
//! 2. **Add the field** to the current type. Fill it in `of`, and check and use it in `restore`.
//!    In the game, a field of the world belongs to `World`, and comes in by `World::from_parts`.
//! 3. **Raise `FORMAT`** in `head.rs`, if the current one has been released, to the next number
//!    that has an odd count of ones in binary: 1, 2, 4, 7, 8. Keep the old number in `read_head`.
//! 4. **Migrate.** In [`read`], pick the type by the file's number, and convert an old one before
//!    `restore`. Only the newest format is ever written.
//! 5. **Test**, in `tests/all/saves.rs`. Set the field in `a_world_comes_back_exactly`, and check
//!    its migrated value in `a_save_of_format_1_opens`. Never write a released fixture again.
//!    `damage_is_named_and_the_save_before_is_offered` takes 4 for a newer format.
//! 6. **Describe** the field in `docs/formats.md`.

mod additions;
mod format_1;
mod head;
mod land;
mod patches;
mod ranges;
mod section;
mod species;
mod state;
mod tending;

use crate::ecology::Wilds;
use crate::game::snapshot::Snapshot;
use crate::land::{Land, Seed};
use additions::StoredAdditions;
use anyhow::Result;
pub use head::{FORMAT, Label, NewerFormat, encode_head, read_head, read_label};
use land::StoredAtlas;
use patches::StoredPatch;
use ranges::StoredRanges;
use species::StoredFlora;
use state::StoredState;
use std::io::Read;

/// The atlas, its additions and the species. They follow the head, and change only when a species
/// is added.
pub fn encode_wilds(wilds: &Wilds) -> Result<[Vec<u8>; 3]> {
    Ok([
        section::encode(&StoredAtlas::of(&wilds.land.atlas))?,
        section::encode(&StoredAdditions::of(&wilds.land.atlas))?,
        section::encode(&StoredFlora::of(wilds))?,
    ])
}

/// The end of a file: the ranges and the state.
pub fn encode_state(snapshot: &Snapshot) -> Result<[Vec<u8>; 2]> {
    Ok([
        section::encode(&StoredRanges::of(&snapshot.world)?)?,
        section::encode(&StoredState::of(snapshot)?)?,
    ])
}

pub fn read(mut file: impl Read) -> Result<Snapshot> {
    let (label, format) = read_head(&mut file)?;
    let mut atlas = section::read::<StoredAtlas>(&mut file)?.restore()?;
    if format > 1 {
        section::read::<StoredAdditions>(&mut file)?.add_to(&mut atlas)?;
    }
    let seed = Seed::new(&label.seed).with_land(atlas.kind);
    let land = Land::new(&seed, atlas);
    // The species borrow their pictures from the unpacked bytes.
    let species = section::unpack(&mut file)?;
    let flora: StoredFlora = postcard::from_bytes(&species)?;
    if format == 1 {
        return format_1::restore(section::read(&mut file)?, seed, flora.restore(land, None)?);
    }
    let mut ranges: StoredRanges = section::read(&mut file)?;
    let wilds = flora.restore(land, Some(&mut ranges))?;
    let state: StoredState<Vec<StoredPatch>> = section::read(&mut file)?;
    state.restore(seed, wilds, |wilds, tended, _| {
        ranges.tending.restore(wilds, tended)
    })
}
