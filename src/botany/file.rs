//! Species files: TOML in, with every problem named, and TOML out, with comments kept.

use super::field::{Colour, Field, MAX_TEXT, Slot};
use super::picture::{Allowance, Picture};
use super::species::{ForkSides, Species};
use crate::text_file::{self, number_in};
use crate::words::counted;
use anyhow::{Result, ensure};
use std::fmt::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Document, DocumentMut, Item, TableLike};

/// The version of the format that is written, and the newest that is read.
pub const FORMAT: i64 = 1;
/// More problems than this are counted but not listed.
const MAX_PROBLEMS: usize = 40;

/// Reads a species file and the pictures that it names.
pub fn load(path: &Path) -> Result<(Species, String)> {
    load_within(path, Allowance::FULL)
}

/// Like [`load`], when other species have used some of the limit for pictures.
pub fn load_within(path: &Path, mut allowance: Allowance) -> Result<(Species, String)> {
    let text = text_file::read(path)?;
    let mut gallery = |name: &str| Picture::load(path.parent(), name, &mut allowance);
    let mut species = parse_with(&text, &path.display().to_string(), &mut gallery)?;
    species.id = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok((species, text))
}

/// Reads a species from text. The error has a line for each problem, beginning with `origin`.
pub fn parse(text: &str, origin: &str, folder: Option<&Path>) -> Result<Species> {
    let mut allowance = Allowance::FULL;
    parse_with(text, origin, &mut |name| {
        Picture::load(folder, name, &mut allowance)
    })
}

/// Gives the picture that a species names.
pub type Gallery<'a> = &'a mut dyn FnMut(&str) -> Result<Picture>;

/// Like [`parse`], for a species whose pictures are not files.
pub fn parse_with(text: &str, origin: &str, gallery: Gallery) -> Result<Species> {
    let mut problems = Problems {
        text,
        origin,
        lines: Vec::new(),
        count: 0,
    };
    let mut species = Species::default();
    match Document::parse(text) {
        Ok(document) => read_document(&document, &mut species, gallery, &mut problems),
        Err(error) => problems.syntax(&error),
    }
    if problems.count > MAX_PROBLEMS {
        let more = counted(
            problems.count - MAX_PROBLEMS,
            "more problem",
            "more problems",
        );
        problems.lines.push(format!("{origin}: and {more}"));
    }
    ensure!(problems.count == 0, "{}", problems.lines.join("\n"));
    Ok(species)
}

struct Problems<'a> {
    text: &'a str,
    origin: &'a str,
    lines: Vec<String>,
    count: usize,
}

impl Problems<'_> {
    fn line_of(&self, span: Option<Range<usize>>) -> usize {
        let at = span.map_or(0, |span| span.start);
        self.text
            .bytes()
            .take(at)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    }

    fn add(&mut self, span: Option<Range<usize>>, field: &str, message: &str) {
        self.count += 1;
        if self.count <= MAX_PROBLEMS {
            self.lines.push(format!(
                "{}:{}: {field}: {message}",
                self.origin,
                self.line_of(span)
            ));
        }
    }

    fn syntax(&mut self, error: &toml_edit::TomlError) {
        let line = self
            .text
            .lines()
            .nth(self.line_of(error.span()) - 1)
            .unwrap_or_default();
        let (key, fault) = text_file::toml_fault(line, error);
        self.add(error.span(), &key, &fault);
    }
}

pub(super) fn path_of(table: &str, field: &str) -> String {
    if table.is_empty() {
        field.to_owned()
    } else {
        format!("{table}.{field}")
    }
}

fn read_document(
    document: &Document<&str>,
    species: &mut Species,
    gallery: Gallery,
    problems: &mut Problems,
) {
    if let Some(format) = document.get("format") {
        let number = number_in(format).unwrap_or(0.0);
        if number != FORMAT as f64 {
            let cause = if number > FORMAT as f64 {
                "the file is from a newer Wildseed"
            } else {
                "expected a version number"
            };
            return problems.add(
                format.span(),
                "format",
                &format!("{cause}; this version reads format {FORMAT}"),
            );
        }
    }
    if document.is_empty() {
        return problems.add(
            None,
            "name",
            "the file is empty; start with a line such as name = \"Rowan\"",
        );
    }
    let mut tables = species.tables();
    let names: Vec<_> = tables.iter().map(|table| table.name).collect();
    let mut known: Vec<_> = names[1..].iter().map(|name| ("", *name)).collect();
    known.extend(tables.iter().flat_map(|table| {
        table
            .fields
            .iter()
            .map(|(field, _)| (table.name, field.name))
    }));
    let mut read =
        |source: &dyn TableLike, table: usize, key: &str, item: &Item, problems: &mut Problems| {
            let table = &mut tables[table];
            let span = source.key(key).and_then(toml_edit::Key::span);
            let path = path_of(table.name, key);
            match table.fields.iter_mut().find(|(field, _)| field.name == key) {
                Some((field, slot)) => {
                    if set(field, slot, item).is_none() {
                        let given = item
                            .span()
                            .and_then(|span| problems.text.get(span))
                            .filter(|_| item.is_value());
                        let given: String = given.unwrap_or("a table").chars().take(40).collect();
                        problems.add(
                            span,
                            &path,
                            &format!("{given} is not allowed; expected {}", slot.allowed(field)),
                        );
                    }
                }
                None if problems.count >= MAX_PROBLEMS => problems.count += 1,
                None => {
                    let message = format!(
                        "unknown field; did you mean `{}`?",
                        nearest(&known, table.name, key)
                    );
                    problems.add(span, &path, &message);
                }
            }
        };
    for (key, item) in document.iter().filter(|(key, _)| *key != "format") {
        match (
            names
                .iter()
                .position(|name| *name == key && !key.is_empty()),
            item.as_table_like(),
        ) {
            (Some(table), Some(source)) => {
                source
                    .iter()
                    .for_each(|(key, item)| read(source, table, key, item, problems));
            }
            (Some(_), None) => problems.add(
                item.span(),
                key,
                &format!("expected a table, written [{key}]"),
            ),
            (None, _) => read(document.as_table(), 0, key, item, problems),
        }
    }
    drop(tables);
    let span_of = |table: &str, key: &str| document.get(table)?.get(key)?.span();
    for (table, low, high, min, max) in species.ordered_pairs() {
        if min > max {
            let message = format!("{min} is above {high}, which is {max}");
            problems.add(
                span_of(table, low).or(span_of(table, high)),
                &path_of(table, low),
                &message,
            );
        }
    }
    let pictures = &mut species.pictures;
    for (table, name, picture) in [
        ("leaf", &species.leaf.image, &mut pictures.leaf),
        ("bark", &species.bark.image, &mut pictures.bark),
    ] {
        if !name.is_empty() {
            match gallery(name) {
                Ok(loaded) => *picture = Some(Arc::new(loaded)),
                Err(error) => problems.add(
                    span_of(table, "image"),
                    &path_of(table, "image"),
                    &format!("{error:#}"),
                ),
            }
        }
    }
}

