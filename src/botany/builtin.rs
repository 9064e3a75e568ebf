//! The species in `assets/species`, which are part of the binary.

use super::file;
use super::species::Species;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/species");

/// Every built-in species with the text of its file, in order of id.
pub fn all() -> Vec<(Species, &'static str)> {
    let mut all = Vec::new();
    for source in FILES.files() {
        let path = source.path();
        if path.extension().is_none_or(|ending| ending != "toml") {
            continue;
        }
        let id = file::id_of(path);
        let text = source.contents_utf8().expect("built-in species are UTF-8");
        let species = file::parse(text, &id, None).expect("built-in species are valid");
        all.push((Species { id, ..species }, text));
    }
    all.sort_by(|(first, _), (second, _)| first.id.cmp(&second.id));
    all
}
