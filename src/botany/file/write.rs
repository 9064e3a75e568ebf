//! Writes a species file: with help for a modder, bare for the game, or as an edit of another.

use super::read::FORMAT;
use crate::botany::species::Species;
use crate::fields::{self, read_value};
use crate::text_file;
use anyhow::Result;
use std::fmt::Write;
use toml_edit::DocumentMut;

/// The whole species, every field under its help and range.
pub fn commented(species: &Species) -> String {
    format!(
        "# A Wildseed species. Any field may be left out, and then has its default.\n\
         format = {FORMAT}\n{}",
        fields::commented(species.clone().tables())
    )
}

/// The whole species, with no comments. The name of a picture that was not found is left out, so
/// that the text can always be read again.
pub fn rewritten_in_full(species: &Species) -> String {
    let mut species = species.clone();
    if species.pictures.leaf.is_none() {
        species.leaf.image.clear();
    }
    if species.pictures.bark.is_none() {
        species.bark.image.clear();
    }

    let mut text = format!("format = {FORMAT}\n");
    for table in species.tables() {
        if !table.name.is_empty() {
            let _ = writeln!(text, "[{}]", table.name);
        }
        for (field, slot) in &table.fields {
            let _ = writeln!(text, "{} = {}", field.name, slot.value());
        }
    }
    text
}

/// `original` with the values of `species`. Comments, order and untouched lines stay as they are.
pub fn rewritten(original: &str, species: &Species) -> Result<String> {
    let mut document: DocumentMut = original.parse()?;
    if document
        .get("format")
        .and_then(|format| format.as_integer())
        != Some(FORMAT)
    {
        text_file::set_value(document.as_item_mut(), "format", FORMAT.into());
    }
    let mut new = species.clone();
    // Each field is the default until the original is found to say otherwise.
    let mut old = Species::default();
    for (table, mut old_table) in new.tables().iter().zip(old.tables()) {
        for ((field, slot), (_, old_slot)) in table.fields.iter().zip(&mut old_table.fields) {
            let source = match table.name {
                "" => Some(document.as_item()),
                name => document.get(name),
            };
            if let Some(item) = source.and_then(|source| source.get(field.name)) {
                read_value(field, old_slot, item);
            }
            let value = slot.value();
            if value.to_string() == old_slot.value().to_string() {
                continue;
            }
            let target = match table.name {
                "" => document.as_item_mut(),
                name => document.entry(name).or_insert(toml_edit::table()),
            };
            text_file::set_value(target, field.name, value);
        }
    }
    Ok(document.to_string())
}
