//! The species format described to others: as a JSON Schema and as a reference page.

use super::field::{Field, MAX_TEXT, Slot};
use super::file::FORMAT;
use super::species::Species;
use serde_json::{Map, Value, json};
use std::fmt::Write;

/// The shortest decimal that reads back as `number`.
fn shortest_decimal(number: f32) -> Value {
    number.to_string().parse().unwrap_or_default()
}

/// The schema of one field, whose `slot` holds its default.
fn property(field: &Field, slot: &Slot) -> Value {
    let ranged = |kind: &str, default: Value| {
        json!({
            "type": kind,
            "minimum": shortest_decimal(field.min),
            "maximum": shortest_decimal(field.max),
            "default": default,
            "x-unit": field.unit,
        })
    };
    let mut property = match slot {
        Slot::Number(number) => ranged("number", shortest_decimal(**number)),
        Slot::Count(count) => ranged("integer", json!(count)),
        Slot::Choice(choice) => json!({
            "type": "string",
            "enum": choice.options(),
            "default": choice.word(),
        }),
        Slot::Colour(colour) => json!({
            "type": "string",
            "pattern": "^#?([0-9a-fA-F]{3}){1,2}$",
            "default": colour.to_string(),
        }),
        Slot::Text(text) => json!({
            "type": "string",
            "maxLength": MAX_TEXT,
            "default": text,
        }),
    };
    property["description"] = field.help.into();
    property
}

/// The JSON Schema of a species file.
pub fn json_schema() -> Value {
    let mut top = Map::new();
    top.insert(
        "format".into(),
        json!({"enum": Vec::from_iter(1..=FORMAT), "description": "The version of the file format."}),
    );
    for table in Species::default().tables() {
        let mut properties = Map::new();
        for (field, slot) in &table.fields {
            properties.insert(field.name.into(), property(field, slot));
        }
        if table.name.is_empty() {
            top.extend(properties);
        } else {
            let object = json!({
                "type": "object",
                "description": table.help,
                "properties": properties,
                "additionalProperties": false,
            });
            top.insert(table.name.into(), object);
        }
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wildseed species",
        "type": "object",
        "properties": top,
        "additionalProperties": false,
    })
}

/// The text of `docs/species-fields.md`.
pub fn reference() -> String {
    let mut page = "# Species fields\n\n\
        Written by `wildseed plant schema --markdown`. \
        [Species](species.md) explains how the fields work together.\n"
        .to_owned();
    for table in Species::default().tables() {
        let title = if table.name.is_empty() {
            "Top of the file".to_owned()
        } else {
            format!("[{}]", table.name)
        };
        let _ = write!(
            page,
            "\n## {title}\n\n{}\n\n| Field | Default | Takes | Meaning |\n|---|---|---|---|\n",
            table.help
        );
        for (field, slot) in &table.fields {
            let _ = writeln!(
                page,
                "| `{}` | `{}` | {} | {} |",
                field.name,
                slot.value(),
                slot.allowed(field),
                field.help
            );
        }
    }
    page
}
