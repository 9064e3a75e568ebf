//! The dialogs that ask where to import from and export to.

mod export;
mod import;
mod model_choices;
mod path_field;

pub use export::Export;
pub use import::Import;
pub use model_choices::engines;
pub use path_field::{DIALOG_WIDTH, PathField, Purpose, show_other_way};
