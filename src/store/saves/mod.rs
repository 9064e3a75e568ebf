//! The folder of saved worlds. A world is one file, and the others of the same stem belong to it.
//!
//! | Extension | Holds |
//! |---|---|
//! | `wildseed` | The world |
//! | `previous` | The save before it |
//! | `restore` | The world before its last long rest |
//! | `replaced-N` | A save that the player went back from |
//! | `lock` | Nothing; it is locked while a copy of the game may write the world |
//!
//! A world's name is in its [`Label`], so it can be any text, and need not match its file's.

mod files;
mod lookup;
mod names;
mod save;
mod writer;

pub use super::format::Label;
pub use names::MAX_NAME_CHARS;
pub use save::Save;
pub use writer::Writer;
