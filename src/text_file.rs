//! Reading the text files that people write: species, settings and scripts.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::io::Read;
use std::path::Path;
use toml_edit::Item;

/// The largest text file that is read.
const MAX_BYTES: u64 = 1 << 20;
const MAX_ID_CHARS: usize = 48;
/// Windows keeps these file names for devices, some of them with a digit after.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
/// The most of a field's name that a message repeats.
const SHOWN_KEY_CHARS: usize = 40;
const NO_BREAK_SPACE: char = '\u{a0}';

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read(path: &Path) -> Result<String> {
    read_from(open(path)?, path)
}

/// The same from something that is open. `path` is what messages call it.
pub fn read_from(source: impl Read, path: &Path) -> Result<String> {
    let (text, is_malformed) = decode(source, path)?;
    ensure!(
        !is_malformed,
        "{} is not UTF-8 text: save it again with the encoding UTF-8",
        path.display()
    );
    Ok(text)
}

/// As [`read`], with a replacement character for each byte that is not text.
pub fn read_damaged(path: &Path) -> Result<String> {
    decode(open(path)?, path).map(|(text, _)| text)
}

fn open(path: &Path) -> Result<std::fs::File> {
    std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The text, and whether any of it was malformed.
fn decode(source: impl Read, path: &Path) -> Result<(String, bool)> {
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{} is larger than the limit of 1 MiB",
        path.display()
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    // Lines may end in a carriage return alone.
    let text = if text.contains('\n') {
        text.into_owned()
    } else {
        text.replace('\r', "\n")
    };
    Ok((text, is_malformed))
}

/// Reads JSON as people write it, with comments and trailing commas.
pub fn parse_json(text: &str) -> Result<Value> {
    serde_json_lenient::from_str(text).context(
        "not valid JSON (it takes straight quotes, decimal points, and at most 127 levels)",
    )
}

fn quoted_number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// A JSON number, whether it is written `12` or `"12"`.
pub fn json_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| quoted_number(value.as_str()?))
}

/// A TOML number, whether it is written `12`, `12.0` or `"12"`.
pub fn number_in(item: &Item) -> Option<f64> {
    let whole = item.as_integer().map(|whole| whole as f64);
    item.as_float()
        .or(whole)
        .or_else(|| quoted_number(item.as_str()?))
}

/// A TOML boolean, with or without quotes.
pub fn flag_in(item: &Item) -> Option<bool> {
    item.as_bool()
        .or_else(|| item.as_str()?.trim().to_lowercase().parse().ok())
}

/// Sets a field of a TOML table, and keeps the comment on its line.
pub fn set_value(table: &mut Item, key: &str, mut value: toml_edit::Value) {
    if let Some(before) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = before.decor().clone();
    }
    table[key] = Item::Value(value);
}

/// A name as an id that is a safe file name everywhere.
pub fn id_from(name: &str) -> String {
    let lower: String = name.to_lowercase().chars().take(MAX_ID_CHARS).collect();
    let id = lower
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let without_number = id.trim_end_matches(char::is_numeric);
    if without_number.is_empty() || DEVICE_NAMES.contains(&without_number) {
        format!("plant-{id}").trim_end_matches('-').to_owned()
    } else {
        id
    }
}

/// Whether every system takes this as the name of a file.
pub fn is_legal_file_name(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let is_forbidden = |sign: char| sign.is_control() || "<>:\"/\\|?*".contains(sign);
    !DEVICE_NAMES.contains(&stem.trim_end_matches(char::is_numeric))
        && !name.contains(is_forbidden)
        && !name.ends_with(['.', ' '])
}

/// The field on a line that is not valid TOML, and what is wrong there, with the likely cause.
pub fn toml_fault(line: &str, error: &toml_edit::TomlError) -> (String, String) {
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    let shown_key = key.trim().chars().take(SHOWN_KEY_CHARS).collect();
    let message = error.message().trim().replace('\n', "; ");
    let hint = likely_cause(line, key, value.trim());
    (shown_key, format!("{message}{hint}"))
}

/// Advice to put after the parser's message, or nothing.
fn likely_cause(line: &str, key: &str, value: &str) -> &'static str {
    let is_number = value.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-');
    if is_number && value.contains(',') {
        "; write numbers with a decimal point and no comma, as in 1.5"
    } else if value.starts_with(['“', '”', '„', '‘', '’']) {
        "; use straight quotes (\"), not typographic ones"
    } else if key.trim_start().starts_with("```") {
        "; take out the lines of ``` around the text"
    } else if line.contains(NO_BREAK_SPACE) {
        "; there is a no-break space here, so type the space again"
    } else if value.starts_with('"') && value.contains('\\') {
        "; a backslash has to be written twice"
    } else if value.starts_with('.') {
        "; write a zero before the point, as in 0.5"
    } else if is_number && value.ends_with(char::is_alphabetic) {
        "; write a number without its unit"
    } else if value.starts_with('#') {
        "; a colour needs quotes, as in \"#4d7a2c\""
    } else {
        ""
    }
}