impl Species {
    /// Fields of which the first may not exceed the second: table, both names, both values.
    pub fn ordered_pairs(&self) -> [(&'static str, &'static str, &'static str, f32, f32); 3] {
        let habitat = &self.habitat;
        [
            (
                "habitat",
                "min_temperature",
                "max_temperature",
                habitat.min_temperature,
                habitat.max_temperature,
            ),
            (
                "habitat",
                "min_rain",
                "max_rain",
                habitat.min_rain,
                habitat.max_rain,
            ),
            (
                "habitat",
                "min_wetness",
                "max_wetness",
                habitat.min_wetness,
                habitat.max_wetness,
            ),
        ]
    }
}

/// The known field whose name is most like `key`, preferring those of the same table.
fn nearest(known: &[(&str, &str)], table: &str, key: &str) -> String {
    let key: String = key.to_lowercase().chars().take(64).collect();
    let likeness = |(home, name): &(&str, &str)| {
        strsim::normalized_damerau_levenshtein(&key, name) + if *home == table { 0.25 } else { 0.0 }
    };
    let best = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.map(|(table, name)| path_of(table, name))
        .unwrap_or_default()
}

fn set(field: &Field, slot: &mut Slot, item: &Item) -> Option<()> {
    let number = || {
        number_in(item)
            .map(|n| n as f32)
            .filter(|n| (field.min..=field.max).contains(n))
    };
    match slot {
        Slot::Number(value) => **value = number()?,
        Slot::Count(value) => **value = number().filter(|n| n.fract() == 0.0)? as u32,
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

/// The whole species, every field under its help and range.
pub fn commented(species: &Species) -> String {
    let mut text = format!(
        "# A Wildseed species. Any field may be left out, and then has its default.\nformat = {FORMAT}\n"
    );
    for table in species.clone().tables() {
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

/// The whole species, with no comments. The name of a picture that was not found is left out, so that the text can
/// always be read again.
pub fn rewritten_in_full(species: &Species) -> String {
    let (mut text, mut species) = (format!("format = {FORMAT}\n"), species.clone());
    // Version 0.1 lacks this one field, and can go on opening a world that has no use for it.
    let has_usual_forks = species.crown.fork_sides == ForkSides::Outer;
    let pictures = species.pictures.clone();
    for (name, picture) in [
        (&mut species.leaf.image, pictures.leaf),
        (&mut species.bark.image, pictures.bark),
    ] {
        if picture.is_none() {
            name.clear();
        }
    }
    for table in species.tables() {
        if !table.name.is_empty() {
            let _ = writeln!(text, "[{}]", table.name);
        }
        for (field, slot) in table
            .fields
            .iter()
            .filter(|(field, _)| !has_usual_forks || field.name != "fork_sides")
        {
            let _ = writeln!(text, "{} = {}", field.name, slot.value());
        }
    }
    text
}

/// `original` with the values of `species`. Comments, order and untouched lines stay as they are.
pub fn rewritten(original: &str, species: &Species) -> Result<String> {
    let mut document: DocumentMut = original.parse()?;
    document.entry("format").or_insert(toml_edit::value(FORMAT));
    let (mut new, mut old) = (species.clone(), Species::default());
    for (table, mut old_table) in new.tables().iter().zip(old.tables()) {
        for ((field, slot), (_, old_slot)) in table.fields.iter().zip(&mut old_table.fields) {
            let home = if table.name.is_empty() {
                Some(document.as_item())
            } else {
                document.get(table.name)
            };
            if let Some(item) = home.and_then(|home| home.get(field.name)) {
                set(field, old_slot, item);
            }
            let value = slot.value();
            if value.to_string() == old_slot.value().to_string() {
                continue;
            }
            let home = match table.name {
                "" => document.as_item_mut(),
                name => document.entry(name).or_insert(toml_edit::table()),
            };
            text_file::set_value(home, field.name, value);
        }
    }
    Ok(document.to_string())
}
