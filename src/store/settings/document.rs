//! Parses `settings.toml` so that a broken line loses only itself. Each setting has a line of its
//! own, which is what makes that possible.

use crate::text_file::{self, number_in};
use anyhow::{Result, bail, ensure};
use std::path::Path;
use toml_edit::{DocumentMut, TomlError};

pub const FORMAT: i64 = 1;
/// A file with more broken lines than this is some other kind of file.
const MOST_BROKEN_LINES: usize = 50;
const KEYS_HEADER: &str = "[keys]";

/// The document, in which each broken line has become a comment, and what was wrong with those. It
/// is empty if there is no file.
pub fn read(path: &Path) -> Result<(DocumentMut, Vec<String>)> {
    let text = if path.exists() {
        text_file::read_damaged(path)?
    } else {
        String::new()
    };
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let mut faults = Vec::new();
    let document = loop {
        let error = match lines.concat().parse::<DocumentMut>() {
            Ok(document) => break document,
            Err(error) => error,
        };
        let (index, error) = culprit(&lines, error);
        let (field, fault) = text_file::toml_fault(&lines[index], &error);
        let line = index + 1;
        faults.push(format!("{}:{line}: {field}: {fault}", path.display()));
        if faults.len() > MOST_BROKEN_LINES {
            bail!("{}, and many more lines are broken", faults[0]);
        }
        lines[index] = mended(&lines[index]);
    };
    let format = document.get("format").and_then(number_in);
    ensure!(
        format.is_none_or(|format| format <= FORMAT as f64),
        "{} has another format than {FORMAT}, and may be from a newer Wildseed",
        path.display()
    );
    Ok((document, faults))
}

/// The index of the line to blame, and its error. A bracket that is left open is noticed only
/// farther on, so the first line that is broken on its own comes first.
fn culprit(lines: &[String], error: TomlError) -> (usize, TomlError) {
    let offset = error.span().map_or(0, |span| span.start);
    let mut end = 0;
    for (index, line) in lines.iter().enumerate() {
        end += line.len();
        if let Err(own_error) = line.parse::<DocumentMut>() {
            return (index, own_error);
        }
        if end > offset {
            return (index, error);
        }
    }
    (lines.len() - 1, error)
}

fn mended(line: &str) -> String {
    // Without their header, all the keys would be lost.
    if line.trim_matches(|sign: char| !sign.is_alphanumeric()) == "keys"
        && line.trim() != KEYS_HEADER
    {
        return format!("{KEYS_HEADER}\n");
    }
    let legible: String = line.chars().filter(|sign| !sign.is_control()).collect();
    format!("# {legible}\n")
}
