//! Animal files: the built-in ones, reading one with every problem named, and describing the format.

use super::animal::Animal;
use super::kind::AnimalKind;
use crate::botany::file::id_of;
use crate::fields::{self, Problems, check_order, read_tables};
use crate::text_file;
use anyhow::Result;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use toml_edit::Document;

/// The version of the format that is written, and the newest that is read.
const FORMAT: i64 = 1;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/animals");

/// The animals in `assets/animals`, which are part of the binary, in order of id.
pub static BUILT_IN: LazyLock<Vec<Arc<AnimalKind>>> = LazyLock::new(|| {
    let read = |file: &include_dir::File| {
        let id = id_of(file.path());
        let text = file.contents_utf8().expect("built-in animals are UTF-8");
        let animal = parse(text, &id).expect("built-in animals are valid");
        AnimalKind::new(Animal { id, ..animal })
    };
    let mut all: Vec<_> = FILES.files().map(read).collect();
    all.sort_by(|one, other| one.id.cmp(&other.id));
    all
});

pub fn load(path: &Path) -> Result<Animal> {
    let animal = parse(&text_file::read(path)?, &path.display().to_string())?;
    Ok(Animal {
        id: id_of(path),
        ..animal
    })
}

/// The error has a line for each problem, beginning with `origin`.
pub fn parse(text: &str, origin: &str) -> Result<Animal> {
    let mut problems = Problems::new(text, origin);
    let mut animal = Animal::default();
    match Document::parse(text) {
        Ok(document) => {
            read_tables(&document, FORMAT, animal.tables(), &mut problems);
            let climate = &animal.climate;
            let temperatures = [climate.min_temperature, climate.max_temperature];
            let rains = [climate.min_rain, climate.max_rain];
            check_order(
                &document,
                "climate",
                "temperature",
                temperatures,
                &mut problems,
            );
            check_order(&document, "climate", "rain", rains, &mut problems);
        }
        Err(error) => problems.add_syntax_error(&error),
    }
    problems.into_result()?;
    Ok(animal)
}

/// The whole animal, every field under its help and range.
pub fn commented(animal: &Animal) -> String {
    format!(
        "# A Wildseed animal. Any field may be left out, and then has its default.\n\
         format = {FORMAT}\n{}",
        fields::commented(animal.clone().tables())
    )
}

pub fn json_schema() -> serde_json::Value {
    fields::json_schema("Wildseed animal", FORMAT, Animal::default().tables())
}

/// The text of `docs/animal-fields.md`.
pub fn reference() -> String {
    format!(
        "# Animal fields\n\n\
        Written by `wildseed animal schema --markdown`. \
        [Animals](animals.md) explains how the fields work together.\n{}",
        fields::reference(Animal::default().tables())
    )
}
