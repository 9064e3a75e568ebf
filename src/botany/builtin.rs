//! The species in `assets/species`, which are part of the binary.

use super::file;
use super::species::Species;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/species");

/// Every built-in species with the text of its file, in order of id.
pub fn all() -> Vec<(Species, &'static str)> {
    let mut all: Vec<_> = FILES
        .files()
        .filter(|source| {
            source
                .path()
                .extension()
                .is_some_and(|ending| ending == "toml")
        })
        .map(|source| {
            let id = source
                .path()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let text = source.contents_utf8().expect("built-in species are UTF-8");
            let species = file::parse(text, &id, None).expect("built-in species are valid");
            (
                Species {
                    id: id.into_owned(),
                    ..species
                },
                text,
            )
        })
        .collect();
    all.sort_by(|a, b| a.0.id.cmp(&b.0.id));
    all
}
