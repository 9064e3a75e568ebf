//! The species format described to others: as a JSON Schema and as a reference page.

use super::file::FORMAT;
use super::species::Species;
use crate::fields;

/// The JSON Schema of a species file.
pub fn json_schema() -> serde_json::Value {
    fields::json_schema("Wildseed species", FORMAT, Species::default().tables())
}

/// The text of `docs/species-fields.md`.
pub fn reference() -> String {
    format!(
        "# Species fields\n\n\
        Written by `wildseed plant schema --markdown`. \
        [Species](species.md) explains how the fields work together.\n{}",
        fields::reference(Species::default().tables())
    )
}
