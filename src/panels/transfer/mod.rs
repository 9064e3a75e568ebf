//! The dialogs that ask where to import from and export to.

mod export;
mod import;
mod path_field;

pub use export::Export;
pub use import::Import;
