//! A format described to others: as a JSON Schema, a reference page and a commented file.

use super::field::{Field, MAX_TEXT, Slot, Table};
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

/// The JSON Schema of a file whose `defaults` are given.
pub fn json_schema(title: &str, newest_format: i64, defaults: Vec<Table>) -> Value {
    let mut top = Map::new();
    top.insert(
        "format".into(),
        json!({"enum": Vec::from_iter(1..=newest_format), "description": "The version of the file format."}),
    );
    for table in defaults {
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
        "title": title,
        "type": "object",
        "properties": top,
        "additionalProperties": false,
    })
}

/// A section of Markdown for each table.
pub fn reference(defaults: Vec<Table>) -> String {
    let mut page = String::new();
    for table in defaults {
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

/// TOML, with every field under its help and range.
pub fn commented(tables: Vec<Table>) -> String {
    let mut text = String::new();
    for table in tables {
        if !table.name.is_empty() {
            let _ = write!(text, "\n\n# {}\n[{}]\n", table.help, table.name);
        }
        for (field, slot) in &table.fields {
            let _ = write!(
                text,
                "\n# {}\n# Takes {}.\n{} = {}\n",
                field.help,
                slot.allowed(field),
                field.name,
                slot.value()
            );
        }
    }
    text
}
