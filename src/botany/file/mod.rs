//! Species files: TOML in, with every problem named, and TOML out, with comments kept.

mod migration;
mod read;
mod write;

pub(super) use read::FORMAT;
pub use read::{Gallery, id_of, load, load_within, parse, parse_as_written, parse_with};
pub use write::{commented, rewritten, rewritten_in_full};
