//! Reads a species file. Reading goes on past a wrong field, so that all problems are told at once.

use super::migration;
use super::problems::{Problems, Span};
use crate::botany::field::{Colour, Field, MAX_TEXT, Slot, Table, path_of};
use crate::botany::picture::{Allowance, Picture};
use crate::botany::species::{Habitat, Species};
use crate::text_file::{self, number_in};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Document, Item, Key, TableLike};

/// The version of the format that is written, and the newest that is read.
pub const FORMAT: i64 = 2;

/// Gives the picture that a species names.
pub type Gallery<'a> = &'a mut dyn FnMut(&str) -> Result<Picture>;

/// Reads a species file and the pictures that it names. Returns the file's text too.
pub fn load(path: &Path) -> Result<(Species, String)> {
    load_within(path, Allowance::FULL)
}

/// Like [`load`], when other species have used some of the limit for pictures.
pub fn load_within(path: &Path, mut allowance: Allowance) -> Result<(Species, String)> {
    let text = text_file::read(path)?;
    let mut gallery = |name: &str| Picture::load(path.parent(), name, &mut allowance);
    let mut species = parse_with(&text, &path.display().to_string(), &mut gallery)?;
    species.id = id_of(path);
    Ok((species, text))
}

/// The id of the species in this file.
pub fn id_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Reads a species from text. The error has a line for each problem, beginning with `origin`.
pub fn parse(text: &str, origin: &str, folder: Option<&Path>) -> Result<Species> {
    let mut allowance = Allowance::FULL;
    parse_with(text, origin, &mut |name| {
        Picture::load(folder, name, &mut allowance)
    })
}

/// Like [`parse`], for a species whose pictures are not files.
pub fn parse_with(text: &str, origin: &str, gallery: Gallery) -> Result<Species> {
    let (mut species, format) = parse_as_written(text, origin, gallery)?;
    if format == 1 {
        migration::from_format_1(&mut species);
    }
    Ok(species)
}

/// The fields as they stand, and the file's format. A world's own species are read so, since its
/// plants have grown by those very values.
pub fn parse_as_written(text: &str, origin: &str, gallery: Gallery) -> Result<(Species, i64)> {
    let mut format = FORMAT;
    let mut problems = Problems::new(text, origin);
    let mut species = Species::default();
    match Document::parse(text) {
        Ok(document) => {
            format = document
                .get("format")
                .and_then(number_in)
                .map_or(FORMAT, |number| number as i64);
            read_document(&document, &mut species, gallery, &mut problems);
        }
        Err(error) => problems.add_syntax_error(&error),
    }
    problems.into_result()?;
    Ok((species, format))
}

fn read_document(
    document: &Document<&str>,
    species: &mut Species,
    gallery: Gallery,
    problems: &mut Problems,
) {
    if let Some(format) = document.get("format") {
        let version = number_in(format).unwrap_or(0.0);
        if !(1..=FORMAT).any(|known| version == known as f64) {
            let cause = if version > FORMAT as f64 {
                "the file is from a newer Wildseed"
            } else {
                "expected a version number"
            };
            let message = format!("{cause}; this version reads formats 1 to {FORMAT}");
            problems.add(format.span(), "format", &message);
            return;
        }
    }
    if document.is_empty() {
        let message = "the file is empty; start with a line such as name = \"Rowan\"";
        problems.add(None, "name", message);
        return;
    }
    read_tables(document, species, problems);
    check_tolerances(document, &species.habitat, problems);
    read_pictures(document, species, gallery, problems);
}

fn read_tables(document: &Document<&str>, species: &mut Species, problems: &mut Problems) {
    let mut tables = species.tables();
    let known = known_keys(&tables);
    for (key, item) in document.iter().filter(|(key, _)| *key != "format") {
        let named_table = tables
            .iter()
            .position(|table| table.name == key && !key.is_empty());
        match (named_table, item.as_table_like()) {
            (Some(index), Some(source)) => {
                for (key, item) in source.iter() {
                    read_field(source, key, item, &mut tables[index], &known, problems);
                }
            }
            (Some(_), None) => {
                let message = format!("expected a table, written [{key}]");
                problems.add(item.span(), key, &message);
            }
            (None, _) => {
                let top = &mut tables[0];
                read_field(document.as_table(), key, item, top, &known, problems);
            }
        }
    }
}

