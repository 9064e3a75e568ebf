//! Reads a species file. Reading goes on past a wrong field, so that all problems are told at once.

use super::migration;
use crate::botany::picture::{Allowance, Picture};
use crate::botany::shaping::Outline;
use crate::botany::species::{Habitat, Species};
use crate::fields::{Problems, check_order, path_of, read_tables, span_of};
use crate::text_file::{self, number_in};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use toml_edit::Document;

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
    if !read_tables(document, FORMAT, species.tables(), problems) {
        return;
    }
    check_tolerances(document, &species.habitat, problems);
    check_shaping(document, species, problems);
    read_pictures(document, species, gallery, problems);
}

fn check_shaping(document: &Document<&str>, species: &Species, problems: &mut Problems) {
    let mut add = |table: &str, key: &str, fault: &str| {
        problems.add(span_of(document, table, key), &path_of(table, key), fault);
    };
    let outline = species.crown.outline.trim();
    if !outline.is_empty() && Outline::read(outline).is_none() {
        add("crown", "outline", Outline::EXPECTED);
    }
    for (key, fault) in species.shaping.faults() {
        add("shaping", key, &fault);
    }
}

/// No least value of the habitat may be above its greatest.
fn check_tolerances(document: &Document<&str>, habitat: &Habitat, problems: &mut Problems) {
    let mut check = |quantity: &str, min: f32, max: f32| {
        check_order(document, "habitat", quantity, [min, max], problems);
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
