//! Each field of a species or an animal is described once. Reading, writing, the editor's
//! controls, the JSON Schema and the reference page all walk these descriptions.

mod colour;
mod describe;
mod field;
mod problems;
mod read;

pub use colour::Colour;
pub use describe::{commented, json_schema, reference};
pub use field::{Choice, Field, MAX_TEXT, Slot, Table, Value, path_of};
pub(crate) use field::{choice, fields};
pub use problems::Problems;
pub use read::{check_order, read_tables, read_value, span_of};