/// Reads the entry `key = item` of `source` into `table`.
fn read_field(
    source: &dyn TableLike,
    key: &str,
    item: &Item,
    table: &mut Table,
    known: &[KnownKey],
    problems: &mut Problems,
) {
    let span = source.key(key).and_then(Key::span);
    let table_name = table.name;
    let path = path_of(table_name, key);
    let Some((field, slot)) = table.fields.iter_mut().find(|(field, _)| field.name == key) else {
        problems.add_with(span, &path, || {
            let suggestion = most_alike(known, table_name, key);
            format!("unknown field; did you mean `{suggestion}`?")
        });
        return;
    };
    if read_value(field, slot, item).is_none() {
        let given = problems.quote(item);
        let message = format!("{given} is not allowed; expected {}", slot.allowed(field));
        problems.add(span, &path, &message);
    }
}

/// Puts `item` into `slot`. If the field does not allow it, changes nothing and returns `None`.
pub(super) fn read_value(field: &Field, slot: &mut Slot, item: &Item) -> Option<()> {
    let number_in_range = || {
        number_in(item)
            .map(|number| number as f32)
            .filter(|number| (field.min..=field.max).contains(number))
    };
    match slot {
        Slot::Number(value) => **value = number_in_range()?,
        Slot::Count(value) => {
            **value = number_in_range().filter(|number| number.fract() == 0.0)? as u32;
        }
        Slot::Colour(value) => **value = Colour::parse(item.as_str()?)?,
        Slot::Text(value) => {
            **value = item
                .as_str()
                .filter(|text| text.chars().count() <= MAX_TEXT)?
                .replace("\r\n", "\n");
        }
        Slot::Choice(value) => {
            let word = item
                .as_str()?
                .trim()
                .to_lowercase()
                .replace([' ', '_'], "-");
            value.choose(value.options().iter().position(|option| *option == word)?);
        }
    }
    Some(())
}

/// No least value of the habitat may be above its greatest.
fn check_tolerances(document: &Document<&str>, habitat: &Habitat, problems: &mut Problems) {
    let mut check = |quantity: &str, min: f32, max: f32| {
        if min > max {
            let min_key = format!("min_{quantity}");
            let max_key = format!("max_{quantity}");
            let span = span_of(document, "habitat", &min_key)
                .or_else(|| span_of(document, "habitat", &max_key));
            let message = format!("{min} is above {max_key}, which is {max}");
            problems.add(span, &path_of("habitat", &min_key), &message);
        }
    };
    check(
        "temperature",
        habitat.min_temperature,
        habitat.max_temperature,
    );
    check("rain", habitat.min_rain, habitat.max_rain);
    check("wetness", habitat.min_wetness, habitat.max_wetness);
}

fn read_pictures(
    document: &Document<&str>,
    species: &mut Species,
    gallery: Gallery,
    problems: &mut Problems,
) {
    let mut read = |table: &str, name: &str| {
        if name.is_empty() {
            return None;
        }
        match gallery(name) {
            Ok(picture) => Some(Arc::new(picture)),
            Err(error) => {
                let span = span_of(document, table, "image");
                problems.add(span, &path_of(table, "image"), &format!("{error:#}"));
                None
            }
        }
    };
    species.pictures.leaf = read("leaf", &species.leaf.image);
    species.pictures.bark = read("bark", &species.bark.image);
}

fn span_of(document: &Document<&str>, table: &str, key: &str) -> Span {
    document.get(table)?.get(key)?.span()
}

/// A key that a file may have: a field, or the name of a table at the top of the file.
struct KnownKey {
    table: &'static str,
    key: &'static str,
}

fn known_keys(tables: &[Table]) -> Vec<KnownKey> {
    let mut known = Vec::new();
    for table in tables.iter().filter(|table| !table.name.is_empty()) {
        known.push(KnownKey {
            table: "",
            key: table.name,
        });
    }
    for table in tables {
        for (field, _) in &table.fields {
            known.push(KnownKey {
                table: table.name,
                key: field.name,
            });
        }
    }
    known
}

/// The path of the known key that is most like `key`, preferring those of the same table.
fn most_alike(known: &[KnownKey], table: &str, key: &str) -> String {
    /// Comparing takes longer the longer the key is.
    const MAX_COMPARED_CHARS: usize = 64;
    /// Added to a likeness of 0 to 1.
    const SAME_TABLE_BONUS: f64 = 0.25;

    let key: String = key
        .to_lowercase()
        .chars()
        .take(MAX_COMPARED_CHARS)
        .collect();
    let likeness = |candidate: &KnownKey| {
        let bonus = if candidate.table == table {
            SAME_TABLE_BONUS
        } else {
            0.0
        };
        strsim::normalized_damerau_levenshtein(&key, candidate.key) + bonus
    };
    known
        .iter()
        .max_by(|first, second| likeness(first).total_cmp(&likeness(second)))
        .map(|best| path_of(best.table, best.key))
        .unwrap_or_default()
}
