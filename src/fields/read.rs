//! Reads TOML into fields. It goes on past a wrong one, so that all problems are told at once.

use super::colour::Colour;
use super::field::{Field, MAX_TEXT, Slot, Table, path_of};
use super::problems::{Problems, Span};
use crate::text_file::number_in;
use toml_edit::{Document, Item, Key, TableLike};

/// Fills `tables`, of which the first is the top of the file. Returns false, with the reason among
/// the problems, if the file is empty or its format is not one from 1 to `newest_format`.
pub fn read_tables(
    document: &Document<&str>,
    newest_format: i64,
    mut tables: Vec<Table>,
    problems: &mut Problems,
) -> bool {
    if let Some(format) = document.get("format") {
        let version = number_in(format).unwrap_or(0.0);
        if !(1..=newest_format).any(|known| version == known as f64) {
            let cause = if version > newest_format as f64 {
                "the file is from a newer Wildseed"
            } else {
                "expected a version number"
            };
            let known = match newest_format {
                1 => "format 1".to_owned(),
                _ => format!("formats 1 to {newest_format}"),
            };
            problems.add(
                format.span(),
                "format",
                &format!("{cause}; this version reads {known}"),
            );
            return false;
        }
    }
    if document.is_empty() {
        let message = "the file is empty; start with a line such as name = \"Rowan\"";
        problems.add(None, "name", message);
        return false;
    }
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
    true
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
pub fn read_value(field: &Field, slot: &mut Slot, item: &Item) -> Option<()> {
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

/// A table's `min_` field for a quantity may not be above its `max_` field.
pub fn check_order(
    document: &Document<&str>,
    table: &str,
    quantity: &str,
    [min, max]: [f32; 2],
    problems: &mut Problems,
) {
    if min > max {
        let min_key = format!("min_{quantity}");
        let max_key = format!("max_{quantity}");
        let span =
            span_of(document, table, &min_key).or_else(|| span_of(document, table, &max_key));
        let message = format!("{min} is above {max_key}, which is {max}");
        problems.add(span, &path_of(table, &min_key), &message);
    }
}

pub fn span_of(document: &Document<&str>, table: &str, key: &str) -> Span {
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
